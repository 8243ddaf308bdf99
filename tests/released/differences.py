"""Every way in which today's build is meant to differ from the released one.

Anything else that differs is a fault. An entry rewrites what the released build gave into what
today's must give, so the rest of that result is still compared.

No case shows these small ones: a warning about an unused option comes once, not repeatedly; and of
two usage errors in one command, another may be reported. Nor these, which tests/test_output.py has:
the endings .jsonl, .ndjson, .xlsx and (for suggest) .tab choose their formats; CSV quotes NA and a
text that starts with a space, and guards '=x; rules are escaped on a terminal; and a sheet that is
filled in, a read-only file (for root too) and an input that is the standard output are not written
to. Nor these misreadings, which tests/test_labels.py and test_advice.py have: lists in a cell,
lists of 0 and 1, R's NA, 1 beside 1.0, rows of types, quotes in TSV, and the apostrophe of '=x.
Nor these: `--where F=DATE` also takes the dates within that time; --stem takes a language's code;
`train --class` without --against warns, where it was refused; --stopwords takes a
language where no file has that name; a bare emoticon in a rule has an error of its own; and
--sample splits labels once, not twice. Nor the notices that name --language and --unit tokens, nor
compare's noise words for another language than English. Nor these, which tests/python has: a Row is
a dict; a rule may give a label that the classifier lacks; a method without k is no error in an
estimator; and many distinct fractions are no classes to select for. Nor these, which
tests/test_sheet.py and tests/python/test_notebook.py have: a sheet of suggest needs no column of
--id; a table with the columns document, label, guess and text is read as such a sheet, and one with
only the first three needs --text; and a notebook shows a result's page above its rows.

same_words.sh hides these changes of a default, by asking for the released one: `words` is version
2; log-odds-z takes its candidates, sign and q from tokens; train chooses its terms; it rounds large
models; axioms search tries powers of the rates; and --help is short. The cases avoid train's folds
where they keep copies together or hold out more of a rare class; tests/test_held_out.py has those.
"""

import re
from dataclasses import dataclass

from answers import without_answers

SMART_NOTICE = "--stopwords smart drops negations such as 'not'; --stopwords english keeps them"

RECORDED_SINCE = b"(any-sign|smoothing|combine|max-q|min-class-df|max-pairs|folds|no-calibration)"

# In these cases today's build may choose another model than the release did.
CHOOSING = "train-(auto.*|defaults)"


@dataclass(frozen=True)
class Difference:
    reason: str
    cases: str  # a pattern for the names of the cases
    old: bytes  # a pattern for what the released build gave
    new: bytes
    results: str = ".*"  # a pattern for the names of the streams and files


