// What the explorer shows of one term: its counts and passages on each side, and its rate in every
// class or over time.

const { element, isolated, drawPlot } = termsift;
const MOST_PASSAGES = 5, FIRST_PASSAGES = 3, MOST_BARS = 8, DAY = 864e5;

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** The passages that were drawn for other terms, and in which this one stands as a word. */
function* borrowedPassages(term, passages) {
  const word = term.name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = UNSPACED.test(word)
    ? new RegExp(word, "u")
    : new RegExp(`(?<=^|\\s)${word}(?=[,.;:!?]?(\\s|$))`, "iu");
  for (const passage of passages) {
    const text = passage.parts.join(""), match = pattern.exec(text);
    if (!match) continue;
    const parts = [text.slice(0, match.index), match[0], text.slice(match.index + match[0].length)];
    yield { ...passage, parts };
  }
}

/** Lets the classes take turns, or the rest would be quoted from one class alone. */
function inTurns(passages) {
  const turn = (i) =>
    passages.slice(0, i).filter((p) => p.classes[0] === passages[i].classes[0]).length;
  return passages.map((passage, i) => ({ passage, turn: turn(i) })).sort((p, q) => p.turn - q.turn)
    .map((p) => p.passage);
}

/** At most one from a document, and first those that were drawn for the term. */
function passagesOf(term, side, count, corpus) {
  const found = new Map(), isOnSide = (passage) => side.has(passage.classes);
  const add = (passages) => {
    for (const passage of passages) {
      if (found.size === Math.min(count, MOST_PASSAGES)) return;
      if (!found.has(passage.document)) found.set(passage.document, passage);
    }
  };
  add(inTurns(term.passages.filter(isOnSide)));
  add(borrowedPassages(term, corpus.passages.filter(isOnSide)));
  return [...found.values()];
}

function quotation({ parts: [before, mark, after], classes }, namesClasses) {
  const text = element("div", { dir: "auto" }, before, element("mark", {}, mark), after);
  const source = classes.slice(0, 3).map((one) => one.name).join(", ");
  return element("li", {}, text, namesClasses ? element("small", {}, isolated(source)) : "");
}

function sidePart(term, side, count, highest, style, { unit, corpus }) {
  const rate = count / side.size, bar = element("span", { className: "bar" });
  bar.style.width = `${100 * rate / highest || 0}%`;
  const part = element(
    "div",
    { className: `side ${style}` },
    element("h4", {}, isolated(side.name), element("span", {}, unit.rate(rate))),
    bar,
    element(
      "p",
      { className: "count" },
      `${count.toLocaleString("en")} of ${unit.counted(side.size)}`,
    ),
  );
  if (!count || !corpus.passages.length) return part;
  const items = passagesOf(term, side, count, corpus).map((one) => quotation(one, side.isMixed));
  const list = element("ul", {}, ...items.slice(0, FIRST_PASSAGES));
  const more = element("button", { type: "button", className: "link more" }, "More passages");
  more.onclick =
    () => (list.append(...items),
      part.closest("aside").focus({ preventScroll: true }),
      more.remove());
  const none = element("p", { className: "note" }, "This page holds no passage of these.");
  part.append(items.length ? list : none, items.length > FIRST_PASSAGES ? more : "");
  return part;
}

const isoDay = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** Week 0 is that of Thursday 1 January 1970, and a week belongs to the year of its Thursday. */
function isoWeek(week) {
  const year = isoDay(7 * week).slice(0, 4), days = 7 * week - Date.parse(year) / DAY;
  return `${year}-W${String(Math.floor(days / 7) + 1).padStart(2, "0")}`;
}

/** Each kind of period numbers its names in a row, so that a gap in time is one on the axis. */
const PERIODS = [
  { title: "Year", pattern: /^\d{4}$/, number: Number, name: String },
  {
    title: "Month",
    pattern: /^\d{4}-(0[1-9]|1[0-2])$/,
    number: (name) => 12 * name.slice(0, 4) + (name.slice(5) - 1),
    name: (month) => `${Math.floor(month / 12)}-${String(month % 12 + 1).padStart(2, "0")}`,
  },
  {
    title: "Week",
    pattern: /^\d{4}-W\d\d$/,
    number: (name) => Math.ceil(Date.parse(name.slice(0, 4)) / DAY / 7) + (name.slice(6) - 1),
    name: isoWeek,
  },
  {
    title: "Day",
    pattern: /^\d{4}-\d\d-\d\d$/,
    number: (name) => Date.parse(name) / DAY,
    name: isoDay,
  },
];

