// Runs the explorer of select's page: the choice of two sides, the search, and the tables.
// report/explorer/explorer.c describes the data.

const { element, isolated, data, makeSortable, drawToFit, Scatter, showTerm } = termsift;
const TABLE_ROWS = 15, MOST_MATCHES = 8;
const CLEAR_SCORE = 10.83; // G² at p = 0.001; with thousands of terms, 0.05 would mark many by chance
const CLEAR_COUNT = 5; // on fewer, G² is not to be trusted
const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en");

function readCorpus() {
  const given = data("explored");
  const terms = given.terms.map(([name, total], index) => ({ name, total, index, passages: [] }));
  const classes = given.classes.map(([label, size, cells], index) => {
    let counts;
    const unpack = () => {
      counts = new Float64Array(terms.length);
      for (let i = 0, term = 0; i < cells.length; i += 2) counts[term += cells[i]] = cells[i + 1];
      return counts;
    };
    const has = (some) => some.includes(classes[index]);
    // "Commoner in 0 than in 1" is hard to read.
    const name = /^-?\d\d?$/.test(label) ? `class ${label}` : label;
    return { name, size, index, has, counts: () => counts ?? unpack() };
  });
  const passages = given.passages.map(([term, document, before, mark, after, ...own]) => {
    const passage = { document, parts: [before, mark, after], classes: own.map((i) => classes[i]) };
    terms[term].passages.push(passage);
    return passage;
  });
  return { ...given, terms, classes, passages };
}

const corpus = readCorpus();

const rounded = (number) => d3.format(number >= 9.95 ? ",.0f" : ".2~r")(number);
const counted = (count) => `${grouped(count)} ${corpus.unit}${count === 1 ? "" : "s"}`;
const unit = corpus.unit === "token"
  ? {
    scale: 1e6,
    title: "Per million tokens of",
    heading: "Per million",
    tick: (rate) => d3.format("~s")(1e6 * rate),
    rate: (rate) => `${rounded(1e6 * rate || 0)} per million`,
    cell: (rate) => rounded(1e6 * rate || 0),
    counted,
  }
  : {
    scale: 1,
    title: "Share of documents in",
    heading: "Documents",
    tick: d3.format(".1~p"),
    rate: (rate) => `${rounded(100 * rate || 0)}%`,
    cell: (rate) => `${rounded(100 * rate || 0)}%`,
    counted,
  };

function restOf(side) {
  const counts = side.counts().map((count, i) => corpus.terms[i].total - count);
  const has = (classes) => !side.has(classes);
  return {
    name: "the rest",
    size: corpus.size - side.size,
    has,
    counts: () => counts,
    isMixed: true,
  };
}

/** Dunning's G² of the 2x2 table, negative if the term is commoner on the second side. */
function logLikelihood(a, b, T, F) {
  const part = (seen, row, column) => seen ? seen * Math.log(seen * (T + F) / (row * column)) : 0;
  const others = T + F - a - b;
  const sum = part(a, a + b, T) + part(b, a + b, F) + part(T - a, others, T) +
    part(F - b, others, F);
  return 2 * Math.max(sum, 0) * Math.sign(a * F - b * T);
}

function compare(sides) {
  const [first, second] = sides.map((side) => side.counts());
  const points = corpus.terms.map((term, i) => {
    const score = logLikelihood(first[i], second[i], sides[0].size, sides[1].size);
    const isClear = Math.abs(score) >= CLEAR_SCORE && first[i] + second[i] >= CLEAR_COUNT;
    return { term, a: first[i], b: second[i], score, isClear };
  });
  return { sides, points, unit, corpus };
}

const choices = [byId("first-side"), byId("second-side")], search = byId("search");
const panel = byId("term-panel"), scatter = new Scatter(byId("scatter"), open);
let comparison, openTerm;

/** On a narrow screen the panel is below the plot, so `reveals` scrolls to it. */
function open(term, reveals) {
  openTerm = term;
  scatter.mark(term);
  showTerm(panel, term, comparison);
  const { top } = panel.getBoundingClientRect();
  if (reveals && (top > innerHeight - 120 || top < 0)) panel.scrollIntoView({ block: "nearest" });
}

function termButton(term) {
  const onclick = () => open(term, true);
  return element("button", { type: "button", className: "link", onclick }, isolated(term.name));
}

function typicalTable(sign) {
  const { sides } = comparison, side = sides[sign > 0 ? 0 : 1];
  const points = comparison.points.filter((point) => sign * point.score > 0)
    .sort((p, q) => sign * (q.score - p.score)).slice(0, TABLE_ROWS);
  const cell = (count, { size }) => {
    const made = element(
      "td",
      { title: `${grouped(count)} of ${counted(size)}` },
      unit.cell(count / size),
    );
    made.dataset.value = count;
    return made;
  };
  const rows = points.map((point) => {
    const weak = point.isClear ? [] : [" ", element("span", { className: "tag" }, "unclear")];
    const name = element("th", { className: "name" }, termButton(point.term), ...weak);
    const score = element("td", {}, rounded(sign * point.score));
    return element("tr", {}, name, cell(point.a, sides[0]), cell(point.b, sides[1]), score);
  });
  const headings = [
    element("th", { className: "name" }, "Term"),
    ...sides.map(({ name }) => element("th", { title: name }, isolated(name))),
    element("th", { title: "Log-likelihood: the higher, the less likely to be chance" }, "G²"),
  ];
  const table = element(
    "table",
    { className: sign > 0 ? "first" : "second" },
    element(
      "caption",
      {},
      "Typical of ",
      isolated(side.name),
      unit.scale > 1 ? ", per million" : "",
    ),
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...rows),
  );
  makeSortable(table);
  return table;
}

