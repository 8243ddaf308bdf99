"""Random rules, and what docs/reference/rules.md says they mean: naive, and apart from the C.

An expression is a tuple that starts with its operator. A place is (first word, last word).
"""

from collections import namedtuple
from functools import cache

import oracle_terms
import regex
import snowballstemmer

Word = namedtuple("Word", "text is_glued sentence paragraph")

LINE_END = r"(?>\r\n|\n|\r)"
PARAGRAPH_END = regex.compile(rf"{LINE_END}[ \t\v\f]*{LINE_END}|\u2029")
SPACED_STOP = r"""[.!?…।؟۔。！？]["')\]”’»]*(?=[ \t\n\v\f\r\xa0])"""

# From the loosest to the tightest.
LEVELS = [">=", "OR", "AND", "NOT", "/p", "/s", "/n", "side"]


@cache
def stem(word, language):
    return snowballstemmer.stemmer(language).stemWord(word) or word


class Reader:
    def __init__(self, tokenizer="words", stopwords=(), min_length=1, language=None):
        self.tokenizer, self.stopwords, self.min_length = tokenizer, stopwords, min_length
        self.language = language

    def keeps(self, word):
        is_unspaced = self.tokenizer == "words" and regex.match(
            "(?V1)" + oracle_terms.UNSPACED, word
        )
        return word not in self.stopwords and (len(word) >= self.min_length or is_unspaced)

    def words(self, text):
        stop = SPACED_STOP + ("|[。！？]" if self.tokenizer == "words" else "")
        return [
            Word(word, is_glued, (p, s), p)
            for p, paragraph in enumerate(PARAGRAPH_END.split(text))
            for s, sentence in enumerate(regex.split(rf"(?:{stop})\K", paragraph))
            for word, is_glued in oracle_terms.split(sentence, self.tokenizer)
            if self.keeps(word)
        ]

    @cache  # noqa: B019
    def phrase(self, text, is_cut):
        """Triples of a word, whether it is glued to the last, and whether it is truncated."""
        split = oracle_terms.split(text, self.tokenizer)
        marked = [(*pair, is_cut and i == len(split)) for i, pair in enumerate(split, 1)]
        return [each for each in marked if each[2] or self.keeps(each[0])]

    def occurrences(self, words, text, is_cut, stems):
        language = self.language or ("english" if stems else None)

        def fits(word, offset, wanted, is_glued, is_prefix):
            if offset and is_glued and not word.is_glued:
                return False
            if is_prefix:
                return word.text.startswith(wanted)
            if language:
                return stem(word.text, language) == stem(wanted, language)
            return word.text == wanted

        phrase = self.phrase(text, is_cut)
        return {
            (start, start + len(phrase) - 1)
            for start in range(len(words) - len(phrase) + 1)
            if all(fits(words[start + i], i, *each) for i, each in enumerate(phrase))
        }


def are_near(words, operator, distance, *places):
    earlier, later = sorted(places)
    a, b = words[earlier[0]], words[later[0]]
    return earlier[1] < later[0] and (
        later[0] - earlier[1] <= distance
        if operator == "/n"
        else a.sentence == b.sentence
        if operator == "/s"
        else a.paragraph == b.paragraph
    )


def evaluate(expression, reader, words, earlier):
    """The score and the places. `earlier` has those of the rules before."""
    operator, detail, *operands = expression
    results = [evaluate(operand, reader, words, earlier) for operand in operands]
    scores = [score for score, _ in results]
    places = set().union(*(places for _, places in results))
    if operator == "words":
        places = reader.occurrences(words, *detail)
        score = bool(places)
    elif operator == "@":
        score, places = earlier[detail]
    elif operator in ("OR", "side", "AND"):
        score = min(scores) if operator == "AND" else max(scores)
    elif operator == "NOT":
        score, places = not scores[0], set()
    elif operator == ">=":
        score = scores[0] if scores[0] >= detail else 0
    elif operator == "ACCRUE":
        score = 0
        for weight, each in zip(detail, scores):
            score = 1 - (1 - score) * (1 - weight * each)
    else:
        pairs = [(a, b) for a in results[0][1] for b in results[1][1]]
        places = {p for pair in pairs if are_near(words, operator, detail, *pair) for p in pair}
        score = min(scores) if places else 0
    return score, places if score else set()


def has_places(expression):
    operator, _, *operands = expression
    return operator != "NOT" and (not operands or any(map(has_places, operands)))


def random_expression(rng, reader, vocabulary, names, depth):
    if not depth or rng.random() < 0.15:
        if names and rng.random() < 0.15:
            return ("@", rng.choice(names))
        while True:
            text = " ".join(rng.choices(vocabulary, k=rng.choice([1, 1, 1, 2])))
            is_cut = rng.random() < 0.2 and not (reader.tokenizer == "whitespace" and " " in text)
            text = text[: -rng.randint(1, 2)].strip() if is_cut else text
            if text and reader.phrase(text, is_cut):
                return ("words", (text, is_cut, rng.random() < 0.2))
    operator = rng.choice([*LEVELS, "ACCRUE", "/n", "/s", "side"])
    count = 1 if operator in ("NOT", ">=") else 2 if "/" in operator else rng.randint(2, 3)
    operands = [random_expression(rng, reader, vocabulary, names, depth - 1) for _ in range(count)]
    if "/" in operator and not all(map(has_places, operands)):
        operator = "AND"
    shares = rng.choices([0, 0.25, 0.5, 0.5, 0.75, 1], k=count)  # exact in binary
    detail = {"ACCRUE": shares, ">=": shares[0], "/n": rng.choice([1, 2, 3, 8])}.get(operator)
    return (operator, detail, *operands)


def written(expression, rng, level=0):
    """With only the brackets that the grammar needs."""
    operator, detail, *operands = expression
    if operator == "words":
        text, is_cut, stems = detail
        text += "!" * is_cut
        text = f'"{text}"' if " " in text else text
        return f"STEM({text})" if stems else text
    if operator == "@":
        return f"@{detail}"
    if operator == "ACCRUE":
        return f"ACCRUE({', '.join(f'{w} {written(o, rng)}' for w, o in zip(detail, operands))})"
    own = LEVELS.index(operator)
    if operator == "NOT":
        text = "NOT " + written(operands[0], rng, own)
    elif operator == ">=":
        text = f"{written(operands[0], rng, own + 1)} >= {detail}"
    else:
        text = written(operands[0], rng, own)
        for operand in operands[1:]:
            joint = {"side": "", "/n": f"/{detail} "}.get(operator, operator + " ")
            if operator == "AND" and operand[0] == "NOT" and rng.random() < 0.5:
                joint = ""
            text += f" {joint}{written(operand, rng, own + 1)}"
    return f"({text})" if own < level else text
