"""Drives a page in Chromium. Tests take the `browser` fixture of conftest.py."""

import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

# What is wrong with the layout, and with links within the page.
FAULTS = """
const width = document.documentElement.clientWidth, faults = [];
const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
if (document.documentElement.scrollWidth > width) faults.push("the page is too wide");
for (const svg of document.querySelectorAll("svg")) {
  const labels = [...svg.querySelectorAll(".label")].map(e => [e, e.getBoundingClientRect()]);
  labels.forEach(([a, box], i) => labels.slice(0, i).forEach(([b, other]) => {
    if (overlap(box, other)) faults.push(`${a.textContent} collides with ${b.textContent}`);
  }));
}
for (const href of [...document.links].map(a => a.getAttribute("href")))
  if (href[0] != "#" || !document.getElementById(href.slice(1))) faults.push(`a link to ${href}`);
return faults;"""


class Browser(webdriver.Chrome):
    """Selenium's driver, with short ways to do what the tests do. Selectors are CSS."""

    def __init__(self):
        options = webdriver.ChromeOptions()
        for flag in ["headless", "no-sandbox", "disable-gpu", "disable-dev-shm-usage"]:
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost")
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        super().__init__(service=Service(shutil.which("chromedriver")), options=options)

    def open(self, path, width=1280, height=900, scripts=True, dark=False, media="screen"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": [scheme]})
        self.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.get(path.as_uri())
        return self

    def all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def first(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.execute_script(script, selector)

    def point_at(self, element):
        """Moves the mouse there, and returns the tooltip's text."""
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        self.execute_async_script("requestAnimationFrame(arguments[0])")
        webdriver.ActionChains(self, duration=0).move_to_element(element).perform()
        return self.first(".tooltip").text

    def click_at(self, element):
        """A click at the element's middle, whatever lies on top."""
        self.point_at(element)
        webdriver.ActionChains(self, duration=0).click().perform()

    def press(self, *keys):
        """Types into whatever has the focus."""
        webdriver.ActionChains(self, duration=0).send_keys(*keys).perform()

    def faults(self):
        return self.execute_script(FAULTS)

    def errors(self):
        """What the console got since the last call."""
        return [entry["message"] for entry in self.get_log("browser")]
