"""Reads and writes count files by the layout in src/corpus/count_file.c, without the library."""

import io
from collections import Counter
from dataclasses import dataclass, field

import xxhash

MAGIC = b"\x89TSCOUNT"


@dataclass
class Settings:
    vectors: int = 0
    tokenizer: int = 0
    strip: int = 0
    min_length: int = 1
    ngrams: int = 1
    stem: str = ""
    stopwords: list = field(default_factory=list)
    tokenizer_version: int = 2
    stemmer_version: int = 0
    unicode_version: str = "15.0.0"
    language: str = ""

    def has_language(self):
        return self.tokenizer == 0 and self.tokenizer_version > 1


def read_settings(number, text, texts):
    s = Settings(*[number() for _ in range(5)], text(), texts(), number(), number(), text())
    s.language = text() if s.has_language() else ""
    return s


@dataclass
class Counts:
    documents: int
    terms: dict  # term: (documents, tokens)
    classes: dict  # name: (documents, {term: (documents, tokens)})
    settings: Settings = field(default_factory=Settings, compare=False)
    spellings: dict = field(default_factory=dict, compare=False)  # (term, spelling): tokens


def tally(documents):
    """`documents` are pairs of a list of labels and a list of terms."""
    sums = {None: [0, Counter(), Counter()]}
    for labels, terms in documents:
        for name in {None, *labels}:
            entry = sums.setdefault(name, [0, Counter(), Counter()])
            entry[0] += 1
            entry[1].update(set(terms))
            entry[2].update(terms)
    classes = {
        name: (size, {term: (present[term], tokens[term]) for term in present})
        for name, (size, present, tokens) in sums.items()
    }
    return Counts(*classes.pop(None), classes)


def number(value):
    out = bytearray()
    while value >= 128:
        out.append(value & 127 | 128)
        value >>= 7
    return bytes([*out, value])


def text(value):
    return number(len(value.encode())) + value.encode()


def texts(values):
    return number(len(values)) + b"".join(map(text, sorted(values)))


def seal(body):
    return body + xxhash.xxh3_64_intdigest(body).to_bytes(8, "little")


def encode(counts, version=2):
    s = counts.settings
    places = {term: place for place, term in enumerate(sorted(counts.terms))}
    out = [MAGIC, version.to_bytes(4, "little")]
    out += map(number, [s.vectors, s.tokenizer, s.strip, s.min_length, s.ngrams])
    out += [text(s.stem), texts(s.stopwords), number(s.tokenizer_version)]
    out += [number(s.stemmer_version), text(s.unicode_version)]
    out += [text(s.language)] if s.has_language() else []
    out += [number(counts.documents), texts(places)]
    out += [number(value) for term in places for value in counts.terms[term]]
    out.append(texts(counts.classes))
    for _, (size, own) in sorted(counts.classes.items()):
        out += [number(size), number(len(own))]
        previous = -1
        for term in sorted(own):
            out += map(number, [places[term] - previous - 1, *own[term]])
            previous = places[term]
    if version > 1:
        out.append(number(len(counts.spellings)))
        previous = 0
        for (term, spelling), tokens in sorted(counts.spellings.items()):
            out += [number(places[term] - previous), text(spelling), number(tokens)]
            previous = places[term]
    return seal(b"".join(out))


def decode(content):
    version = int.from_bytes(content[8:12], "little")
    assert content == seal(content[:-8]) and content[:8] == MAGIC and version in (1, 2)
    read = io.BytesIO(content[12:-8]).read

    def number():
        value = shift = 0
        while (byte := read(1)[0]) >= 128:
            value |= (byte & 127) << shift
            shift += 7
        return value | byte << shift

    def text():
        return read(number()).decode()

    def texts():
        return [text() for _ in range(number())]

    settings = read_settings(number, text, texts)
    documents, terms = number(), texts()
    counts = Counts(documents, {term: (number(), number()) for term in terms}, {}, settings)
    for name in texts():
        size, own, place = number(), {}, -1
        for _ in range(number()):
            place += number() + 1
            own[terms[place]] = (number(), number())
        counts.classes[name] = (size, own)
    place = 0
    for _ in range(number() if version > 1 else 0):
        place += number()
        spelling = text()
        counts.spellings[terms[place], spelling] = number()
    assert not read()
    return counts


def write(path, counts):
    path.write_bytes(encode(counts))
    return path


def read(path):
    return decode(path.read_bytes())
