// The explorer's plot of all terms, by their counts on two sides.
// A point has a `term`, counts `a` and `b`, a signed `score`, and `isClear` if that is large.

const { element, isolated, showTooltip, hideTooltip, Space, drawLabels, shorten } = termsift;
const MOST_LABELS = 160, ENOUGH_POINTS = 300;

/**
 * Maps a side's counts to pixels. A logarithmic scale alone leaves the terms in a heap, and one of
 * ranks alone squeezes the few common ones, so this is a mixture. In the ranks a term weighs as much
 * as its score, which gives the room to those that are worth reading.
 */
function spreadingScale(points, side, [from, to]) {
  const sorted = points.toSorted((p, q) => p[side] - q[side]), counts = sorted.map((p) => p[side]);
  const below = [0];
  const weight = (p) => (Math.min(Math.abs(p.score), 200) + 0.1) * (p[side] ? 1 : 0.25);
  for (const point of sorted) below.push(below.at(-1) + weight(point));
  const most = Math.max(1, counts.at(-1) ?? 0);
  const knots = [-0.5];
  while (knots.at(-1) < most) knots.push(Math.max(knots.at(-1) + 1, knots.at(-1) * 1.3));
  const place = (count) =>
    0.6 * Math.log(count / 2 + 1.25) / Math.log(knots.at(-1) / 2 + 1.25) +
    0.4 * below[d3.bisect(counts, count)] / (below.at(-1) || 1);
  return d3.scaleLinear(knots, knots.map((count) => from + (to - from) * place(count))).clamp(true);
}

/** Round rates that have room, with the powers of ten first. */
function rateTicks(scale, size, room) {
  const ticks = [0], most = Math.min(scale.domain().at(-1), size);
  for (const step of [1, 5, 2]) {
    for (let power = 0; power > -10; power--) {
      const count = step * 10 ** power * size;
      const fits = ticks.every((other) => Math.abs(scale(other) - scale(count)) >= room);
      if (count >= 0.9 && count <= most && fits) ticks.push(count);
    }
  }
  return ticks;
}

function drawAxes(svg, { sides, unit }, x, y, box) {
  const axis = (make, scale, { size }, room) =>
    make(scale).tickValues(rateTicks(scale, size, room)).tickPadding(6)
      .tickFormat((count) => unit.tick(count / size || 0));
  svg.append("g").attr("class", "axis").attr("transform", `translate(0,${box.bottom})`)
    .call(axis(d3.axisBottom, x, sides[1], 52).tickSize(box.top - box.bottom));
  svg.append("g").attr("class", "axis").attr("transform", `translate(${box.left},0)`)
    .call(axis(d3.axisLeft, y, sides[0], 36).tickSize(box.left - box.right));
  const title = (side, room, style) =>
    svg.append("text").attr("class", `title ${style}`).attr("text-anchor", "middle")
      .text(`${unit.title} \u2068${shorten(side.name, Math.max(60, room - 200))}\u2069 →`);
  title(sides[1], box.right - box.left, "second")
    .attr("x", (box.left + box.right) / 2).attr("y", box.bottom + 38);
  title(sides[0], box.bottom - box.top, "first")
    .attr("transform", `translate(12,${(box.top + box.bottom) / 2}) rotate(-90)`);
  const ratio = sides[0].size / sides[1].size;
  const equal = [...x.domain(), ...y.domain().map((a) => a / ratio)].sort(d3.ascending)
    .filter((b) => b >= 0 && b <= x.domain().at(-1) && b * ratio <= y.domain().at(-1));
  svg.append("path").attr("class", "equal")
    .attr("d", d3.line().curve(d3.curveBasis)(equal.map((b) => [x(b), y(b * ratio)])));
}

/** The two sides take turns, strongest first. */
function inOrderOfInterest(points) {
  const sides = [1, -1].map((sign) =>
    points.filter((p) => (p.score >= 0 ? 1 : -1) === sign).sort((p, q) =>
      sign * (q.score - p.score)
    )
  );
  return sides.flatMap((side) => side.map((point, rank) => ({ point, rank })))
    .sort((p, q) => q.point.isClear - p.point.isClear || p.rank - q.rank).map((p) => p.point);
}

/** The first labels may cover the dots of lesser terms. The others go where no dot is. */
function placeLabels(points, box) {
  const space = new Space(box.left + 1, 0, box.right + 8, box.bottom), labels = [];
  const room = (box.right - box.left) * (box.bottom - box.top), first = Math.ceil(room / 9000);
  const keepClear = (some) => some.forEach(({ x, y }) => space.take(x - 2, y - 2, 4, 4));
  const label = (point, reach) => {
    const found = labels.length < MOST_LABELS &&
      space.place(point.x, point.y, point.term.name, reach);
    if (found) labels.push({ ...found, point });
  };
  keepClear(points.slice(0, first));
  for (const point of points.slice(0, first)) label(point, point.isClear ? [7, 17, 28] : [4]);
  keepClear(points);
  const isWorthIt = (point) => points.length < MOST_LABELS || point.a + point.b > 2;
  for (const point of points.slice(first).filter(isWorthIt)) label(point, [4]);
  return labels;
}

const sideOf = (point) => !point.isClear ? "neither" : point.score > 0 ? "first" : "second";