DIFFERENCES = [
    Difference(
        "--help is short, and --help-all has every option",
        cases="help",
        old=rb"show this help\n",
        new=b"show examples and the usual options\n  --help-all              show every option\n",
    ),
    Difference(
        "So a refusal points to that",
        cases=".*",
        results="stderr.*",
        old=rb"(does not take .*; see 'termsift [a-z ]+ --help)'",
        new=rb"\1-all'",
    ),
    Difference(
        "axioms search looks beyond polynomials",
        cases="help|usage",
        old=rb"Search the polynomials that meet the axioms for the best selector",
        new=b"Search for a formula that selects better than every named score",
    ),
    Difference(
        "So its options have another heading",
        cases="help",
        old=rb"(?m)^Polynomials:",
        new=b"Searching:",
    ),
    Difference(
        "When forward gives way to info-gain, the caption names the scores that are shown",
        cases="fallback-select",
        old=rb"Scores are the gain in log-likelihood.*\(forward\). Counts are of\s",
        new=rb"Scores are info-gain. Counts are of ",
    ),
    Difference(
        "When forward gives way to info-gain, the model names the method that chose its terms",
        cases="fallback-train",
        old=rb"(method(?:\W|bdi)+)forward",
        new=rb"\1info-gain",
    ),
    Difference(
        "There are two more output formats",
        cases="help|usage",
        old=rb"table\|tsv\|csv\|json",
        new=rb"table|tsv|csv|json|jsonl|xlsx",
    ),
    Difference(
        "There are three more input formats",
        cases="usage",
        old=rb"takes csv\|tsv\|jsonl",
        new=rb"takes csv|tsv|json|jsonl|parquet|xlsx",
    ),
    Difference(
        "An ending that stands for another format gets a warning",
        cases="outputs",
        results=r"stderr .* -o e\.rules",
        old=rb"\A",
        new=b"termsift: warning: e.rules will hold TSV; "
        b"select writes rules under --output-format rules\n",
    ),
    Difference(
        "Workbooks are read, so one that is cut short is called that",
        cases="bad-input",
        old=rb"sheet\.xlsx is an Excel or other office file.*",
        new=rb"sheet.xlsx: cannot unpack it; it may be cut short or damaged "
        rb"(Unrecognized archive format)",
    ),
    Difference(
        "The released `words` is called words-1",
        cases="(?!help).*",
        results=r"(stdout|stderr) .*|file .*\.html|file (?!(scaled|[abc])\.svm).*\.options",
        old=rb"(--tokenizer |tokenizer=|tokenizer\t|\"tokenizer\": \")words\b(?![|-])",
        new=rb"\1words-1",
    ),
    Difference(
        "There is one more tokenizer",
        cases="help|usage",
        old=rb"words\|letters\|whitespace",
        new=rb"\g<0>|words-1",
    ),
    Difference(
        "Vectors have no tokenizer, so their files record today's default",
        cases="vectorize|count|stored-counts",
        results=r"file (scaled\.svm\.options|v\.counts)",
        old=rb"(tokenizer.version.)1",
        new=rb"\g<1>2",
    ),
    Difference(
        "Count files have format version 2",
        cases="count",
        results=r"file cut\.counts",
        old=rb"TSCOUNT\x01",
        new=b"TSCOUNT\x02",
    ),
    Difference(
        "Rules say which options match needs, and words-1 is no default",
        cases=".*",
        results=r"stdout .*(termsift select (?!.*\.svm).*--output-format rules)|file topics\.rules",
        old=rb"\A(# Chosen by .*\n)(?:# Give match the options(.*)\n)?",
        new=rb"\1# Give match the options --tokenizer words-1\2\n",
    ),
    Difference(
        "So does the notice",
        cases=".*",
        results=r"stderr .*termsift select .*--output-format rules.*",
        old=rb"(?s)\A(.*?)(?:termsift: give match the options([^\n]*)\n)?\Z",
        new=rb"\1termsift: give match the options --tokenizer words-1\2\n",
    ),
    Difference(
        "The SMART list drops negations, and a notice says so",
        cases=".*",
        results=r"stderr of \d+: (! )?(termsift|\$COMMAND) .*--stopwords smart.*",
        old=rb"\A",
        new=f"termsift: {SMART_NOTICE}\n".encode(),
    ),
    Difference(
        "The page names --unit, which same_words.sh gave",
        cases="select-log-odds-z|compare(-default)?",
        results=r"file (page|shared)\.html",
        old=rb"(<code>--(shared|format|sample).*)?<code>--tokenizer ",
        new=rb"<code>--unit documents</code> \g<0>",
    ),
    Difference(
        "HTML is noticed in 4% of the documents",
        cases=".*",
        results=r"stderr of \d+: termsift .*SMSSpamCollection.*",
        old=rb"\A",
        new=b"termsift: HTML tags or entities are common in the text; --strip html removes them\n",
    ),
    Difference(
        "--where has more operators",
        cases="usage",
        old=rb"--where takes FIELD=VALUE,",
        new=rb"\g<0> or !=, <, <=, > or >= for =,",
    ),
    Difference(
        "There is one more command",
        cases="help",
        results=r"stdout of \d+: termsift (--help|-h)",
        old=rb"(?m)^  search     .*\n",
        new=rb"\g<0>  kwic       List every occurrence of a word, phrase or rule in its context\n",
    ),
    Difference(
        "There is a command that audits",
        cases="help",
        results=r"stdout of \d+: termsift (--help|-h)",
        old=rb"(?m)^  compare    .*\n",
        new=rb"\g<0>  audit      Find wrong labels, copies, shortcuts, and leaks into a test set\n",
    ),
    Difference(
        "There are commands that export and import",
        cases="help",
        results=r"stdout of \d+: termsift (--help|-h)",
        old=rb"(?m)^  inspect    .*\n",
        new=rb"\g<0>  export     Write all of a linear classifier as JSON\n"
        rb"  import     Make a classifier from JSON that was exported, edited or written by hand\n",
    ),
    Difference(
        "There is another default method under --unit tokens",
        cases="help",
        old=rb"with --combine, info-gain",
        new=rb"with --combine or --unit tokens, info-gain",
    ),
    Difference(
        "A notice names the option that is made for the purpose",
        cases=".*",
        results="stderr.*",
        old=rb"unless --abstain P is given",
        new=rb"unless --allow-no-label is given",
    ),
    Difference(
        "There is one more classifier",
        cases="train-errors",
        old=rb"lm, and auto",
        new=rb"lm, extreme-svm, and auto",
    ),
    Difference(
        "So does the default balance",
        cases="help",
        old=rb"for two classes,(\n +)0\.25",
        new=rb"for two classes or\1with pieces, 0.25",
    ),
    Difference(
        "The options of a trial name its stems",
        cases=".*",
        results=r"(stdout .*termsift train .*--stem english.*|file result\.txt)",
        old=rb"(--weighting \w+ --ngrams \d)( --cost)",
        new=rb"\1 --stem english\2",
    ),
    Difference(
        "In any language",
        cases="train-term-options",
        results=r"stdout .*termsift train .*--stem french.*",
        old=rb"--ngrams 2",
        new=rb"\g<0> --stem french",
    ),
    Difference(
        "A new model gives the prior, here 94 of 450, where it knows no term",
        cases="predict",
        results=r"stdout .* mixed\.csv --explain",
        old=rb"\tbug\t[\d.]+\t\n",
        new=rb"\tbug\t%r\t\n" % (94 / 450),
    ),
]