function caption() {
  const key = (style, ...text) => element("span", {}, element("i", { className: style }), ...text);
  const [first, second] = comparison.sides.map((side) => isolated(side.name));
  const [held, all] = [corpus.terms.length, corpus.allTerms].map(grouped);
  const some = corpus.terms.length < corpus.allTerms
    ? ` The page holds ${held} of the ${all} terms: the chosen ones and the commonest.`
    : "";
  return [
    element(
      "p",
      { className: "key" },
      key("first", "commoner in ", first),
      key("second", "commoner in ", second),
      key("neither", "no clear difference"),
      key("equal", "equally common"),
    ),
    "Each dot is a term: click it. A difference is clear if p < 0.001 by G², on a count of 5 or more; a few ",
    "will be so by chance. The axes are stretched where terms crowd, and equal terms are set a little apart.",
    scatter.omitsSingles ? " Terms that occur once are not drawn." : "",
    some,
  ];
}

/** Shows the sides that are chosen. Without a term it opens the most typical one. */
function update(term) {
  const first = corpus.classes[choices[0].value];
  if (choices[1].value === choices[0].value) choices[1].value = "rest";
  for (const option of choices[1].options) option.disabled = option.value === choices[0].value;
  const isRest = choices[1].value === "rest";
  const second = isRest ? restOf(first) : corpus.classes[choices[1].value];
  comparison = compare([first, second]);
  byId("swap").disabled = isRest;
  scatter.draw(comparison);
  byId("scatter-caption").replaceChildren(...caption());
  byId("typical").replaceChildren(typicalTable(1), typicalTable(-1));
  open(term ?? comparison.points.reduce((p, q) => q.score > p.score ? q : p).term);
}

/** Two classes that make up the corpus are each other's rest, and are better called by name. */
function chooseClass(index, term) {
  const [one, other] = corpus.classes;
  const isPair = corpus.classes.length === 2 && one.size + other.size === corpus.size &&
    corpus.terms.every((t, i) => one.counts()[i] + other.counts()[i] === t.total);
  choices[0].value = index;
  choices[1].value = isPair ? 1 - index : "rest";
  update(term);
}

const folded = (text) =>
  text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toUpperCase().toLowerCase();

/** The terms that have the text in some spelling: equal ones first, then those that start with it. */
function findTerms(text) {
  const typed = folded(text.trim());
  if (!typed) return [];
  const fit = (spelling) =>
    spelling === typed ? 3 : spelling.startsWith(typed) ? 2 : +spelling.includes(typed);
  const found = rankTerms(text, fit);
  // "pricing" may be there as its stem, which is shown as "price".
  const isStem = (spelling) => +(spelling.length > 3 && typed.startsWith(spelling.slice(0, -1)));
  return found.length ? found : rankTerms(text, isStem);
}

function rankTerms(text, fit) {
  return corpus.terms.map((term) => {
    term.spellings ??= [term.name, ...term.passages.map((passage) => passage.parts[1])].map(folded);
    return { term, fit: d3.max(term.spellings, fit) + (term.name === text.trim()) };
  }).filter((match) => match.fit).sort((p, q) => q.fit - p.fit || q.term.total - p.term.total)
    .map((match) => match.term);
}

function showMatches() {
  const terms = findTerms(search.value), others = terms.length - MOST_MATCHES;
  const isComplete = corpus.terms.length === corpus.allTerms;
  const none = isComplete
    ? "No such term."
    : `Not among this page's ${grouped(corpus.terms.length)} terms.`;
  const note = others > 0
    ? `and ${grouped(others)} more`
    : !terms.length && search.value.trim()
    ? none
    : "";
  byId("matches").replaceChildren(...terms.slice(0, MOST_MATCHES).map(termButton), note);
  scatter.highlight(terms);
  if (terms.length) open(terms[0]);
}

const placesOf = (name) => name.dataset.opens.split(" ").map(Number);

/** Makes buttons of the terms in the lists further down. */
function linkLists() {
  for (const name of document.querySelectorAll("[data-opens]")) {
    const [index, term] = placesOf(name),
      button = element("button", { type: "button", className: "link" });
    button.onclick = () => {
      search.value = "";
      showMatches();
      chooseClass(index, corpus.terms[term]);
      byId("explorer").scrollIntoView();
      panel.focus();
    };
    name.replaceWith(button);
    button.append(name);
  }
}

choices[1].append(new Option("the rest", "rest"));
for (const choice of choices) {
  choice.append(...corpus.classes.map(({ name, index }) => new Option(name, index)));
  choice.onchange = () => update(search.value.trim() ? openTerm : null);
}
byId("swap").onclick = () => {
  [choices[0].value, choices[1].value] = [choices[1].value, choices[0].value];
  update(openTerm);
};
search.oninput = showMatches;
search.onkeydown = (event) => {
  if (event.key === "Enter" && scatter.found.length) open(scatter.found[0], true);
};
linkLists();
const listed = [...document.querySelectorAll("[data-opens]")].map((name) =>
  corpus.classes[placesOf(name)[0]]
);
const largest = (listed.length ? listed : corpus.classes).reduce((p, q) => q.size > p.size ? q : p);
drawToFit(byId("scatter"), () => comparison ? update(openTerm) : chooseClass(largest.index));
