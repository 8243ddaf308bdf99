"""match: what rules mean."""

import random
import re
from collections import Counter

import oracle_rules
import pytest
from support import DEMO, run, table, write_csv, write_jsonl

SCRIPTS = {
    "latin": "café CAFÉS cafe\u0301 Straße film films filmed work-site don't the a 3.5 naïve",
    "cyrillic": "кошка Кошки кошкой дом ДОМА и ёж северо-запад film",
    "devanagari": "किताब किताबें घर घरों और हिन्दी का film",
    "chinese": "阴天 天 今天 好吃 好 吃 的 天气好 ａｂ film",
}
GAPS = [" "] * 22 + [
    *[", ", "\n", "\r\n", "\t", "\xa0", " (", "—", ".", "?)", ". ", "! ", "?” ", ".')\n", "… "],
    *["। ", "؟ ", "۔\xa0", "。", "！ ", "？", "\n\n", "\r\n \t\r\n", "\r\r", "\u2029", "\n\xa0\n"],
]
STOPWORDS = ("the", "и", "का", "的")


def random_text(rng, vocabulary, gaps):
    """Some sentences are longer than the pieces in which the matcher takes a text."""
    parts = [rng.choice(vocabulary) + rng.choice(gaps) for _ in range(rng.randrange(22))]
    if rng.random() < 0.15:
        filler = ("x" * 60 + rng.choice([" ", "\n", "\r\n"])) * rng.randrange(15, 36)
        parts.insert(rng.randint(0, len(parts)), " " + filler)
    return "".join(parts)


def match(folder, rules, texts, *options):
    (folder / "r.rules").write_text(rules)
    data = write_jsonl(folder / "d.jsonl", [(None, text) for text in texts])
    return table("match", folder / "r.rules", data, *options)


@pytest.mark.parametrize(
    "script, settings",
    [
        *((script, {}) for script in SCRIPTS),
        ("latin", {"tokenizer": "letters"}),
        ("latin", {"tokenizer": "whitespace"}),
        ("chinese", {"tokenizer": "whitespace"}),
        ("latin", {"stopwords": STOPWORDS, "min_length": 2, "language": "english"}),
        ("cyrillic", {"stopwords": STOPWORDS, "language": "russian"}),
        ("chinese", {"stopwords": STOPWORDS, "min_length": 2}),
    ],
    ids=str,
)
def test_random_rules_equal_a_naive_evaluator(tmp_path, script, settings):
    rng = random.Random(f"{script}{settings}")
    reader = oracle_rules.Reader(**settings)
    vocabulary = SCRIPTS[script].split()
    rules = {}
    for name in (f"r{i}" for i in range(40)):
        depth = rng.randint(1, 3)
        rules[name] = oracle_rules.random_expression(rng, reader, vocabulary, list(rules), depth)
    texts = [
        random_text(rng, vocabulary, GAPS + [""] * 20 * (script == "chinese")) for _ in range(40)
    ]

    expected = []
    for number, text in enumerate(texts, 1):
        words, results = reader.words(text), {}
        for name, expression in rules.items():
            results[name] = oracle_rules.evaluate(expression, reader, words, results)
        held = sorted((n for n in rules if results[n][0]), key=lambda n: -results[n][0])
        for name in held or [""]:
            score, places = results.get(name, (0, ()))
            expected.append((str(number), name, score, places and words[min(places)[0]].text))

    options = ["--tokenizer", reader.tokenizer, "--min-length", reader.min_length]
    options += [f"--stopword={word}" for word in reader.stopwords]
    options += ["--stem", reader.language] if reader.language else []
    lines = [f"{name}: {oracle_rules.written(rule, rng)}\n" for name, rule in rules.items()]
    rows = match(tmp_path, "".join(lines), texts, *options)
    assert 200 < len(expected) < 1400
    assert [(r["document"], r["label"], r["probability"]) for r in rows] == [
        e[:3] for e in expected
    ]
    for row, (*_, first) in zip(rows, expected):
        shown = [word.text for word in reader.words(row["passage"].strip("…"))]
        assert any(first in word for word in shown) if first else not row["passage"]


@pytest.mark.parametrize(
    "rule, yes, no",
    [
        ("a /2 b", "b x a", "a x x b"),
        ("a /1 a", "a a", "a"),
        ("a /s b", "a 3.5 b", "a Mr. b"),
        ("a /p b", "a.\nb", "a\n \nb"),
        ("a /1 b /1 c", "c a b", "a b x c a"),
        ("a b AND c", "b c", "a b"),
        ("a OR b AND c", "a", "b"),
        ("ACCRUE(0.7 ACCRUE(0.5 a), 0.1 b) >= 0.35", "a", "b"),
        ('"trade sec!"', "Trade, secrets", "secret trade"),
        ("好吃", "很好吃", "很好，吃不完"),
        ('"好 吃"', "很好，吃不完", "吃好"),
        ("STEM(parse)", "parsing", "par"),
        ("STEM(=pars)", "parsing", "par"),
        ("24/7", "open 24-7", "24"),
    ],
)
def test_examples(tmp_path, rule, yes, no):
    assert [row["label"] for row in match(tmp_path, f"r: {rule}", [yes, no])] == ["r", ""]


