// What every page has: sortable tables, a tooltip, and helpers for the other scripts.
// Users' text enters the page only as text nodes, never as markup.

/** A new element. Strings among the children become text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Users' text, which cannot reorder its neighbours if it runs from right to left. */
const isolated = (text) => element("bdi", {}, text);

/** What html_data_begin embedded under this id. */
const data = (id) => JSON.parse(document.getElementById(id).textContent);

const tooltip = element("div", { className: "tooltip", hidden: true });

/** Shows a line for each of `lines` near a point of the window. */
function showTooltip(x, y, ...lines) {
  tooltip.replaceChildren(...lines.map((line) => element("div", {}, line)));
  tooltip.hidden = false;
  const room = document.documentElement.clientWidth - tooltip.offsetWidth - 4;
  const above = y - tooltip.offsetHeight - 12;
  tooltip.style.left = `${Math.max(4, Math.min(x + 12, room))}px`;
  tooltip.style.top = `${above < 4 ? y + 18 : above}px`;
}

function hideTooltip() {
  tooltip.hidden = true;
}

/** A cell's data-value, else the number that it starts with, else its text. */
function sortKey(cell) {
  const text = cell?.dataset.value ?? cell?.textContent.trim() ?? "";
  const number = parseFloat(text.replaceAll(",", "").replace("−", "-").replace(/^[<>]/, ""));
  return cell?.matches(".name:not([data-value])") || Number.isNaN(number) ? text : number;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Where there are several bodies, each moves as a whole, by its first row. */
function sortRows(table, heading, column) {
  const bodies = [...table.tBodies];
  const items = (bodies.length === 1 ? [...bodies[0].rows] : bodies).map((node) => ({
    node,
    key: sortKey((node.rows?.[0] ?? node).cells[column]),
  }));
  const isNumber = (item) => typeof item.key === "number";
  const hasNumbers = items.some(isNumber);
  const ascends = heading.ariaSort
    ? heading.ariaSort === "descending"
    : !hasNumbers || heading.matches(".rank");
  const compare = hasNumbers ? (a, b) => a - b : collator.compare;
  const sorted = items.filter((item) => isNumber(item) === hasNumbers);
  sorted.sort((a, b) => (ascends ? 1 : -1) * compare(a.key, b.key));
  const blank = items.filter((item) => isNumber(item) !== hasNumbers);
  for (const { node } of [...sorted, ...blank]) node.parentNode.append(node);
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = ascends ? "ascending" : "descending";
}

/** The last row of the head must have a cell for each column. Its th cells become buttons. */
function makeSortable(table) {
  [...table.tHead.lastElementChild.cells].forEach((heading, column) => {
    if (heading.localName !== "th" || !heading.textContent) return;
    const onclick = () => sortRows(table, heading, column);
    heading.append(element("button", { type: "button", onclick }, ...heading.childNodes));
  });
}

document.documentElement.classList.add("scripted");
document.body.append(tooltip);
document.querySelectorAll("table.sortable").forEach(makeSortable);
addEventListener("scroll", hideTooltip, { passive: true });
addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());

globalThis.termsift = { element, isolated, data, showTooltip, hideTooltip, makeSortable };
