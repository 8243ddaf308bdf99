// Draws a polytope's shadow on each plane of two coefficients: its vertices and their convex hull.

const { element, data, drawPlot, drawToFit } = termsift;
const MOST_LARGE_DOTS = 400;

function shadowOf({ x, y, vertices }) {
  const points = vertices.map(([number, x, y]) => ({ x, y, label: `Vertex ${number}` }));
  const corners = points.map((point) => [point.x, point.y]);
  const outline = (d3.polygonHull(corners) ?? corners).map(([x, y]) => ({ x, y, follows: true }));
  const mark = points.length > MOST_LARGE_DOTS ? "specks" : "points";
  return {
    description: `The polytope's projection on ${x} and ${y}`,
    x: { title: x, scale: "linear" },
    y: { title: y, scale: "linear" },
    series: [
      { mark, style: "c0 unlabelled", name: "", points },
      { mark: "area", style: "c0 guide", name: "", points: outline },
    ],
  };
}

const section = document.getElementById("projections");
section.hidden = false;
for (const shadow of data("shadows")) {
  const holder = element("div", { className: "drawing" }), plot = shadowOf(shadow);
  const heading = element("h3", {}, `${shadow.y} against ${shadow.x}`);
  section.querySelector(".columns").append(element("figure", {}, heading, holder));
  drawToFit(holder, () => drawPlot(holder, plot));
}