@dataclass(frozen=True)
class Unjudged:
    """A part of the results that is cut from those of both builds. Other tests cover it."""

    reason: str
    cases: str
    results: str
    part: bytes


UNJUDGED = [
    Unjudged("The examples fit a screen", "help", "stdout.*", rb"(?m)^  termsift .*\n"),
    Unjudged(
        "Two options of axioms search say that it looks beyond polynomials",
        cases="help",
        results=r"stdout .*axioms search.*",
        part=rb"(?m)^  --(axioms|method) .*\n( {26}.*\n)*",
    ),
    Unjudged(
        "axioms search says which method to use",
        cases=".*",
        results=r"std.*axioms search.*",
        part=rb"(?<=\d\.)\sUse\s[\w\s-]+\.",
    ),
    Unjudged(
        "Without arguments, the overview is the short one",
        cases="usage",
        results=r"stderr of \d+: ! termsift ?",
        part=rb"(?s)(?<=Commands:\n).*",
    ),
    Unjudged(
        "A stemmer is recorded by how it behaves, not by its library",
        cases=".*",
        results=".*",
        part=rb"(?<=stemmer.version.)[1-9]\d*",
    ),
    Unjudged(
        "train says how large the model is",
        cases=".*",
        results="stderr.*",
        part=rb"termsift: the model takes .*\n",
    ),
    Unjudged(
        "train gives macro-F1 beside the accuracy, and says which cost it chose for vectors",
        cases=".*",
        results="stderr.*",
        part=rb"(?<=documents, accuracy \d\.\d{3}) and macro-F1 \d\.\d{3}"
        rb"|termsift: chose single terms: --ngrams 1 .*\n",
    ),
    Unjudged(
        "auto races other candidates, and train without term options chooses them",
        cases=CHOOSING,
        results=r"std... of \d+: (termsift|\$COMMAND) train .*",
        part=rb"(?m)^(kept|tried|curve)\t.*\n|^termsift: trained .*\n|, [\d,]+ terms$",
    ),
    Unjudged(
        "compare says when the recommended method's F1 is clearly worse than another's",
        cases="compare",
        results=r"stderr.*|file page\.html",
        part=rb" But its F1 is clearly worse than .*? use --method [\w-]+\."
        rb"| If only classif[^\n<]*|(?<=On this data )[\w-]+(?= cannot be told)",
    ),
    Unjudged("There are more options for reading", "help", "stdout.*", rb"(?s)Reading:.*?\n\n"),
    Unjudged(
        "A stemmer's fingerprint follows its behaviour",
        cases="count",
        results=r"file cut\.counts",
        part=rb"(?<=english\x00\x01)[\x80-\xff]+[\x00-\x7f]",
    ),
    Unjudged("A page takes a title", "help", "stdout.*", rb"(?m)^  --title .*\n"),
    Unjudged(
        "Advice is tried before it is shown, and an error says more of its cause",
        cases="usage|standard-input|bad-input|train-errors|predict|test",
        results=r"stderr of \d+: ! .*",
        part=rb"try: .*\n|(, and it has no __label__|; its first row"
        rb"|; by their contents|; name the format|; double the quotes).*",
    ),
    Unjudged(
        "Titles are passed over, more separators are known, and xlsx and Parquet are read",
        cases="bad-input",
        results=r".* (titled\.csv|carets\.csv|sheet\.xlsx|table\.parquet)",
        part=rb"(?s).+",
    ),
    Unjudged(
        "A model warns of a table without its text columns",
        cases=r"train-reading-\d+",
        results="stderr.*",
        part=rb"termsift: warning: a text column that the model was trained on.*\n",
    ),
    Unjudged(
        "These options are new, or take more values",
        cases="help",
        results="stdout.*",
        part=rb"(?m)^  --(against|unit|phrases|language|stopwords|noise-words|class NAME +with"
        rb"|class-weight|max-size|char-ngrams|separate-fields|word-vectors|classifier|cost|tolerance"
        rb"|hierarchy|level-separator|siblings|allow-no-label)"
        rb".*\n( {26}.*\n)*|(?<=how text becomes words)[^)]*",
    ),
    Unjudged(
        "The methods log-ratio and abs-log-ratio are new",
        cases="every-method",
        results=r"stdout of \d+: (tty )?termsift methods.*|file methods\.json",
        part=rb"(?m)^(\x1b\[0;1m)?(abs-)?log-ratio[ \x1b].*\n.*\n.*\n"
        rb"|^( \{\"name\": \")?(abs-)?log-ratio[\t,\"].*\n",
    ),
    Unjudged(
        "The list of methods has log-ratio",
        cases="help",
        results="stdout.*",
        part=rb"(?<=log-odds-z) log-ratio",
    ),
    Unjudged(
        "A model's settings break their lines elsewhere, since words-1 is longer",
        cases=".*",
        results=r"stdout of \d+: (tty )?termsift inspect .*",
        part=rb"(?<=\S)( |\r?\n)(?=[\w-]+=)",
    ),
    Unjudged(
        "A model records more of its options, so that it can be trained again",
        cases=".*",
        results=r"stdout of \d+: (tty )?termsift inspect .*|file .*\.model\.html",
        part=rb'%s=.*?(?=seed=)|"%s": .*?(?="seed")|<code><bdi>%s</bdi>=.*?</code>, '
        % ((RECORDED_SINCE,) * 3),
    ),
    Unjudged(
        "A page shows a stem by its commonest spelling. The case stored-counts has one of stems",
        cases="count",
        results=r"file page\.html",
        part=rb'[^<>]*(?=</bdi>)|&#x2068;.*?&#x2069;|<(path class="pointer|text class="label)".*\n',
    ),
]


