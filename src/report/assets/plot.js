// Draws the charts that report/plot.h declares, from their tables of figures.

const { element, isolated, showTooltip, hideTooltip, Space, drawLabels, shorten, textWidth } =
  termsift;
const ROW = 22;

/** The series whose style does not have this word. */
const without = (word, series) => series.filter((one) => !one.style.split(" ").includes(word));

function readPoint(row) {
  const figure = (name) => {
    const text = row.querySelector(name)?.textContent;
    return text ? parseFloat(text) / (text.endsWith("%") ? 100 : 1) : NaN;
  };
  const [x, y, low, high] = [".x", ".y", ".low", ".high"].map(figure);
  return { x, y, low, high, label: row.cells[0].textContent, follows: !row.matches(".gap") };
}

function readPlot(figure) {
  const axis = (name) => {
    const heading = figure.querySelector(`thead .${name}`), { scale, low, high } = heading.dataset;
    const domain = low === high ? null : [+low, +high];
    return { title: heading.textContent, scale, domain, isShare: "share" in heading.dataset };
  };
  const series = [...figure.querySelectorAll("tbody")].map((body) => ({
    ...body.dataset,
    name: body.querySelector(".series")?.textContent ?? "",
    points: [...body.querySelectorAll("tr:not(.series)")].map(readPoint),
  }));
  return { ...figure.dataset, x: axis("x"), y: axis("y"), series };
}

function makeScale(plot, name, range) {
  const axis = plot[name], points = plot.series.flatMap((series) => series.points);
  if (axis.scale === "names") {
    const band = d3.scaleBand(points.map((point) => point.label), range.sort(d3.ascending));
    const at = (point) => band(point.label) + band.bandwidth() / 2;
    return { scale: band, at, step: band.step() };
  }
  const isValue = name === (plot.y.scale === "names" ? "x" : "y");
  const values = points.flatMap((p) => isValue ? [p[name], p.low, p.high] : [p[name]])
    .filter((value) => axis.scale === "log" ? value > 0 : Number.isFinite(value));
  if (isValue && axis.scale !== "log" && plot.series.some((s) => s.mark === "bars")) values.push(0);
  const [low = 1, high = 1] = d3.extent(values);
  const scale = { linear: d3.scaleLinear, log: d3.scaleLog, sqrt: d3.scaleSqrt }[axis.scale]()
    .domain(axis.domain ?? [low, high > low ? high : low + 1]).range(range).clamp(true);
  if (!axis.domain && axis.scale !== "log") scale.nice(5);
  const isWhole = !axis.isShare && values.every(Number.isInteger);
  return { scale, at: (point) => scale(point[name]), isWhole };
}

const formatOf = (axis) => axis.format ?? d3.format(axis.isShare ? ".3~%" : ",.6~r");

function ticksOf(axis, { scale, isWhole, step }, room) {
  if (axis.scale === "names") return scale.domain().filter((_, i) => !(i % Math.ceil(room / step)));
  const [from, to] = scale.range(), count = Math.min(6, Math.abs(to - from) / room);
  let ticks = scale.ticks(axis.scale === "log" ? 20 : count);
  const powers = ticks.filter((tick) => /^1e/.test(tick.toExponential()));
  if (axis.scale === "log" && powers.length > 1) ticks = powers;
  if (axis.scale === "sqrt" && axis.isShare && scale.domain()[1] === 1) {
    ticks = [0, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1];
  }
  if (isWhole) ticks = ticks.filter(Number.isInteger);
  let last = -Infinity;
  return ticks.filter((tick) => {
    const fits = Math.abs(scale(tick) - last) >= room * 0.6;
    if (fits) last = scale(tick);
    return fits;
  });
}

