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
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Difference:
    reason: str
    cases: str  # a pattern for the names of the cases
    old: bytes  # a pattern for what the released build gave
    new: bytes
    results: str = ".*"  # a pattern for the names of the streams and files


DIFFERENCES = [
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
]


@dataclass(frozen=True)
class Unjudged:
    """A part of the results that is cut from those of both builds. Other tests cover it."""

    reason: str
    cases: str
    results: str
    part: bytes


UNJUDGED = [
    Unjudged("There are more options for reading", "help", "stdout.*", rb"(?s)Reading:.*?\n\n"),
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
]


def judged_part(case, seen):
    for unjudged in UNJUDGED:
        if re.fullmatch(unjudged.cases, case):
            seen = seen | {
                name: re.sub(unjudged.part, b"", seen[name])
                for name in seen
                if re.fullmatch(unjudged.results, name)
            }
    return seen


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

    That regroups its ROC curves, so the pages of both builds lose those, and their lines' order.
    """
    if case != "train-signed":
        return seen
    return seen | {
        name: b"\n".join(
            sorted(re.sub(rb'(?s)<figure class="roc">.*?</figure>', b"", page).split(b"\n"))
        )
        for name, page in seen.items()
        if name.endswith(".html")
    }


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
