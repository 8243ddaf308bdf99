// Draws the contour lines of a score, from its values on a grid over the unit square.

const { data, drawPlot, drawToFit, drawLabels, Space } = termsift;
const { steps, values, failures } = data("surface");

// Round levels within the middle 95% of the values, since a score may be unbounded at the edges.
const sorted = Float64Array.from(values).sort();
const [low, high] = [0.025, 0.975].map((share) => sorted[Math.round(share * (values.length - 1))]);
const levels = high - low > 1e-8 * Math.abs(high) + 1e-300 ? d3.ticks(low, high, 10) : [];

// D3 interpolates linearly, which is far off beside a pole. This flattens poles, and moves no line.
const flatten = (value) => Math.asinh((value - (low + high) / 2) / (high - low));

/** D3 closes each line around the outside of the grid. Those parts are left out. */
function contour(level) {
  const { coordinates } = d3.contours().size([steps + 1, steps + 1])
    .contour(values.map(flatten), flatten(level));
  const points = coordinates.flat().flatMap((ring) => {
    const all = ring.map(([x, y]) => ({ x: (x - 0.5) / steps, y: (y - 0.5) / steps, label: "" }));
    const isInside = (p) => p && Math.max(Math.abs(p.x - 0.5), Math.abs(p.y - 0.5)) < 0.5 + 1e-9;
    return all.map((p, i) => ({ ...p, follows: isInside(all[i - 1]) })).filter(isInside);
  });
  const colour = level > 0 ? "c0" : level < 0 ? "c1" : "ink";
  const text = d3.format(".10~g")(level);
  return { mark: "line", style: `${colour} contour unlisted`, name: `Score ${text}`, text, points };
}

const contours = levels.map(contour).filter((series) => series.points.length);
const dots = failures.map((point) => (
  { mark: "points", style: "c4 unlisted", name: point.witness, points: [point] }
));
const axis = (title) => ({ title, scale: "linear", domain: [0, 1], isShare: true });
const plot = {
  description: "The score's contour lines",
  shape: "square",
  x: axis("x: share of the class"),
  y: axis("y: share of the rest"),
  series: [...dots, ...contours],
};

/** Writes each level on its line, as near to x + y = 1 as there is room. */
function labelLevels(svg) {
  const { width, height } = svg.viewBox.baseVal, space = new Space(0, 0, width, height);
  for (const mark of svg.querySelectorAll(".label, .points")) {
    const box = mark.getBBox();
    space.take(box.x, box.y, box.width, box.height);
  }
  const away = (p) => Math.abs(p.x + p.y - 1);
  const isClearOfAxes = (p) => Math.min(p.x, p.y) > 0.04;
  const labels = contours.flatMap(({ text, points }) => {
    const size = termsift.textWidth(text) + 6, room = (p) => [p.px - size / 2, p.py - 8, size, 16];
    const at = points.filter(isClearOfAxes).sort((a, b) => away(a) - away(b))
      .find((p) => space.isFree(...room(p)));
    if (at) space.take(...room(at));
    return at ? [{ text, x: at.px, y: at.py }] : [];
  });
  drawLabels(d3.select(svg), labels).classed("level", true);
}

const figure = document.getElementById("contours"), holder = figure.querySelector(".drawing");
figure.hidden = false;
if (!contours.length) {
  figure.querySelector("figcaption span").textContent =
    "The score is the same nearly everywhere, so there are no lines.";
}
drawToFit(holder, () => {
  drawPlot(holder, plot);
  labelLevels(holder.querySelector("svg"));
});
