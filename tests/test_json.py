"""JSON Lines, and JSON in the other layouts."""

import gzip
import json
import random

import pytest
from reading import (
    BATCH,
    ROWS,
    THREADS,
    error,
    messages,
    names,
    put,
    random_rows,
    seen,
    suggested,
    tally,
)

OBJECTS = [{"label": a, "text": b} for a, b in ROWS]
ABOUT = {"description": 'brackets ]} and "quotes\\', "sizes": [[1], []], "by": {"all": [{"a": 1}]}}


def as_lines(objects, **options):
    return "".join(json.dumps(each, **options) + "\n" for each in objects)


JSONL = as_lines(OBJECTS)
LAYOUTS = {
    "lines": as_lines,
    "compact": lambda objects: json.dumps(objects, separators=(",", ":"), ensure_ascii=False),
    "pretty": lambda objects: json.dumps(objects, indent=2) + "\n",
    "an item a line": lambda objects: "[\n" + ",\n".join(map(json.dumps, objects)) + "\n]\n",
    "two arrays": lambda objects: as_lines([objects[:1], objects[1:]]),
    "as jq prints": lambda objects: as_lines(objects, indent=2),
    "under a key": lambda objects: json.dumps({"data": objects, **ABOUT}),
    "under a key, pretty": lambda objects: json.dumps({**ABOUT, "data": objects}, indent="\t"),
}


def awkward_objects(seed, count):
    rng = random.Random(seed)
    pieces = (" ", "\n", "\r", "\t", '"', "\\", "\\\\", '\\"', "\\ud83d", "😀", "/", "},{", "]")
    for _, text in random_rows(seed, count, pieces):
        labels = rng.choice(["a", 'b"é', [], ["a", "c"], ["c"]])
        items = [("label", labels), ("text", text), ("x", {"text": [rng.random(), None, {}]})]
        rng.shuffle(items)
        yield dict(items)


MANY = list(awkward_objects(1, 4500))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_bytes_on_any_threads(tmp_path, layout):
    expected = tally([(each["label"], each["text"]) for each in MANY])
    for threads, end in zip(THREADS, ("\r", "\n", "\r\n")):
        path = put(tmp_path / "d.json", LAYOUTS[layout](MANY).replace("\n", end))
        assert path.stat().st_size > 3 * BATCH
        assert seen(path, "--threads", threads) == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_is_read_by_what_it_holds(tmp_path, layout):
    content = LAYOUTS[layout](OBJECTS).encode()
    key = ", under: data" if "key" in layout else ""
    summary = f"read json{'l' * (layout == 'lines')} (text: text, label: label{key}): 3 documents"
    assert summary in messages(put(tmp_path / "d.json", b"\xef\xbb\xbf\r\n " + content))
    assert summary in messages(put(tmp_path / "d.ndjson.gz", gzip.compress(content)))
    assert summary in messages("-", "--format", "jsonl", stdin=content)
    titled = "A title\n".encode("utf-16") + content.decode().encode("utf-16le")
    options = ("--format", "json", "--skip-lines", 1, "--encoding", "UTF-16")
    assert summary in messages("-", *options, stdin=titled)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_message_has_the_true_line(tmp_path, layout):
    objects = [*MANY[:3000], {"label": "a", "text": "xx", "bad": 123456789}, *MANY[3000:]]
    content = LAYOUTS[layout](objects).replace("123456789", "oops")
    line = content[: content.index("oops")].count("\n") + 1
    path = put(tmp_path / "d.json", content.replace("\n", "\r\n"))
    assert f"d.json, line {line}: not valid JSON near 'oops" in error(path)
    assert "4,500 documents" in messages(path, "--bad-rows", "skip")


@pytest.mark.parametrize("layout", ["compact", "pretty", "under a key", "under a key, pretty"])
def test_a_file_that_is_cut_short_is_an_error(tmp_path, layout):
    content = LAYOUTS[layout](OBJECTS).rstrip()
    last_key = content.rindex('"text"')
    after = content.index("}", last_key) + 1
    for size in (last_key + 3, content.index("},", content.index("label")) + 2, after, -1):
        path = put(tmp_path / "d.json", content[:size])
        assert "cut short" in error(path, "--bad-rows", "skip")


