"""termsift.audit gives the command's rows, with texts in memory numbered from 0."""

from pathlib import Path

import pandas
import pytest

import termsift

DEMO = Path(__file__).parents[2] / "examples" / "support-messages.csv"


@pytest.fixture(scope="module")
def frame():
    frame = pandas.read_csv(DEMO)
    return pandas.concat([frame, frame[7:8]], ignore_index=True)


def pairs(result, kind):
    return [(row.document, row.other) for row in result if row.kind == kind]


def test_texts_frames_and_files_agree(frame, tmp_path):
    test = frame[["text"]][20:22]
    frame.to_csv(tmp_path / "d.csv", index=False)
    test.to_csv(tmp_path / "t.csv", index=False)
    of_files = termsift.audit(tmp_path / "d.csv", test=tmp_path / "t.csv")
    assert pairs(of_files, "leak") == [("1", "21"), ("2", "22")]
    for result in (
        termsift.audit(list(frame.text), list(frame.label), test=list(test.text)),
        termsift.audit(frame, test=test.assign(note="x")[["note", "text"]]),
    ):
        assert pairs(result, "duplicate") == [(600, 7)]
        assert pairs(result, "leak") == [(0, 20), (1, 21)]
        assert [row.score for row in result] == [row.score for row in of_files]
        assert result.totals.leak == 2 and result.summary == of_files.summary
    mixed = termsift.audit(frame, test=tmp_path / "t.csv")
    assert pairs(mixed, "leak") == [("1", 20), ("2", 21)]
    assert pairs(termsift.audit(tmp_path / "d.csv", test=test.text), "leak")[0] == (0, "21")


def test_ids_name_the_documents_of_both_frames(frame):
    named = frame.assign(key=[f"k{i}" for i in frame.index])
    test = pandas.DataFrame({"key": ["new"], "text": [frame.text[3]]})
    assert pairs(termsift.audit(named, id="key", test=test), "leak") == [("new", "k3")]
    assert pairs(termsift.audit(named, id="key", test=test.text), "leak") == [(0, "k3")]
    with pytest.raises(termsift.UsageError, match="id= names a column"):
        termsift.audit(named.text, named.label, id="key")


def test_a_notebook_shows_the_page_with_the_same_numbers(frame):
    shown = termsift.audit(frame)._repr_html_()
    assert "<iframe" in shown and "&lt;bdi&gt;600&lt;/bdi&gt;" in shown