/** The nearest point in a direction, where a step sideways counts thrice. */
function neighbour(points, from, [dx, dy]) {
  const ahead = (p) => (p.x - from.x) * dx + (p.y - from.y) * dy;
  const cost = (p) => ahead(p) + 3 * Math.abs((p.x - from.x) * dy + (p.y - from.y) * dx);
  return points.filter((p) => ahead(p) > 0).sort((p, q) => cost(p) - cost(q))[0];
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Scatter {
  /** `open` is called with the term that the reader chooses. */
  constructor(holder, open) {
    Object.assign(this, { holder, open, found: [] });
    holder.onkeydown = (event) => {
      if (!ARROWS[event.key] || !this.points.length) return;
      event.preventDefault();
      const from = this.points.find((point) => point.term === this.current);
      const labelled = this.shown.map((label) => label.point);
      const next = from ? neighbour(labelled, from, ARROWS[event.key]) : this.points[0];
      if (next) open(next.term);
    };
  }

  draw(comparison) {
    const width = this.holder.clientWidth || 800;
    const height = Math.round(Math.max(420, Math.min(width * 0.76, 680)));
    const box = this.box = { left: 62, top: 8, right: width - 12, bottom: height - 46 };
    const [present, repeated] = [0, 1].map((n) => comparison.points.filter((p) => p.a + p.b > n));
    this.omitsSingles = repeated.length >= ENOUGH_POINTS && repeated.length < present.length;
    const points = this.points = inOrderOfInterest(this.omitsSingles ? repeated : present);
    const x = spreadingScale(points, "b", [box.left + 4, box.right - 4]);
    const y = spreadingScale(points, "a", [box.bottom - 4, box.top + 4]);
    // Terms with equal counts are set a little apart, at random but always alike.
    const nudge = (point, step) =>
      (Math.abs(1e4 * Math.sin((point.term.index + 1) * step)) % 1 - 0.5) * 0.8;
    for (const p of points) {
      [p.x, p.y] = [x(p.b + nudge(p, 0.7548777)), y(p.a + nudge(p, 0.5698403))];
    }
    const svg = d3.create("svg").attr("viewBox", [0, 0, width, height]).attr("aria-hidden", true);
    drawAxes(svg, comparison, x, y, box);
    const strongest = d3.max(points, (p) => Math.abs(p.score)) || 1;
    const radius = (points.length > 600 ? 1.8 : 2.6) * (width < 500 ? 0.75 : 1);
    const all = svg.append("g").attr("class", "all");
    all.append("g").selectAll("circle").data(points.toReversed()).join("circle").attr(
      "class",
      sideOf,
    )
      .attr("cx", (p) => p.x).attr("cy", (p) => p.y)
      .attr(
        "r",
        (p) => radius + p.isClear * (0.4 + 2.6 * Math.sqrt(Math.abs(p.score) / strongest)),
      );
    this.labels = placeLabels(points, box);
    this.labelLayer = all.append("g");
    this.foundLayer = svg.append("g").attr("class", "found");
    this.openRing = svg.append("circle").attr("class", "ring open");
    this.svg = svg;
    this.followPointer(comparison, width);
    this.holder.replaceChildren(svg.node());
    this.highlight(this.found);
  }

  /** While there are terms that a search found, only they have labels. */
  highlight(terms) {
    this.found = terms;
    const wanted = new Set(terms), points = this.points.filter((point) => wanted.has(point.term));
    this.svg.classed("searching", points.length);
    this.foundLayer.selectAll("circle").data(points).join("circle").attr("class", sideOf)
      .attr("cx", (p) => p.x).attr("cy", (p) => p.y).attr("r", 4);
    this.shown = points.length ? placeLabels(points, this.box) : this.labels;
    this.labelLayer.remove();
    this.labelLayer = this.svg.append("g");
    this.texts = drawLabels(this.labelLayer, this.shown)
      .attr("class", (label) => `label ${sideOf(label.point)}`);
    this.tree = d3.quadtree(points.length ? points : this.points, (p) => p.x, (p) => p.y);
    this.mark(this.current);
  }

  mark(term) {
    this.current = term;
    const point = this.points.find((p) => p.term === term);
    this.openRing.attr("cx", point?.x).attr("cy", point?.y).attr("r", point ? 7 : 0);
    this.texts.classed("open", (label) => label.point === point);
  }

  followPointer({ sides, unit }, width) {
    const node = this.svg.node(), ring = this.svg.append("circle").attr("class", "ring");
    const pointAt = (event) => {
      if (event.target.matches(".label")) return d3.select(event.target).datum().point;
      const box = node.getBoundingClientRect(), zoom = width / box.width;
      return this.tree.find((event.clientX - box.x) * zoom, (event.clientY - box.y) * zoom, 24);
    };
    node.onpointerleave = () => (ring.attr("r", 0), hideTooltip());
    node.onpointermove = (event) => {
      const point = pointAt(event);
      node.style.cursor = point ? "pointer" : "";
      if (!point) return node.onpointerleave();
      ring.attr("cx", point.x).attr("cy", point.y).attr("r", 6);
      const line = (side, count) =>
        element(
          "span",
          {},
          isolated(side.name),
          `: ${unit.rate(count / side.size)} (${unit.counted(count)})`,
        );
      const name = element("b", {}, isolated(point.term.name));
      showTooltip(
        event.clientX,
        event.clientY,
        name,
        line(sides[0], point.a),
        line(sides[1], point.b),
      );
    };
    node.onclick = (event) => {
      const point = pointAt(event);
      if (point) this.open(point.term, true);
    };
  }
}

Object.assign(termsift, { Scatter });
