"""Every way in which today's build is meant to differ from the released one.

Anything else that differs is a fault. An entry rewrites what the released build gave into what
today's must give, so the rest of that result is still compared.

No case shows these small ones: a warning about an unused option comes once, not repeatedly; and of
two usage errors in one command, another may be reported.
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Difference:
    reason: str
    cases: str  # a pattern for the names of the cases
    old: bytes  # a pattern for what the released build gave
    new: bytes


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
]


def as_intended(case, seen):
    for difference in DIFFERENCES:
        if re.fullmatch(difference.cases, case):
            seen = {name: re.sub(difference.old, difference.new, seen[name]) for name in seen}
    return seen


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