def without_new_columns(seen):
    """The tables of select and of axioms search have one more column, which comes last."""

    def cut(table):
        if re.match(rb'kind.method.*recommended\r?\n|\[\{"kind": "found"', table):
            return re.sub(rb'[\t,](recommended|[01])(?=\r?\n)|, "recommended": [01]', b"", table)
        if re.match(rb"class\trank\t.*\tdisplay\n", table):
            return re.sub(rb"\t[^\t\n]*\n", b"\n", table)
        if re.match(rb"class,rank,.*,display\r?\n", table):
            return re.sub(rb',("([^"]|"")*"|[^,"\r\n]*)(?=\r?\n)', b"", table)
        return re.sub(rb'("rest_size": \d+), "display": "(\\.|[^"\\])*"(?=\})', rb"\1", table)

    return {name: cut(content) for name, content in seen.items()}


def figures_of_comparison(shown):
    """On a terminal, compare has other headings and terms in the place of f1_k and stability.

    This keeps the methods' order, marks and other figures, what was measured, and the advice.
    """
    plain = re.sub(rb"\x1b\[[\d;]*m", b"", shown)
    table, measured, rest = plain.partition(b"Measured on the test documents")
    if not measured:
        return shown
    rows = re.findall(rb"(?m)^ +\d+ [* ] \S+(?: +(?:\d\.\d{3}|-)){4}(?: +\d+\.\d\b)?", table)
    assert rows, shown
    legend, _, advice = re.split(rb"(\n\r?\n)", rest, maxsplit=1)
    scope = legend.partition(b".")[0]
    return b"\n".join([*(b" ".join(part.split()) for part in [*rows, scope]), advice])