@pytest.mark.parametrize(
    "content, cause",
    [
        ('[@, {"label": "a", "text": "5" long"}, @, {"text": "7" x"}]', "lacks its backslash"),
        ('[@,\n{"label": "a", "text": "x\ny"}]', "line 2: a string does not end"),
        ('[@,\n{"label": "a", "text": "x", @]', "line 2: the brackets"),
        ("[@, @]]", "closes nothing"),
        ("[@, @}", "does not match"),
        ("[@, @], @", "follows the end of the array"),
        ('{"data": [@], @}', "has no key"),
        ('{"data": [null, @]}', "'data' has other values"),
        ('{"train": [@], "n": 1, "test" : [@]}', "'train' and 'test' both hold"),
        ('{"classes": [{"n": 1}], "data": [@]}', "'classes' and 'data' both hold"),
        (f'{{"train": [{"@," * 9000}@], "test": [@]}}', "'train' and 'test' both hold"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_that_could_lose_objects_are_not_skipped(tmp_path, content, cause):
    path = put(tmp_path / "d.json", content.replace("@", json.dumps(OBJECTS[0])))
    assert cause in error(path, "--bad-rows", "skip")


def test_an_item_that_is_no_object_is_a_bad_row(tmp_path):
    path = put(
        tmp_path / "d.json", json.dumps([*OBJECTS, None, "x", 1.5, [{}], *OBJECTS], indent=1)
    )
    assert "line 14: this is not a JSON object" in error(path)
    assert seen(path, "--bad-rows", "skip") == tally(ROWS * 2)
    assert "4 " in messages(path, "--bad-rows", "skip").partition("(first")[0]


@pytest.mark.parametrize("name, indent", [("d.json", None), ("d.json", 2), ("d.jsonl", None)])
@pytest.mark.parametrize(
    "value, shape",
    [
        ({"label": {"0": "a", "1": "b"}, "text": {"0": "xx", "1": "yy"}}, 'orient="columns"'),
        (dict(enumerate(OBJECTS)), 'orient="index"'),
        ({"columns": ["label", "text"], "index": [0, 1, 2], "data": ROWS}, 'orient="split"'),
        ({"label": ["a", "b"], "text": ["xx", "yy"]}, "one object of lists"),
        (ROWS, "an array of arrays"),
        (["xx", "yy"], "an array of strings"),
        ({"status": "ok", "result": {"items": OBJECTS}}, "at 'result.items'"),
    ],
)
def test_other_shapes_are_named(tmp_path, value, shape, name, indent):
    message = error(put(tmp_path / name, json.dumps(value, indent=indent)))
    assert shape in message and ('orient="records"' in message or "jq -c" in message)


def test_an_object_with_a_text_is_a_document_whatever_else_it_holds(tmp_path):
    tokens = {"tokens": [{"text": "p", "label": "q"}, {"text": "r", "label": "s"}]}
    files = [
        put(tmp_path / f"{i}.json", json.dumps({**tokens, **each}, indent=i or None))
        for i, each in enumerate(OBJECTS)
    ]
    assert seen(*files) == tally(ROWS)
    padding = {"padding": " " * 3 * BATCH}
    lines = as_lines({**tokens, **padding, **each} for each in OBJECTS)
    assert seen(put(tmp_path / "d.json", lines)) == tally(ROWS)


@pytest.mark.parametrize(
    "first", ['["label", "text"]', '{"tokens": [{"a": 1},', '{"label": "a", "text": "cut', "# x"]
)
def test_json_lines_may_start_with_a_bad_line(tmp_path, first):
    path = put(tmp_path / "d.json", f"{first}\n{JSONL}")
    assert "d.json, line 1: " in error(path)
    assert seen(path, "--bad-rows", "skip") == tally(ROWS)


@pytest.mark.parametrize(
    "bad, cause",
    [
        ('{"label": "z", "text": "x', "does not end on this line"),
        ('{"label": "z", "text": {"a": "x"}', "holds an object"),
        ('{"label": "z", "more": {"a": "x"}', "does not end on this line"),
        ('{"label": "z", "text": "x",}', "near '}': a comma"),
        ('{"label": "z", "more": "a": 1}', "near ': 1}'"),
        ('{"label": "z", "more": [1, 2}}', "near '}}'"),
        ("{'label': 'z'}", "json.dumps"),
        ('{"label": "z", "more": None}', "near 'None}'"),
        ('{"label": "z", "more": [01]}', "near '01]}'"),
        ('{"label": "z", "more": 1.e3}', "near '1.e3}'"),
        ('{"label": "z", "more": "C:\\data"}', "backslash"),
        ('{"label": "z", "more": "\\ud83d\\u12"}', "backslash"),
        ('{"label": "z", "text": "a\tb"}', "control character"),
        ('{"label": "z", "text": "x"} {}', "two objects"),
        ('{"label": "z", "text": "x"} 1', "JSON object"),
        ('{"label": "z", "LABEL": "y"}', "occurs twice"),
        ("17", "JSON object"),
    ],
)
def test_a_malformed_line_is_a_bad_row(tmp_path, bad, cause):
    path = put(tmp_path / "d.jsonl", f"{JSONL}{bad}\n{JSONL}")
    message = error(path)
    assert "d.jsonl, line 4: " in message and cause in message
    assert seen(path, "--bad-rows", "skip") == tally(ROWS * 2)


def test_labels_of_every_type(tmp_path):
    labels = ['"a"', "1", "1.0", '"1"', "true", '["a", 1, false, "a"]', "[]", "null", '""', "NaN"]
    lines = [f'{{"labels": {label}, "text": "xx"}}\n' for label in labels]
    path = put(tmp_path / "d.jsonl", "".join(lines) + '{"text": "xx"}')
    assert seen(path)[:2] == (7, {"a": 2, "1": 4, "true": 1, "false": 1})
    assert "skipped 4 rows without a label" in messages(path)


def test_a_label_object_may_gain_members_after_the_first_lines(tmp_path):
    early = [{"text": "xx", "cats": {"a": 1, "b": 0}}] * 2000
    late = [{"text": "yy", "cats": {"c": 1.0, "d": 0}}, {"text": "zz", "cats": {}}, {"text": "qq"}]
    path = put(tmp_path / "d.jsonl", as_lines(early + late))
    assert seen(path, "--label", "cats") == tally([("a", "xx")] * 2000 + [("c", "yy"), ([], "zz")])


def test_numbers_keep_their_spelling(tmp_path):
    numbers = [str(10**30 + 1), "-0", "1E+400", "0.1234567890123456789", "-Infinity", "2.50"]
    lines = [f'{{"id": {n} , "label": {i % 2}, "text": "xx"}}\n' for i, n in enumerate(numbers)]
    found = names(tmp_path, put(tmp_path / "d.jsonl", "".join(lines)))
    assert [row[0] for row in found] == [*numbers[:-1], "2.5"]


def test_nested_keys_and_lists(tmp_path):
    objects = [
        {"m": {"tag": "a", "in": ["x", "y"]}, "other": [{"words": 1}, [2]], "words": ["xx", "yy"]},
        {"Words ": "zz", "m": {"in": "y", "deep": {"tag": "c"}, "tag": "b"}},
        {"words": "qq", "m": {"in": ["x"], "tag": "b"}},
    ]
    path = put(tmp_path / "d.jsonl", as_lines(objects).replace("tag", "t\\u0061g", 1))
    options = ("--text", "WORDS", "--label", "m.tag", "--where", "m.in=y")
    assert seen(path, *options) == tally([("a", "xx yy"), ("b", "zz")])


def test_an_object_without_a_text_is_an_empty_document(tmp_path):
    path = put(tmp_path / "d.jsonl", JSONL + '{"label": "b", "text": null}\n{"label": "b"}\n')
    assert seen(path) == tally(ROWS + [("b", "")] * 2)
    assert "missing from 1 object" in messages(path)


def test_half_an_emoji_does_not_swallow_the_next_letter(tmp_path):
    line = r'{"label": "c", "text": "\ud83dxx \ud83d\ude00 \ude00y \ud83d\u0041\ud83d"}'
    path = put(tmp_path / "d.jsonl", JSONL + line)
    assert seen(path) == tally([*ROWS, ("c", "\ufffdxx 😀 \ufffdy \ufffdA\ufffd")])


def test_an_invalid_byte_acts_as_a_space(tmp_path):
    content = json.dumps(
        [*OBJECTS, {"label": "é", "text": "p#q\nré#"}], indent=1, ensure_ascii=False
    )
    path = put(tmp_path / "d.json", content.encode().replace(b"#", b"\xe9"))
    assert seen(path) == tally([*ROWS, ("é", "p q ré")])
    assert "2 bytes" in messages(path) and "line 16" in messages(path)


@pytest.mark.parametrize("layout", ["lines", "under a key"])
def test_unknown_keys_get_a_command_that_works(tmp_path, layout):
    content = LAYOUTS[layout]([{"queue": a, "said": b} for a, b in ROWS * 3])
    assert seen(*suggested(put(tmp_path / "d.json", content))) == tally(ROWS * 3)


def test_label_studio_is_told_which_export_to_use(tmp_path):
    tasks = [
        {"id": 1, "annotations": [{"result": [{"value": {"choices": [a]}}]}], "data": {"text": b}}
        for a, b in ROWS
    ]
    assert "JSON-MIN" in error(put(tmp_path / "d.json", json.dumps(tasks)))


def test_labels_that_prodigy_rejected_are_not_read_as_true(tmp_path):
    tasks = [{**each, "_task_hash": 1, "answer": "accept"} for each in OBJECTS]
    path = put(tmp_path / "d.jsonl", as_lines(tasks))
    assert seen(path) == tally(ROWS)
    put(path, as_lines([*tasks, {**tasks[0], "answer": "reject"}]))
    assert "--where answer=accept" in error(path)
    assert seen(path, "--where", "answer=accept") == tally(ROWS)
    choices = [{"text": b, "accept": [a], "_task_hash": 1, "answer": "accept"} for a, b in ROWS]
    options = error(put(path, as_lines(choices))).partition("give ")[2].split()
    assert seen(path, *options) == tally(ROWS)


def test_a_list_of_classes_beside_the_array_is_no_label(tmp_path):
    rows = [{"label": label, "text": text} for label, text in ROWS]
    whole = {"description": "three rows", "labels": ["a", "b"], "data": rows}
    assert seen(put(tmp_path / "d.json", json.dumps(whole))) == tally(ROWS)
