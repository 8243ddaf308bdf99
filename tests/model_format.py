"""Reads the files of src/classify/model_file.c and scores documents, without the library."""

import io
from collections import Counter

import numpy as np
from count_format import read_settings, seal
from scipy.special import expit, softmax

MAGIC = b"\x89TSMODEL"
LINEAR, NEIGHBOURS, POLYNOMIAL, RBF = range(4)
TAGS = [b"LEAR", b"CLAS", b"FEAT", b"PRED"]


def signed(number):
    return -(number + 1) // 2 if number % 2 else number // 2


class Reader(io.BytesIO):
    def number(self):
        value = shift = 0
        while (byte := self.read(1)[0]) >= 128:
            value |= (byte & 127) << shift
            shift += 7
        return value | byte << shift

    def text(self):
        return self.read(self.number()).decode()

    def texts(self):
        return [self.text() for _ in range(self.number())]

    def floats(self, count):
        return np.frombuffer(self.read(4 * count), "<f4").astype(float)

    def optional(self, count):
        return self.floats(count) if self.number() else np.zeros(count)

    def packed(self):
        """A reader of the bytes of a packed run."""
        if not (count := self.number()):
            return Reader()
        lengths = [half for byte in self.read(self.number()) for half in (byte & 15, byte >> 4)]
        symbols, code = {}, 0
        for length in range(1, 13):
            for symbol in (s for s, own in enumerate(lengths) if own == length):
                symbols[f"{code:0{length}b}"] = symbol
                code += 1
            code *= 2
        out, bits = bytearray(), ""
        for bit in "".join(f"{byte:08b}"[::-1] for byte in self.read(self.number())):
            bits += bit
            if bits in symbols:
                out.append(symbols[bits])
                bits = ""
        assert len(out) >= count
        return Reader(out[:count])

    def terms(self):
        shares, endings = self.packed().read(), self.packed().read().split(b"\0")
        terms = [b""]
        for shared, ending in zip(shares, endings[:-1], strict=True):
            terms.append(terms[-1][:shared] + ending)
        return [term.decode() for term in terms[1:]]

    def factors(self, count):
        places, values = self.packed(), self.packed()
        distinct, factors = [], []
        for _ in range(count):
            if not (place := places.number()):
                distinct.extend(values.floats(1))
            factors.append(distinct[-max(place, 1)])
        return factors

    def rounded_table(self, rows, columns):
        counts, exponents, weights, gaps, values = (self.packed() for _ in range(5))
        table, exponent = np.zeros((rows, columns)), 0
        for row in table:
            count, column = counts.number(), -1
            exponent += signed(exponents.number()) if count else 0
            for byte in weights.read(count):
                gap, value = divmod(byte, 16)
                column += 1 + gap + (gaps.number() if gap == 15 else 0)
                value += values.number() if value == 15 else 0
                row[column] = signed(value + 1) * 2.0**exponent
        return table

    def table(self, rows, columns, version):
        self.is_rounded = version > 1 and self.number()
        if self.is_rounded:
            return self.rounded_table(rows, columns)
        cells, table = self.number(), np.zeros((rows, columns))
        for row in table:
            size, column = self.number(), -1
            cells -= size
            if size == columns:
                row[:] = self.floats(size)
                continue
            for _ in range(size // 2):
                column += self.number() + 1
                (row[column],) = self.floats(1)
        assert cells == 0
        return table


def sections_of(content):
    """The (tag, fields) pairs of a file of version 2."""
    r, sections = Reader(content[12:-8]), []
    while tag := r.read(4):
        sections.append((tag, r.read(int.from_bytes(r.read(8), "little"))))
    return sections


def file_of(sections):
    body = b"".join(tag + len(own).to_bytes(8, "little") + own for tag, own in sections)
    return seal(MAGIC + b"\2\0\0\0" + body)


class Pieces:
    def __init__(self, r, shortest):
        self.lengths, (self.unknown_rarity,) = range(shortest, r.number() + 1), r.floats(1)
        pieces, run, self.sizes = r.terms(), r.packed(), []
        while sum(self.sizes) < len(pieces):
            self.sizes.append(run.number() + 1)
        self.group_of = dict(zip(pieces, np.repeat(range(len(self.sizes)), self.sizes)))
        self.rarities = np.array(r.factors(len(self.sizes)))
        self.has_marks, self.is_folded, (self.unknown_factor,) = r.number(), r.number(), r.floats(1)

    def vector(self, word):
        """By group, and the share of its squared length that the known pieces have."""
        word, counts, lost = f" {word} ", np.zeros(len(self.sizes)), 0
        for piece in (word[i : i + n] for n in self.lengths for i in range(len(word) - n + 1)):
            if piece in self.group_of:
                counts[self.group_of[piece]] += 1
            else:
                lost += self.unknown_rarity**2
        kept = (counts * np.maximum(counts / self.sizes, 1) * self.rarities**2).sum()
        if not kept:
            return counts, 0
        whole = kept + lost
        return counts * self.rarities / np.sqrt(np.multiply(self.sizes, whole)), kept / whole


class Block:
    pieces = None

    def __init__(self, r, field):
        self.field = field
        self.settings = read_settings(r.number, r.text, r.texts)

    def read_terms(self, r):
        assert not r.texts(), "this reader knows no separate fields"
        if shortest := r.number():
            self.pieces = Pieces(r, shortest)
        self.weighting, self.terms = r.text(), r.terms()
        count = len(self.terms)
        self.factors = r.factors(count) if self.weighting[1] == "t" else [1] * count
        self.names = r.terms()
        return self

    def read_terms_of_version_1(self, r):
        self.weighting, self.terms, self.factors = r.text(), [], []
        for _ in range(r.number()):
            self.terms.append(r.text())
            self.factors.extend(r.floats(1) if self.weighting[1] == "t" else [1])
        return self

    def vector(self, fields):
        """Of fields that are lower-case words between spaces, for a block without a stemmer."""
        text = " ".join(fields[self.field - 1 : self.field] if self.field else fields)
        words = [word for word in text.split() if word not in self.settings.stopwords]
        if self.pieces:
            return self.vector_with_pieces(words)
        counts = Counter(
            " ".join(words[i : i + n])
            for n in range(1, self.settings.ngrams + 1)
            for i in range(len(words) - n + 1)
        )
        n = np.array([counts[term] for term in self.terms])
        frequencies = {
            "n": n,
            "l": 1 + np.log(np.maximum(n, 1)),
            "a": 0.5 + 0.5 * n / max(n.max(), 1),
            "b": 1,
        }
        x = (n > 0) * frequencies[self.weighting[0]] * np.array(self.factors)
        if self.weighting[2] == "c" and x.any():
            x = x / np.linalg.norm(x)
        return x.astype(np.float32).astype(float)

    def vector_with_pieces(self, words):
        """For ltc. Words and pairs have unit length apart, and a word lends its pieces."""
        p, ids = self.pieces, {term: i for i, term in enumerate(self.terms)}
        assert self.weighting == "ltc" and self.settings.ngrams == 2
        line = ["<start>", *words, "<end>"] if p.has_marks and words else words
        own, lent = np.zeros(len(ids)), np.zeros(len(p.sizes))
        for terms in (words, [" ".join(pair) for pair in zip(line, line[1:])]):
            part, borrowed, squares = np.zeros_like(own), np.zeros_like(lent), 0
            for term, count in Counter(terms).items():
                weight = 1 + np.log(count)
                weight *= self.factors[ids[term]] if term in ids else p.unknown_factor
                known = 0
                if " " not in term and not (term in ids and p.is_folded):
                    vector, known = p.vector(term)
                    borrowed += weight * vector
                if term in ids:
                    part[ids[term]], known = weight, 1
                squares += weight**2 * known
            own += 0.5 * part / (np.sqrt(squares) or 1)
            lent += 0.7 * borrowed / (np.sqrt(squares) or 1)
        return np.concatenate([lent, own])


class Model:
    def __init__(self, path):
        content = path.read_bytes()
        assert content == seal(content[:-8]) and content[:8] == MAGIC
        self.version = int.from_bytes(content[8:12], "little")
        self.gives_prior = False
        if self.version == 1:
            r = Reader(content[12:-8])
            first = Block(r, 0)
        else:
            sections = [(tag, own) for tag, own in sections_of(content) if tag[:1].isupper()]
            if sections[3][0] == b"ANSW":
                self.gives_prior = sections.pop(3)[1][0] == 2
            assert self.version == 2 and [tag for tag, _ in sections] == TAGS
            r = Reader(b"".join(own for _, own in sections))
        self.classifier = r.text()
        self.options = {r.text(): r.text() for _ in range(r.number())}
        self.read_classes(r)
        if self.version == 1:
            self.blocks = [first.read_terms_of_version_1(r)]
        else:
            self.blocks = [Block(r, 0).read_terms(r)]
        self.settings, self.weighting = self.blocks[0].settings, self.blocks[0].weighting
        self.terms = [term for block in self.blocks for term in block.terms]
        self.factors = [factor for block in self.blocks for factor in block.factors]
        self.read_predictor(r)
        assert not r.read()

    def read_classes(self, r):
        self.documents, self.classes = r.number(), r.texts()
        self.multi_label, self.calibrated = r.number(), r.number()
        self.knee, self.width = r.floats(2)
        rows = [(r.number(), *r.floats(3)) for _ in self.classes]
        self.sizes, self.slopes, self.offsets, self.thresholds = np.array(rows).T

    def read_predictor(self, r):
        self.by_pairs, self.kind = r.number(), r.number()
        classes = len(self.classes)
        units = outputs = classes * (classes - 1) // 2 if self.by_pairs else classes
        self.biases = r.floats(outputs)
        pieces = self.blocks[0].pieces
        features = len(self.terms) + (len(pieces.sizes) if pieces else 0)
        if self.kind == LINEAR:
            rates = r.optional(outputs) + r.optional(features)[:, None]
        else:
            self.order, (self.gamma, self.coef0), units = r.number(), r.floats(2), r.number()
            self.votes, rates = r.table(units, outputs, self.version), 0
        self.weights = r.table(features, units, self.version) + rates
        self.is_rounded = bool(r.is_rounded)

    def vector(self, text):
        """Of a text, or of a list of fields."""
        fields = [text] if isinstance(text, str) else text
        return np.concatenate([block.vector(fields) for block in self.blocks])

    def outputs(self, x):
        units = x @ self.weights
        if self.kind == LINEAR:
            return self.biases + units
        if self.kind == POLYNOMIAL:
            likeness = (self.gamma * units + self.coef0) ** self.order
        elif self.kind == RBF:
            likeness = np.exp(-self.gamma * ((x[:, None] - self.weights) ** 2).sum(0))
        else:
            nearest = [u for u in np.argsort(-units, kind="stable")[: self.order] if units[u] > 0]
            likeness = np.zeros(len(units))
            likeness[nearest] = units[nearest] / units[nearest].sum()
        return self.biases + likeness @ self.votes

    def scores(self, text):
        outputs = self.outputs(self.vector(text))
        if not self.by_pairs:
            return outputs
        duels = np.full((len(self.classes),) * 2, np.inf)
        high, low = np.tril_indices(len(self.classes), -1)
        duels[high, low], duels[low, high] = outputs, -outputs
        return duels.min(1)

    def probabilities(self, text):
        if self.gives_prior and not self.vector(text).any():
            return self.sizes / self.documents
        scores = self.scores(text)
        if self.width:
            scores = self.knee + self.width * np.arcsinh((scores - self.knee) / self.width)
        logits = self.slopes * scores + self.offsets
        return expit(logits) if self.multi_label else softmax(logits)