/** Four digits may be any code, so they are years only if the labels were read as dates. */
function periodOf({ classes, hasDates }) {
  const fits = (period) =>
    classes.every(({ name }) => period.pattern.test(name) && Number.isFinite(period.number(name)));
  return PERIODS.slice(hasDates ? 0 : 1).find(fits);
}

function drawTimeline(holder, term, period, { unit, corpus }) {
  const points = corpus.classes.map((one) => ({
    x: period.number(one.name),
    y: unit.scale * one.counts()[term.index] / one.size,
    label: `${one.counts()[term.index].toLocaleString("en")} of ${unit.counted(one.size)}`,
  }));
  points.forEach((point, i) => point.follows = point.x === points[i - 1]?.x + 1);
  const domain = d3.scaleLinear([0, d3.max(points, (p) => p.y) || 1], [0, 1]).nice(4).domain();
  drawPlot(holder, {
    description: `The rate of ${term.name} over time`,
    height: 120,
    x: {
      title: period.title,
      scale: "linear",
      domain: d3.extent(points, (p) => p.x),
      format: period.name,
      room: 100,
    },
    y: { title: unit.heading, scale: "linear", domain, isShare: unit.scale === 1 },
    series: ["specks", "line"].map((mark) => ({ mark, style: "c0", name: "", points })),
  });
}

function classBars(term, { unit, corpus }) {
  const rates = corpus.classes.map((one) => ({ one, rate: one.counts()[term.index] / one.size }))
    .filter(({ rate }) => rate).sort((p, q) => q.rate - p.rate).slice(0, MOST_BARS);
  const rows = rates.map(({ one, rate }) => {
    const bar = element("span", { className: "bar" });
    bar.style.width = `${100 * rate / rates[0].rate}%`;
    const name = element("th", { className: "name" }, isolated(one.name));
    const count = [one.counts()[term.index], one.size].map((n) => n.toLocaleString("en")).join(
      " of ",
    );
    const cells = [bar, unit.cell(rate), element("small", {}, count)].map((c) =>
      element("td", {}, c)
    );
    return element("tr", {}, name, ...cells);
  });
  return element("table", { className: "rates" }, ...rows);
}

function verdict({ a, b, score, isClear }, sides) {
  if (!a && !b) return ["On neither side."];
  const [more, less] = score >= 0 ? sides : sides.toReversed();
  const times = ((a / sides[0].size) / (b / sides[1].size)) ** (score >= 0 ? 1 : -1);
  const doubt = isClear ? "." : ", which may be chance.";
  if (!a || !b) return ["In ", isolated(more.name), ", and never in ", isolated(less.name), doubt];
  if (times < 1.05) return ["About as common on both sides."];
  const figure = d3.format(times < 10 ? ".1f" : ",.0f")(times);
  return [
    `${figure} times as common in `,
    isolated(more.name),
    " as in ",
    isolated(less.name),
    doubt,
  ];
}

function showTerm(panel, term, comparison) {
  const { sides, corpus } = comparison, point = comparison.points[term.index];
  const highest = d3.max([point.a / sides[0].size, point.b / sides[1].size]);
  const period = corpus.classes.length > 2 && periodOf(corpus);
  const timeline = element("div", { className: "drawing timeline" });
  const heading = (text) => element("h4", {}, text);
  panel.replaceChildren(
    element("h3", {}, isolated(term.name)),
    element("p", { className: "finding" }, ...verdict(point, sides)),
    ...period ? [heading("Over time"), timeline] : [],
    sidePart(term, sides[0], point.a, highest, "first", comparison),
    sidePart(term, sides[1], point.b, highest, "second", comparison),
    ...!period && corpus.classes.length > 2
      ? [heading("Where it is commonest"), classBars(term, comparison)]
      : [],
  );
  if (period) drawTimeline(timeline, term, period, comparison);
  panel.scrollTop = 0;
}

Object.assign(termsift, { showTerm });
