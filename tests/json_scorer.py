"""Scores by an exported model, as docs/reference/files.md says. Texts are lower-case words."""

import math
from collections import Counter, defaultdict

FREQUENCY = {
    "n": lambda count, most: count,
    "l": lambda count, most: 1 + math.log(count),
    "a": lambda count, most: 0.5 + 0.5 * count / most,
    "b": lambda count, most: 1,
}


def terms_of(settings, text, tag=""):
    words = [word for word in text.split() if word not in settings["stopwords"]]
    line = ["<start>", *words, "<end>"] if settings["marks"] and words else words
    sizes = range(2, settings["ngrams"] + 1)
    runs = [" ".join(line[i : i + n]) for n in sizes for i in range(len(line) - n + 1)]
    return Counter(tag + term for term in words + runs)


def pieces_of(pieces, word, tag):
    """Pairs of a group and the word's value for it; and the share of the word that is known."""
    padded = f" {word} "
    sizes = range(pieces["shortest"], pieces["longest"] + 1)
    found = Counter(tag + padded[i : i + n] for n in sizes for i in range(len(padded) - n + 1))
    counts = [(g, n) for g in pieces["groups"] if (n := sum(found.get(p, 0) for p in g["pieces"]))]
    kept = sum(n * max(n / len(g["pieces"]), 1) * g["rarity"] ** 2 for g, n in counts)
    lost = (found.total() - sum(n for _, n in counts)) * pieces["unknown_rarity"] ** 2
    values = [(g, n * g["rarity"] / math.sqrt(len(g["pieces"]) * (kept + lost))) for g, n in counts]
    return values, kept / (kept + lost)


def features(model, text, tag, fields):
    """Yields each term or group of one field, with its value."""
    terms, pieces, (frequency, rarity, length) = (
        model["terms"],
        model.get("pieces"),
        model["weighting"],
    )
    found = []
    for term, count in terms_of(model["settings"], text, tag).items():
        lent, known = [], 0
        if pieces and " " not in term and not (term in terms and pieces["folded"]):
            lent, known = pieces_of(pieces, term.removeprefix(tag), tag)
        if known := 1 if term in terms else known:
            found.append((term, count, lent, known, bool(pieces) and " " in term))
    weights, squares = {}, defaultdict(float)
    for term, count, _, known, block in found:
        factor = (
            1
            if rarity == "n"
            else terms[term]["factor"]
            if term in terms
            else pieces["unknown_factor"]
        )
        weights[term] = FREQUENCY[frequency](count, max(each[1] for each in found)) * factor
        squares[block] += weights[term] ** 2 * known
    for term, _, lent, _, block in found:
        w = weights[term] / ((length == "c" and math.sqrt(fields * squares[block])) or 1)
        if term in terms:
            yield terms[term], w * (0.5 if pieces else 1)
        yield from ((group, 0.7 * w * value) for group, value in lent)


def probabilities(model, *texts):
    """Takes a text for each field."""
    tags = [f"{name}:" for name in model["settings"]["fields"]] or [""]
    x = [f for tag, text in zip(tags, texts) for f in features(model, text, tag, len(tags))]
    if not x and model["rejection"]["unknown"] == "prior":
        total = model["origin"]["documents"]
        return {name: own["documents"] / total for name, own in model["classes"].items()}
    scores = {
        name: output["bias"]
        + sum(
            v * (f["weights"].get(name, 0) + output.get("rate", 0) + f.get("rate", 0)) for f, v in x
        )
        for name, output in model.get("pairs", model["classes"]).items()
    }
    classes = model["classes"]
    if "pairs" in model:
        scores = {
            c: min(
                scores[f"{c} vs {d}"] if c > d else -scores[f"{d} vs {c}"]
                for d in classes
                if d != c
            )
            for c in classes
        }
    knee, width = model["calibration"]["knee"], model["calibration"]["width"]
    odds = {}
    for name, own in classes.items():
        s = knee + width * math.asinh((scores[name] - knee) / width) if width else scores[name]
        odds[name] = math.exp(own["slope"] * s + own["offset"])
    return {c: o / (1 + o if model["multilabel"] else sum(odds.values())) for c, o in odds.items()}