function drawAxes(svg, plot, x, y, box) {
  const text = (axis, room) =>
    axis.scale === "names" ? (name) => shorten(name, room) : formatOf(axis);
  const names = plot.x.scale === "names" ? x.scale.domain() : [];
  const room = names.length ? Math.min(d3.max(names, textWidth), 110) + 12 : plot.x.room ?? 64;
  const bottom = d3.axisBottom(x.scale).tickValues(ticksOf(plot.x, x, room))
    .tickFormat(text(plot.x, room)).tickSize(names.length ? 0 : box.top - box.bottom);
  const left = d3.axisLeft(y.scale).tickValues(ticksOf(plot.y, y, y.step ?? 36))
    .tickFormat(text(plot.y, box.left - 10)).tickSize(box.left - box.right);
  svg.append("g").attr("class", "axis").attr("transform", `translate(0,${box.bottom})`)
    .call(bottom.tickPadding(7));
  svg.append("g").attr("class", "axis").attr("transform", `translate(${box.left},0)`)
    .call(left.tickPadding(7));
  svg.append("text").attr("x", (box.left + box.right) / 2).attr("y", box.bottom + 36)
    .attr("text-anchor", "middle").text(plot.x.title);
  if (plot.y.scale === "names") return;
  svg.append("text").attr("transform", `translate(12,${(box.top + box.bottom) / 2}) rotate(-90)`)
    .attr("text-anchor", "middle").text(plot.y.title);
}

/** Bars run from zero, and those of several series stand side by side. */
function drawBars(group, plot, series, x, y) {
  const all = plot.series.filter((other) => other.mark === "bars"), lies = "step" in y;
  const places = [...new Set(all.flatMap((s) => s.points.map(x.at)))].sort(d3.ascending);
  const step = y.step ?? x.step ?? d3.min(d3.pairs(places, (a, b) => b - a)) ?? 40;
  const width = Math.min(step * 0.75 / all.length, 48), zero = (lies ? x : y).scale(1e-300);
  const shift = (all.indexOf(series) - (all.length - 1) / 2) * width;
  for (const point of series.points) point[lies ? "py" : "px"] += shift;
  group.selectAll("path").data(series.points).join("path").attr("class", "column").attr(
    "d",
    ({ px, py }) =>
      lies
        ? `M${zero} ${py - width / 2}H${px}v${width}H${zero}z`
        : `M${px - width / 2} ${zero}V${py}h${width}V${zero}z`,
  );
}

function drawSeries(svg, plot, series, x, y) {
  const group = svg.append("g").attr("class", `series ${series.style}`), { points, mark } = series;
  const path = points.map((p, i) => `${i && p.follows ? "L" : "M"}${p.px} ${p.py}`).join("");
  if (mark === "bars") drawBars(group, plot, series, x, y);
  if (mark === "line") group.append("path").attr("class", "line").attr("d", path);
  if (mark === "area" && path) group.append("path").attr("class", "area").attr("d", `${path}z`);
  group.append("g").selectAll("path").data(points.filter((p) => p.low <= p.high)).join("path")
    .attr("class", "interval").attr(
      "d",
      (p) =>
        "step" in y
          ? `M${x.scale(p.low)} ${p.py}H${x.scale(p.high)}`
          : `M${p.px} ${y.scale(p.low)}V${y.scale(p.high)}`,
    );
  if (mark === "points" || mark === "specks" || (mark === "line" && points.length === 1)) {
    group.selectAll("circle").data(points).join("circle").attr("class", mark)
      .attr("cx", (p) => p.px).attr("cy", (p) => p.py).attr("r", mark === "specks" ? 1.5 : 4);
  }
}

function labelPoints(svg, plot, box) {
  const space = new Space(box.left, 0, box.right + 14, box.bottom);
  const dots = plot.series.filter((s) => s.mark === "points");
  for (const { px, py } of dots.flatMap((s) => s.points)) space.take(px - 3, py - 3, 6, 6);
  const guides = plot.series.filter((s) => s.mark === "line" && s.style.includes("guide"));
  for (const [from, to] of guides.flatMap((s) => d3.pairs(s.points))) {
    const along = d3.interpolate([from.px, from.py], [to.px, to.py]);
    for (let i = 0; i <= 100; i++) space.take(...along(i / 100), 1, 1);
  }
  const labels = without("unlabelled", dots).flatMap((s) => s.points).filter((point) => point.label)
    .map((point) => space.place(point.px, point.py, point.label, [7, 18, 30, 46]));
  drawLabels(svg, labels.filter(Boolean));
}

