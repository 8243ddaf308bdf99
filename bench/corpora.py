"""Makes the benchmarks' inputs from the public corpora, once, in the build folder."""

import csv
import gzip
import html
import io
import json
import lzma
import os
import random
import re
import shutil
import string
import sys
import tarfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

from bench.measure import BUILD, ROOT

Rows = list[tuple[str, str]]
LabelledRows = list[tuple[list[str], str]]


@dataclass(frozen=True)
class Split:
    train: Path
    test: Path


def public(name: str) -> Path:
    path = Path(os.environ.get("TERMSIFT_DATA", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        sys.exit(f"{path} is missing; docs/development.md says where it is published")
    return path


def made(name: str, write: Callable[[Path], object]) -> Path:
    path = BUILD / "bench-data" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name("unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        write(unfinished)
        unfinished.rename(path)
    return path


@cache
def newsgroups(part: str = "") -> Rows:
    """Of the part `train` or `test`, or of both."""
    rows = []
    with tarfile.open(public("20news-bydate.tar.gz")) as archive:
        for member in archive:
            if f"bydate-{part}" in member.name and (file := archive.extractfile(member)):
                rows.append((member.name.split("/")[-2], file.read().decode("latin-1")))
    return rows


def write_csv(path: Path, rows: Rows) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("label", "text"), *rows])


def newsgroups_csv(times: int = 5) -> Path:
    return made(f"news{times}.csv", lambda path: write_csv(path, newsgroups() * times))


def newsgroups_part(part: str) -> Path:
    return made(f"news-{part}.csv", lambda path: write_csv(path, newsgroups(part)))


def newsgroups_split() -> Split:
    return Split(newsgroups_part("train"), newsgroups_part("test"))


def newsgroups_fasttext(part: str = "train") -> Path:
    """fastText only splits at white space, and learns in the file's order."""

    def write(path: Path) -> None:
        lines = [
            " ".join([f"__label__{label}", *re.findall(r"\w+", text.lower())]) + "\n"
            for label, text in newsgroups(part)
        ]
        random.Random(0).shuffle(lines)
        path.write_text("".join(lines), encoding="utf-8")

    return made(f"news-{part}.txt", write)


def modapte() -> Split:
    return Split(public("modapte90-train.jsonl.gz"), public("modapte90-test.jsonl.gz"))


def jsonl_rows(path: Path) -> LabelledRows:
    stories = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    return [(story["labels"], story["text"]) for story in stories]


def sms() -> Rows:
    lines = public("SMSSpamCollection").read_text(encoding="utf-8").strip().split("\n")
    return [(label, text) for label, _, text in (line.partition("\t") for line in lines)]


def intents(name: str) -> Rows:
    """Of a part of banking77 or CLINC150, such as `banking77-test`."""
    lines = gzip.decompress(public(f"{name}.jsonl.gz").read_bytes()).splitlines()
    return [(query["label"], query["text"]) for query in map(json.loads, lines)]


def polarity() -> Rows:
    return [
        (side, line.decode("cp1252").strip())
        for side in ("pos", "neg")
        for line in public(f"rt-polarity.{side}").read_bytes().splitlines()
    ]


def waimai() -> Rows:
    with public("waimai_10k.csv").open(newline="", encoding="utf-8") as file:
        return [(row["label"], row["review"]) for row in csv.DictReader(file)]


def as_csv(name: str, rows: Rows) -> Path:
    return made(f"{name}.csv", lambda path: write_csv(path, rows))


def intents_split(name: str) -> Split:
    return Split(*(as_csv(part, intents(part)) for part in (f"{name}-train", f"{name}-test")))


def quarter_split(name: str, rows: Rows) -> Split:
    """Every fourth document is a test document."""
    train = [row for number, row in enumerate(rows) if number % 4 != 3]
    return Split(as_csv(f"{name}-train", train), as_csv(f"{name}-test", rows[3::4]))


def with_typos(rows: Rows) -> Rows:
    """In a fifth of the words of three letters or more, an inner letter is mistyped."""
    draws = random.Random(0)

    def mistyped(found: re.Match[str]) -> str:
        word = found[0]
        if draws.random() >= 0.2:
            return word
        at = draws.randrange(1, len(word) - 1)
        letter, following = word[at], word[at + 1]
        wrong = draws.choice(string.ascii_lowercase)
        dropped, doubled, swapped = following, 2 * letter + following, following + letter
        typo = draws.choice([dropped, doubled, swapped, wrong + following])
        return word[:at] + typo + word[at + 2 :]

    return [(label, re.sub("[A-Za-z]{3,}", mistyped, text)) for label, text in rows]


def cut(rows: Rows, documents: int, every: int = 1) -> Rows:
    """Cuts every class, or every second and so on, to a seeded sample of its documents."""
    draws = random.Random(0)
    classes: dict[str, Rows] = {}
    for row in rows:
        classes.setdefault(row[0], []).append(row)
    return [
        row
        for number, name in enumerate(classes)
        for row in (classes[name] if number % every else draws.sample(classes[name], documents))
    ]


def cooking() -> Split:
    """As in fastText's tutorial, the last 3,000 questions are the test part."""
    lines = public("cooking.stackexchange.txt").read_bytes().splitlines(keepends=True)
    return Split(
        made("cooking-train.txt", lambda path: path.write_bytes(b"".join(lines[:-3000]))),
        made("cooking-test.txt", lambda path: path.write_bytes(b"".join(lines[-3000:]))),
    )


def shuffled_csv() -> Path:
    def write(path: Path) -> None:
        rows = newsgroups() * 5
        random.Random(0).shuffle(rows)
        write_csv(path, rows)

    return made("news5-shuffled.csv", write)


def newsgroups_jsonl() -> Path:
    def write(path: Path) -> None:
        lines = (json.dumps({"label": label, "text": text}) for label, text in newsgroups())
        path.write_text("".join(line + "\n" for line in lines) * 5)

    return made("news5.jsonl", write)


def newsgroups_gzip() -> Path:
    plain = newsgroups_csv()
    return made("news5.csv.gz", lambda path: path.write_bytes(gzip.compress(plain.read_bytes(), 6)))


def newsgroups_folder() -> Path:
    def write(path: Path) -> None:
        for number, (label, text) in enumerate(newsgroups() * 5):
            (path / label).mkdir(parents=True, exist_ok=True)
            (path / label / str(number)).write_bytes(text.encode())

    return made("news5", write)


def fuel_csv() -> Path:
    """The study's topic `fuel`: its stories, and those that were given no topic."""

    def write(path: Path) -> None:
        rows = []
        with tarfile.open(public("reuters21578.tar.gz")) as archive:
            files = [archive.extractfile(m) for m in archive if m.name.endswith(".sgm")]
            text = "".join(file.read().decode("latin-1") for file in files if file)
        for story in text.split("</REUTERS>"):
            body = re.search("<BODY>(.*)</BODY>", story, re.DOTALL)
            has_no_topic = 'TOPICS="YES"' in story and "<TOPICS></TOPICS>" in story
            if body and (has_no_topic or "<D>fuel</D>" in story):
                rows.append(("rest" if has_no_topic else "fuel", html.unescape(body[1])))
        write_csv(path, rows)

    return made("fuel.csv", write)


def chinese_csv() -> Path:
    def write(path: Path) -> None:
        header, rows = public("waimai_10k.csv").read_bytes().split(b"\n", 1)
        path.write_bytes(header + b"\n" + (rows.rstrip(b"\n") + b"\n") * 200)

    return made("waimai200.csv", write)


def respelt_csv(name: str, letters: str, replacements: str) -> Path:
    """20 Newsgroups in other letters, as often as makes about 180 MB."""

    def write(path: Path) -> None:
        table = str.maketrans(letters + letters.upper(), replacements + replacements.upper())
        rows = [(label, text.translate(table)) for label, text in newsgroups()]
        write_csv(path, rows * round(180e6 / sum(len(text.encode()) for _, text in rows)))

    return made(name, write)


def accented_csv() -> Path:
    """About a sixth of the letters have an accent, as in Czech; in French it is a thirtieth."""
    return respelt_csv("accented.csv", "acuy", "áčůý")


def cyrillic_csv() -> Path:
    russian = "".join(map(chr, range(0x430, 0x430 + 26)))
    return respelt_csv("cyrillic.csv", "abcdefghijklmnopqrstuvwxyz", russian)


def growing_csv(part: str, times: int) -> Path:
    """Each copy gives its own ending to the words of one post, so the vocabulary keeps growing."""

    def write(path: Path) -> None:
        word = re.compile(r"[A-Za-z0-9]+")
        rows = newsgroups(part)
        posts = Counter(w for _, text in rows for w in set(word.findall(text.lower())))
        gap = "\ue000"

        def with_gaps(text: str) -> str:
            return word.sub(lambda w: w[0] + gap * (posts[w[0].lower()] == 1), text)

        copy = io.StringIO(newline="")
        csv.writer(copy).writerows((label, with_gaps(text)) for label, text in rows)
        with path.open("w", newline="", encoding="utf-8") as file:
            file.write("label,text\n")
            for number in range(times):
                file.write(copy.getvalue().replace(gap, f"x{number}"))

    return made(f"growing-{part}{times}.csv", write)


def short_texts_csv(documents: int) -> Path:
    """Runs of 8 to 24 words from random places of the posts. Those that overlap are near-copies."""

    def write(path: Path) -> None:
        rng = random.Random(0)
        posts = [(label, text.partition("\n\n")[2].split()) for label, text in newsgroups()]
        rows = []
        for label, words in rng.choices(posts, [len(words) for _, words in posts], k=documents):
            start = rng.randrange(len(words))
            rows.append((label, " ".join(words[start : start + rng.randint(8, 24)])))
        write_csv(path, rows)

    return made(f"short{documents}.csv", write)


def zipfian_jsonl(classes: int) -> Path:
    """Five synthetic documents for each class, with one to three labels and 12 words. Every class
    occurs. The sizes of classes and words follow Zipf's law, and each class has eight topic words.
    """

    def write(path: Path) -> None:
        rng = random.Random(0)
        sums = list(accumulate(1 / (rank + 10) for rank in range(2 * classes)))
        words = [f"w{rank}" for rank in range(len(sums))]
        ids, class_sums = range(classes), sums[:classes]
        topics = [rng.choices(words, k=8) for _ in ids]
        with path.open("w") as file:
            for number in range(5 * classes):
                own = rng.choices(ids, cum_weights=class_sums, k=rng.randint(1, 3))
                own[0] = own[0] if number % 5 else number // 5
                text = [rng.choice(topics[rng.choice(own)]) for _ in range(5)]
                text += rng.choices(words, cum_weights=sums, k=7)
                row = {"labels": [f"c{c}" for c in sorted(set(own))], "text": " ".join(text)}
                print(json.dumps(row), file=file)

    return made(f"zipfian{classes}.jsonl", write)


def taxonomy(name: str) -> Split:
    """tib-bk or finna-100k, unpacked, so that no contestant's time includes xz."""

    def part(file: str) -> Path:
        packed = public(f"{file}.xz")
        return made(file, lambda path: path.write_bytes(lzma.decompress(packed.read_bytes())))

    return Split(part(f"{name}-train.jsonl"), part(f"{name}-test.jsonl"))


def many_classes_csv(classes: int) -> Path:
    """30,000 pieces of posts, of 120 characters. A class is a run of neighbouring pieces."""

    def write(path: Path) -> None:
        bodies = [text.partition("\n\n")[2] for _, text in newsgroups()]
        pieces = [body[at : at + 120] for body in bodies for at in (0, 120) if body[at:]][:30000]
        write_csv(path, [(f"c{i * classes // len(pieces)}", text) for i, text in enumerate(pieces)])

    return made(f"classes{classes}.csv", write)