@pytest.mark.parametrize(
    "filler", ["word ", "ﬁﬁ ẞ ", "a\xad", "ﬁ ẞ㎏ ﷺ ", "今天", "<b>x</b>\n", "--", "—"]
)
@pytest.mark.parametrize("times", [30, 9000])
def test_a_passage_has_the_match_wherever_it_is(tmp_path, filler, times):
    text = (
        f"{filler * times} Trade secrets, which we had hoped that none would disclose {filler * 40}"
    )
    (row,) = match(tmp_path, 'r: "trade secrets" /s disclos!', [text], "--strip", "html")
    assert re.fullmatch("….* Trade secrets, which .* disclose .*…", row["passage"])
    assert len(row["passage"]) < 200


def test_lines_of_a_class_are_joined_and_rows_can_be_cut(tmp_path):
    rules, texts = "a: ACCRUE(0.5 x)\nb: y\na: z\n", ["x y", "z y", "w"]
    rows = match(tmp_path, rules, texts, "--rule", "c: w AND NOT @a")
    assert [row["document"] + row["label"] for row in rows] == ["1b", "1a", "2a", "2b", "3c"]
    assert [row["label"] for row in match(tmp_path, rules, texts, "--top", 1)] == ["b", "a", ""]


def test_labels_give_each_rules_precision_and_recall(tmp_path):
    (rules := tmp_path / "r.rules").write_text("a: x\nb: y\nnever: z\n")
    rows = [(["a"], "x"), (["a", "b"], "x"), (["a"], "y"), (["a"], ""), ([], "x"), (None, "x y")]
    data = write_jsonl(tmp_path / "d.jsonl", rows)
    assert [list(row.values()) for row in table("match", rules, data, "--by-rule")] == [
        ["a", pytest.approx(2 / 3), 0.5, pytest.approx(4 / 7), 4, 3, 2],
        ["b", 0, 0, 0, 1, 1, 0],
        ["never", 0, 0, 0, 0, 0, 0],
    ]
    assert "a: precision 0.667, recall 0.500, F1 0.571" in run("match", rules, data).stderr
    assert "needs labels" in run("match", rules, "-", "--by-rule", stdin=b"x", status=1).stderr


def test_rules_overrule_a_model_and_see_the_words_that_it_drops(tmp_path):
    model, lines = tmp_path / "m", b"refund is not working\nplease refund my card\nsue you\n"
    run("train", DEMO, "-o", model, "--stopwords", "smart", "--stem", "english")
    (rules := tmp_path / "r.rules").write_text('bug: "not working" OR refunds\nlegal: sue\n')
    plain = table("predict", model, "-", "--top", 2, stdin=lines)
    assert "legal" in run("predict", model, "-", "--rules", rules, stdin=lines).stderr

    def answers(*options):
        rows = table("predict", model, "-", "--rules", rules, *options, stdin=lines)
        return [(row["label"], row["probability"], row["source"]) for row in rows]

    own = [(row["label"], row["probability"], "model") for row in plain]
    assert answers() == [("bug", 1, "rule"), own[2], ("legal", 1, "rule")]
    assert answers("--top", 2)[:4] == [("bug", 1, "rule"), own[0], *own[2:4]]
    assert [label for label, _, _ in answers("--abstain", 1)] == ["bug", "", "legal"]


def test_rules_add_to_a_model_of_several_labels(tmp_path):
    rows = [(["a"], "x"), (["b"], "y"), (["a", "b"], "x y"), (["c"], "z"), ([], "w")] * 10
    run("train", write_jsonl(tmp_path / "d.jsonl", rows), "-o", tmp_path / "m")
    rows = table("predict", tmp_path / "m", "-", "--rule", "c: q", stdin=b"x q\nw q\nz q\n")
    found = [row["document"] + row["label"] + row["source"] for row in rows]
    assert found == ["1crule", "1amodel", "2crule", "3crule"]


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobs")
    (rules := folder / "r.rules").write_text("a: refund /s card!\nbug: STEM(crash) OR error\n")
    run("train", DEMO, "-o", model := folder / "m")
    return {
        "match": ["match", rules],
        "predict": ["predict", model, "--rules", rules],
        "search": ["search", "my card", "-n", 50],
        "suggest": ["suggest", model, "-n", 50],
    }


@pytest.fixture(scope="module")
def long_csv(tmp_path_factory):
    rng, words = random.Random(0), re.findall(r"\w+\.?", DEMO.read_text())
    texts = [" ".join(rng.choices(words, k=60)) for _ in range(3000)] * 3
    rows = [("bug" * (i % 50 == 0), text) for i, text in enumerate(texts)]
    return write_csv(tmp_path_factory.mktemp("long") / "d.csv", rows)


@pytest.mark.parametrize("job", ["match", "predict", "search", "suggest"])
def test_threads_change_nothing(jobs, long_csv, job):
    results = [run(*jobs[job], long_csv, "--threads", threads) for threads in (1, 2, 7)]
    assert len({(done.stdout, done.stderr) for done in results}) == 1


@pytest.mark.parametrize("job", ["match", "search", "suggest"])
def test_a_long_stream_takes_little_memory(jobs, job):
    """The input is larger than the limit, and most of its words do not come twice."""
    words = [b"%0100x" % i for i in range(200000)]
    content = b"".join(b"refund my card " + b" ".join(words[i::5000]) + b"\n" for i in range(5000))
    rows = table(*jobs[job], "-", "--max-memory", "16M", "--threads", 2, stdin=content)
    assert len(rows) == (5000 if job == "match" else 50)
    assert job != "match" or Counter(row["label"] for row in rows) == {"a": 5000}