function followPointer(svg, plot, width) {
  const all = without("guide", plot.series)
    .flatMap((series) => series.points.map((point) => ({ series, point })));
  const tree = d3.quadtree(all.reverse(), (d) => d.point.px, (d) => d.point.py), node = svg.node();
  const ring = svg.append("circle").attr("class", "ring");
  node.onpointerleave = () => (ring.attr("r", 0), hideTooltip());
  node.onpointermove = (event) => {
    const box = node.getBoundingClientRect(), zoom = width / box.width;
    const near = tree.find((event.clientX - box.x) * zoom, (event.clientY - box.y) * zoom, 40);
    if (!near) return node.onpointerleave();
    const { series, point } = near;
    const names = [series.name, point.label].filter(Boolean);
    const figures = ["x", "y"].filter((name) => plot[name].scale !== "names")
      .map((name) => `${plot[name].title}: ${formatOf(plot[name])(point[name])}`);
    ring.attr("cx", point.px).attr("cy", point.py).attr("r", 6);
    const heads = names.map((name) => element("b", {}, isolated(name)));
    showTooltip(event.clientX, event.clientY, ...heads, ...figures);
  };
}

function legend(plot) {
  const listed = without("unlisted", plot.series).filter((series) => series.name);
  const entries = listed.map(({ mark, style, name }) =>
    element("span", {}, element("i", { className: `swatch ${mark} ${style}` }), isolated(name))
  );
  return element("p", { className: "key" }, ...entries);
}

/** Fills `holder` with a chart of its width. `plot` is as readPlot returns it. */
function drawPlot(holder, plot) {
  const width = holder.clientWidth || 480, hasRows = plot.y.scale === "names";
  const rows = [...new Set(plot.series.flatMap((s) => s.points.map((point) => point.label)))];
  const widest = d3.max(rows, (name) => textWidth(name)) ?? 0;
  const box = { left: hasRows ? Math.min(widest + 12, width * 0.4) : 64, top: 10 };
  box.right = width - 20;
  const across = box.right - box.left;
  const tall = plot.shape === "square" ? across : Math.min(across * 0.66, plot.height ?? 320);
  box.bottom = box.top + (hasRows ? rows.length * ROW : tall);
  const x = makeScale(plot, "x", [box.left, box.right]);
  const y = makeScale(plot, "y", [box.bottom, box.top]);
  const svg = d3.create("svg").attr("viewBox", [0, 0, width, box.bottom + 44])
    .attr("role", "img").attr("aria-label", plot.description);
  drawAxes(svg, plot, x, y, box);
  for (const series of plot.series) {
    for (const point of series.points) Object.assign(point, { px: x.at(point), py: y.at(point) });
    series.points = series.points.filter((point) => Number.isFinite(point.px + point.py));
  }
  // The first series matters most, so it is drawn last.
  for (const series of plot.series.toReversed()) drawSeries(svg, plot, series, x, y);
  if (!hasRows && plot.x.scale !== "names") labelPoints(svg, plot, box);
  followPointer(svg, plot, width);
  holder.replaceChildren(svg.node(), legend(plot));
}

/** Calls `draw` now, and whenever the element's width changes. */
function drawToFit(holder, draw) {
  let width = holder.clientWidth;
  draw();
  new ResizeObserver(() => {
    if (holder.clientWidth === width || !holder.clientWidth) return;
    width = holder.clientWidth;
    requestAnimationFrame(draw);
  }).observe(holder);
}

for (const figure of document.querySelectorAll("figure.plot")) {
  const plot = readPlot(figure), holder = element("div", { className: "drawing" });
  figure.querySelector("details").before(holder);
  drawToFit(holder, () => drawPlot(holder, plot));
}

Object.assign(termsift, { drawPlot, drawToFit });