def with_methods_in_one_line(text):
    return re.sub(rb"(?s)  signal-to-noise .*? forward", lambda m: b" ".join(m[0].split()), text)


def findings_of_page(page):
    """Pages have other markup and charts, more notes and more tables, which the tests of reports
    cover. This keeps the words of the verdict, the definitions and the released tables' rows. Of a
    passage it keeps only that there is one, since passages are longer and drawn in another way."""
    body = page.partition(b"<main>")[2].partition(b"</main>")[0]
    body = re.sub(rb'(?s)<h2 id="guide">.*?</dl>|<h2>The coefficients at.*?</table>', b"", body)
    body = re.sub(rb'<td class="passage".*?</td>', b"a passage", body)
    tables = rb"(?:sortable )?(?:glance|terms|methods|matrix|classes)"
    parts = rb'<p class="(?:verdict|unseen)">.*?</p>|<dl.*?</dl>|<table class="%s.*?</table>'
    kept = b"\n".join(re.findall(parts % tables, body, re.S))
    return re.sub(rb"(?: *<[^>]*>)+ *", b" ", kept) if body else page


def judged_part(case, seen):
    seen = {name: without_answers(name, seen[name]) for name in seen}
    if case.startswith("compare"):
        seen = seen | {n: figures_of_comparison(seen[n]) for n in seen if n.startswith("stdout")}
    if case == "help":
        seen = {name: with_methods_in_one_line(seen[name]) for name in seen}
    for unjudged in UNJUDGED:
        if re.fullmatch(unjudged.cases, case):
            seen = seen | {
                name: re.sub(unjudged.part, b"", seen[name])
                for name in seen
                if re.fullmatch(unjudged.results, name)
            }
    return seen | {n: findings_of_page(seen[n]) for n in seen if re.fullmatch(r"file .*\.html", n)}


def as_intended(case, seen):
    for difference in DIFFERENCES:
        if re.fullmatch(difference.cases, case):
            seen = seen | {
                name: re.sub(difference.old, difference.new, seen[name])
                for name in seen
                if re.fullmatch(difference.results, name)
            }
    return seen


def without_class_order(case, seen):
    """Classes that are numbers are shown by value, where a page of test had the largest first.

    So the pages of both builds lose their lines' order.
    """
    if case != "train-signed":
        return seen
    return seen | {
        name: b"\n".join(sorted(page.split(b"\n")))
        for name, page in seen.items()
        if re.fullmatch(r"file .*\.html", name)
    }


def calls_as_intended(outcomes):
    """The differences of the Python package. Changes the released one's outcomes in place."""
    # Advice is in keywords.
    advised = outcomes["refused: unknown columns"]
    advised["error"] = advised["error"].replace(
        "--label stars --text prose", "label='stars', text='prose'"
    )
    # A notice names the option that is made for the purpose.
    for name in ("classifier of tags", "classifier of indicators"):
        notices = outcomes[name]["notices"]
        notices[1] = notices[1].replace("--abstain P", "--allow-no-label")
        # Those rows without a label get a warning too, since notices are hidden by default.
        outcomes[name]["warnings"].append(
            "TermsiftWarning: y has rows without a label, but predict gives every text its best "
            "one; allow_no_label=True lets it give none"
        )
    # The SMART list drops negations, and a notice says so.
    outcomes["classifier 1"]["notices"].insert(0, SMART_NOTICE)
    # The options of a trial name its stems.
    cells = outcomes["classifier 1"]["result"][0][0]["trials_"]["cells"]
    cells["options"] = cells["options"].replace(" --cost", " --stem english --cost")
    # A classifier loads as it was saved, but for its limits: its labels are not made strings, nor
    # its parameters those that training chose.
    for name, outcome in outcomes.items():
        if re.fullmatch(r"classifier (of \w+|\d+)", name):
            (fitted, _, unfitted, _), answers, *_ = result = outcome["result"]
            limits = {"threads": "None", "max_memory": "None"}
            result[3] = [unfitted | limits | {"classes_": fitted["classes_"]}, *answers[:2]]
    # A loaded model has its stop list among its parameters, so a clone keeps it too.
    outcomes["stored model"]["result"][0]["stopwords"] = "['c']"
    # A search ends by naming the score to use, which here is the named one that won.
    outcomes["axioms_search"]["result"]["summary"] += " Use lnc-correlation."
    # A job that reads no labels does not count classes.
    for outcome in outcomes.values():
        outcome["notices"] = [notice.replace(", 0 classes", "") for notice in outcome["notices"]]
    rules = outcomes["select_rules"]
    first, *second = rules["notices"]
    # Rules say which options match needs, and words-1 is no default.
    advice = "give match the options --tokenizer words"
    rules["notices"] = [first, advice, SMART_NOTICE, *second, advice]
    comment = rf"\n# {advice.capitalize()}\n"
    rules["result"] = [text.replace(r"\n", comment, 1) for text in rules["result"]]


def cut_unjudged_calls(outcomes):
    """As UNJUDGED, for the outcomes of either package. Changes them in place."""
    for outcome in outcomes.values():
        outcome["notices"] = [
            re.sub(r"(documents, accuracy \S+) and macro-F1 \S+", r"\1", notice)
            for notice in outcome["notices"]
            if not notice.startswith("the model takes ")
        ]
    # auto races other candidates, so only its success and its warnings are judged.
    auto = outcomes["classifier 9"]
    auto.update(result="result" in auto, notices=[])


# What the released C tests assert of a result that has changed: the reason, the old and the new.
ASSERTIONS = [
    (
        "Without term options, short texts get pairs of words too",
        '"model"), 0, "terms") == 4',
        '"model"), 0, "terms") > 4',
    ),
]


@dataclass(frozen=True)
class Call:
    """A call of the C library whose status changed. The command never made such calls."""

    reason: str
    job: str
    options: dict


REFUSED_SINCE = [Call("An output that is an input would destroy it", "termsift_count", {})]
TAKEN_SINCE = [
    Call(
        "A job ignores the options that do not concern it, as the header promised",
        "termsift_train",
        {"shared": "true"},
    )
]
