"""`train`: its determinism, held-out figures, calibration, `auto`, and awkward corpora."""

import random
import re

import numpy as np
import pytest
from classifying import (
    CLASSIFIERS,
    MULTI_LABEL_CLASSIFIERS,
    by_class,
    label_sets,
    predict,
    topical_rows,
    train,
)
from reading import put
from support import run, table, write_csv, write_jsonl


def messages(data, options="", **settings):
    return run("train", data, "-o", data.parent / "model", *options.split(), **settings).stderr


def trials(data, options=""):
    return table("train", data, "-o", data.parent / "model", *options.split())


def terms_of(model):
    return {row["term"] for row in table("inspect", model, "--top", 10**6)["weights"]}


@pytest.fixture
def data(tmp_path):
    return write_jsonl(tmp_path / "d.jsonl", topical_rows(0, 120))


@pytest.mark.parametrize(
    "options, several",
    [
        *((name, False) for name in CLASSIFIERS),
        *((name, True) for name in ("svm", "nb", "knn", "auto")),
        ("auto", False),
        ("svm --weighting bns --ngrams 2", False),
        ("svm -k 20 --method info-gain", False),
        ("svm -k 20", False),
        ("svm -k 20", True),
    ],
)
def test_the_same_bytes_whatever_the_threads_kernels_and_order(tmp_path, options, several):
    rows = topical_rows(1, 60 if options == "auto" else 270, "abcdefghij", several=several)
    # Copies: exact, under another label, and with the words in another order.
    rows += [rows[0], (rows[1][0], rows[2][1])]
    rows += [(label, " ".join(text.split()[::-1])) for label, text in rows[:10]]
    models = set()
    for threads, env in [(1, None), (2, {"TERMSIFT_SIMD": "scalar"}), (7, None)]:
        data = write_jsonl(tmp_path / "d.jsonl", rows)
        models.add(train(data, f"--classifier {options} --threads {threads}", env=env).read_bytes())
        random.Random(threads).shuffle(rows)
    assert len(models) == 1


@pytest.mark.parametrize("options", ["", "--char-ngrams 2-4", "--separate-fields"])
def test_the_same_bytes_in_any_order_of_rows_that_differ_only_between_their_words(
    tmp_path, options
):
    rows = [
        f"{label},{' '.join(words[:cut])}{sign},{' '.join(words[cut:])}\n"
        for label, words in ((label, text.split()) for label, text in topical_rows(1, 60))
        for cut, sign in [(1, ""), (1, "!"), (2, ""), (2, "?!")]
    ]
    data, models = tmp_path / "d.csv", set()
    for order in (rows, rows[::-1]):
        data.write_text("label,title,body\n" + "".join(order))
        models.add(train(data, f"--text title,body {options}").read_bytes())
    assert len(models) == 1


def test_the_same_bytes_from_many_batches(tmp_path):
    data = write_jsonl(tmp_path / "d.jsonl", topical_rows(1, 5000))
    assert len({train(data, f"--threads {n}").read_bytes() for n in (1, 2, 7)}) == 1


@pytest.fixture(scope="module")
def wordy(tmp_path_factory):
    """Enough words that threads share each step, and a vocabulary that outgrows a small one."""
    rng = random.Random(0)
    words = [f"w{i:x}" for i in range(6000)]
    rows = [(a, " ".join([b, *rng.choices(words, k=100)])) for a, b in topical_rows(1, 1500)]
    return write_jsonl(tmp_path_factory.mktemp("wordy") / "d.jsonl", rows)


@pytest.mark.parametrize("options", ["-k 20", "--char-ngrams 4 --max-size 20K --no-calibration"])
def test_the_same_bytes_from_many_words(wordy, options):
    models, answers = set(), set()
    for threads in (1, 40):
        model = train(wordy, f"{options} --threads {threads}")
        models.add(model.read_bytes())
        answers.add(run("predict", model, wordy, "--explain", "--threads", threads).stdout)
    assert len(models) == len(answers) == 1


def test_the_seed_changes_the_folds(data):
    first, second = (by_class(train(data, f"--seed {n}"), data, "probability") for n in (1, 2))
    assert (first != second).any()


@pytest.mark.parametrize(
    "options", ["-k 50 --method info-gain", "-k 50", "--weighting bns", "--classifier nbsvm"]
)
def test_nothing_leaks_into_the_held_out_folds(tmp_path, options):
    rng = random.Random(0)
    rows = [
        ("ab"[i % 2], " ".join(f"w{rng.randrange(10000)}" for _ in range(150))) for i in range(200)
    ]
    data = write_csv(tmp_path / "d.csv", rows)
    (held_out,) = trials(data, options)
    assert 0.35 < held_out["accuracy"] < 0.62


@pytest.mark.parametrize("method", ["", "--method info-gain", "--method chi2 --combine max"])
def test_k_limits_the_terms_in_all(data, method):
    model = train(data, f"-k 9 {method}")
    assert table("inspect", model)["terms"] == 9
    assert {term[0] for term in terms_of(model)} >= set("abc")


def test_k_keeps_the_terms_that_select_shares(data):
    listed = table("select", data, "--shared", "-k", 9, "--method", "chi2")
    assert terms_of(train(data, "-k 9 --method chi2 --classifier nb")) == {
        r["term"] for r in listed
    }


def test_rare_and_common_terms_can_be_dropped(tmp_path):
    rows = [("a", "the xx one"), ("a", "the xx"), ("b", "the yy"), ("b", "the yy two")]
    model = train(write_csv(tmp_path / "d.csv", rows), "--min-df 2 --max-df 3")
    assert table("inspect", model)["terms"] == 2 and terms_of(model) == {"xx", "yy"}


@pytest.mark.parametrize(
    "name, content, options, cause",
    [
        ("d.csv", b"label,text\na,xx\na,yy\n", "", "two classes"),
        ("d.csv", b"label,text\n", "", "no documents"),
        ("d.csv", b"label,text\na,\nb,\n", "", "term"),
        ("d.csv", b"label,text\na,1 2\nb,3 4\n", "--min-length 2", "--min-length"),
        ("d.csv", b"label,text\na,xx\nb,yy\n", "--min-df 2", "--min-df"),
        ("d.csv", b"label,text\na,xx\n\xe8,yy\n", "", "d.csv, line 3.*--encoding"),
        ("d.ft", b"hello world\n", "", "label"),
        ("d.ft", b"__label__a __label__b xx\n__label__a yy\n", "--multiclass ovo", "one label"),
        ("d.ft", b"__label__a __label__b xx\n__label__a yy\n", "--multiclass joint", "one label"),
        ("d.svm", b"1 1:-1\n2 2:1\n", "--classifier nb", "negative"),
    ],
)
def test_unsuitable_data(tmp_path, name, content, options, cause):
    assert re.search(cause, messages(put(tmp_path / name, content), options, status=1))
    assert not (tmp_path / "model").exists()


def test_a_count_file_is_refused(data):
    run("count", data, "-o", data.parent / "d.counts")
    assert "count file" in messages(data.parent / "d.counts", status=1)


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--classifier forest", "svm, logistic"),
        ("--weighting tfidf", "bns"),
        ("--classifier bernoulli-nb --weighting ltc", "bnn"),
        ("--classifier nb --multiclass joint", "--classifier svm"),
        ("--method chi2", "-k"),
        ("-k 5 --method nonsense", "nonsense"),
        ("--against a", "--against needs --class"),
        *(
            (options, options.split()[0])
            for options in (
                *("--cost 0", "--cost nan", "--cost inf", "--balance 2", "--tolerance 0"),
                *("--alpha 0", "--lambda 1", "--neighbours 0", "--epochs 0", "--degree 0"),
                *("--gamma -1", "--folds 1", "--kernel sigmoid", "-k 0"),
            )
        ),
    ],
)
def test_bad_options_are_refused_before_reading(data, options, cause):
    message = messages(data, options, status=2)
    assert cause in message and "read jsonl" not in message


@pytest.mark.parametrize(
    "options",
    [
        "--neighbours 3",
        "--cost 2 --classifier nb",
        "--degree 3 --classifier kernel-svm",
        "--class a",  # without --against
    ],
)
def test_an_idle_option_gets_a_warning(data, options):
    assert f"{options.split()[0]} has no effect" in messages(data, options)


@pytest.mark.parametrize("classifier", [*CLASSIFIERS, "auto"])
def test_two_documents_are_enough(tmp_path, classifier):
    data = write_csv(tmp_path / "d.csv", [("a", "1 2"), ("b", "3 4")])
    cost = "--cost 100" if "l1" in classifier else ""
    assert "too few documents" in messages(data, f"--classifier {classifier} {cost}")
    assert [row["label"] for row in predict(tmp_path / "model", data)] == ["a", "b"]


AWKWARD = {
    "empty.jsonl": '{"label":"a","text":""}\n{"label":"b","text":""}\n' * 8
    + '{"label":"c","text":"xx"}\n',
    "alike.jsonl": '{"label":"a","text":"xx"}\n{"label":"b","text":"xx"}\n' * 8,
    "one-class.jsonl": '{"label":["a"],"text":"xx"}\n{"label":[],"text":"yy"}\n' * 8,
    "everywhere.jsonl": '{"label":["a","b"],"text":"xx"}\n{"label":["a"],"text":"yy"}\n' * 8,
    "huge.svm": "1 1:3e38 2:1\n2 2:3e38 3:1e30\n3 1:1e20\n" * 4,
    "tiny.svm": "1 1:1e-44 2:1e-60\n2 2:1e-30 3:0\n3 4:1e-60\n" * 4,
    "negative.svm": "1 1:-5 2:1\n2 1:5 2:-1\n3 2:-1e9\n" * 4,
}


@pytest.mark.parametrize("classifier", [*CLASSIFIERS, "auto"])
def test_awkward_corpora_give_probabilities_or_a_reason(tmp_path, classifier):
    for name, content in AWKWARD.items():
        data = put(tmp_path / name, content)
        arguments = ["train", data, "-o", tmp_path / "model", "--classifier", *classifier.split()]
        several = name in ("one-class.jsonl", "everywhere.jsonl")
        if several and "--multiclass" in classifier:
            continue
        done = run(*arguments, status=(0, 1) if name in ("huge.svm", "negative.svm") else 0)
        assert all(line.startswith("termsift: ") for line in done.stderr.splitlines()), name
        if done.returncode:
            assert re.search("too large|negative", done.stderr), name
            continue
        probabilities = by_class(tmp_path / "model", data, "probability")
        assert ((probabilities >= 0) & (probabilities <= 1)).all(), name
        assert several or np.allclose(probabilities.sum(1), 1), name


@pytest.mark.parametrize("classifier", MULTI_LABEL_CLASSIFIERS)
def test_one_class_against_documents_in_none(tmp_path, classifier):
    data = put(tmp_path / "d.jsonl", AWKWARD["one-class.jsonl"])
    rows = predict(train(data, f"--classifier {classifier}"), data)
    assert [row["label"] for row in rows] == ["a", ""] * 8


@pytest.mark.parametrize("options", ["", "-k 3"])
def test_the_smallest_corpus_with_several_labels(tmp_path, options):
    data = write_jsonl(tmp_path / "d.jsonl", [([1], "foo"), ([2], "bar"), ([1, 2], "foobar")])
    found = label_sets(predict(train(data, options), data))
    assert "1" in found[0] and "2" in found[1] and found[2] == {"1", "2"}


def test_a_small_class_is_named_and_kept(tmp_path):
    data = write_csv(tmp_path / "d.csv", [("a", "xx"), ("b", "yy")] * 5 + [("rare", "zz")])
    assert re.search("warning: .*'rare'", messages(data, "--folds 3"))
    assert predict(tmp_path / "model", data)[-1]["label"] == "rare"


@pytest.mark.parametrize("text", ["आधुनिक मानक हिन्दी", "今天是个阴天", "line\nbreak"])
def test_texts_are_read_as_by_select(tmp_path, text):
    data = write_csv(tmp_path / "d.csv", [("a", text), ("b", "yy")])
    put(data, "\ufeff" + data.read_text())
    assert terms_of(train(data, "--ngrams 1")) == {row["term"] for row in table("select", data)}


def test_a_fasttext_label_that_runs_into_its_text_gets_a_warning(tmp_path):
    data = put(tmp_path / "d.ft", "__label__a,hello world\n__label__b yy\n")
    assert re.search("warning: .*a,hello", messages(data))


def test_many_classes_take_memory_for_the_pairs_that_occur(tmp_path):
    rows = [(f"c{i % 4600}", f"k{i % 4600} u{i} the") for i in range(13000)]
    data = write_csv(tmp_path / "d.csv", rows)
    model = train(data, "--classifier nb --no-calibration --max-memory 40M --threads 2")
    assert model.stat().st_size < 1e6
    assert "--multiclass ovr" in messages(data, "--multiclass ovo", status=1)


@pytest.mark.parametrize("classifier", ["svm", "svm --multiclass ovo", "nb", "rocchio", "knn"])
@pytest.mark.parametrize("classes", ["ab", "abcd"])
def test_probabilities_are_calibrated(tmp_path, classifier, classes):
    # Each word thrice, so that naive Bayes is far too sure of itself.
    rows = [(label, f"{text} " * 3) for label, text in topical_rows(3, 2600, classes)]
    model = train(write_jsonl(tmp_path / "d.jsonl", rows[:600]), f"--classifier {classifier}")
    found = predict(model, write_jsonl(tmp_path / "new.jsonl", rows[600:]))
    pairs = sorted((r["probability"], r["label"] == row[0]) for r, row in zip(found, rows[600:]))
    # Rocchio's scores know nothing of the classes' sizes, which one temperature cannot make up for.
    promised, right = np.array(pairs).reshape(5, -1, 2).mean(1).T
    assert abs(promised - right).mean() < (0.06 if classifier == "rocchio" else 0.05)


def test_calibration_changes_no_single_label(data):
    own, calibrated = (predict(train(data, o), data) for o in ("--no-calibration", ""))
    assert label_sets(own) == label_sets(calibrated) and own != calibrated


def test_several_labels_get_thresholds_and_calibrated_probabilities(tmp_path):
    rows = topical_rows(4, 2000, "abcdefgh", signal=0.5, several=True)
    data = write_jsonl(tmp_path / "d.jsonl", rows[:600])
    new = write_jsonl(tmp_path / "new.jsonl", rows[600:])
    own, model = train(data, "--no-calibration", name="own"), train(data)
    assert {row["threshold"] for row in table("inspect", own)["classes"]} == {0.5}
    thresholds = np.array([row["threshold"] for row in table("inspect", model)["classes"]])
    assert len(set(thresholds)) > 1 and ((thresholds > 0.05) & (thresholds < 0.7)).all()

    probabilities = by_class(model, new, "probability")
    chosen = probabilities >= thresholds
    bare = ~chosen.any(1)
    chosen[bare, probabilities[bare].argmax(1)] = True
    assert bare.any() and (chosen.sum(1) > 1).any()
    assert label_sets(predict(model, new)) == [set(np.array([*"abcdefgh"])[c]) for c in chosen]

    truth = np.array([[c in labels for c in "abcdefgh"] for labels, _ in rows[600:]])
    assert abs(probabilities.mean(0) - truth.mean(0)).max() < 0.05


@pytest.mark.heavy
def test_fitted_thresholds_cost_little_where_the_plain_ones_are_right(tmp_path):
    """One corpus's difference varies by about 0.005, so this takes the mean of several."""
    gains = []
    for seed in range(6):
        rows = topical_rows(seed, 2000, "abcdefgh", signal=0.5, several=True)
        data = write_jsonl(tmp_path / "d.jsonl", rows[:600])
        new = write_jsonl(tmp_path / "new.jsonl", rows[600:])
        fitted = table("test", train(data), new)["macro_f1"]
        gains.append(fitted - table("test", train(data, "--no-calibration"), new)["macro_f1"])
    assert np.mean(gains) > -0.01


def test_auto_prints_its_trials_and_keeps_the_best(data):
    rows = trials(data, "--classifier auto")
    (kept,) = (row for row in rows if row["stage"] == "kept")
    tried = [row for row in rows if row["stage"] != "curve"]
    assert tried[0] == kept and len({row["options"] for row in tried}) == len(tried) > 10
    others = [row["accuracy"] for row in tried[1:]]
    luck = (0.4 * (1 - kept["accuracy"]) / 120) ** 0.5  # plain training stays within this
    assert others == sorted(others, reverse=True) and others[0] <= kept["accuracy"] + 1.5 * luck
    curve = rows[len(tried) :]
    assert [row["documents"] for row in curve] == [12, 24, 48, 96]
    assert curve[-1] == {**kept, "stage": "curve"} and curve[0]["accuracy"] < kept["accuracy"]


@pytest.mark.parametrize("needs_pairs", [False, True])
def test_autos_options_make_its_model_again(tmp_path, needs_pairs):
    rows = topical_rows(0, 60, signal=0.9)
    if needs_pairs:
        orders = [("a", "dog bites man"), ("b", "man bites dog")] * 20
        rows = [(label, f"{text} at{i} by{i}") for i, (label, text) in enumerate(orders)]
    data = write_jsonl(tmp_path / "d.jsonl", rows)
    options = trials(data, "--classifier auto")[0]["options"]
    assert "--ngrams 2" in options or not needs_pairs
    models = [tmp_path / "model", train(data, options, name="again")]
    kept, again = (table("inspect", model) for model in models)
    assert all(kept[key] == again[key] for key in ("classifier", "terms", "settings"))
    assert terms_of(models[0]) == terms_of(models[1])


@pytest.mark.parametrize("given", ["--weighting lnc", "--ngrams 1", "--ngrams 3", "--cost 0.7"])
def test_auto_leaves_the_users_options_alone(data, given):
    name, value = given.split()
    found = re.findall(rf"{name} ([\w.]+)", str(trials(data, f"--classifier auto {given}")))
    assert set(found) == {value}


def test_auto_shows_no_figures_where_nothing_is_held_out(tmp_path):
    data = write_jsonl(tmp_path / "d.jsonl", [("a", "xx"), ("b", "yy")])
    done = run("train", data, "--classifier", "auto", "-o", tmp_path / "model")
    assert done.stdout == "" and "auto compared nothing" in done.stderr


def test_auto_keeps_to_k(data):
    assert table("inspect", train(data, "--classifier auto -k 7 --method chi2"))["terms"] == 7


def test_one_trial_is_printed_only_on_request(data):
    done = run("train", data, "-o", data.parent / "model")
    (row,) = trials(data)
    assert done.stdout == "" and f"accuracy {row['accuracy']:.3f}" in done.stderr


def test_bns_keeps_a_term_of_documents_in_no_class(tmp_path):
    model = train(put(tmp_path / "d.jsonl", AWKWARD["one-class.jsonl"]), "--weighting bns")
    known, unknown = predict(model, "-", "--scores", stdin=b"yy\nzz\n")
    assert known["score"] < unknown["score"]


@pytest.mark.parametrize("classifier", ["svm", "logistic", "nbsvm"])
def test_balance_does_not_inflate_a_rare_class(tmp_path, classifier):
    """The words say nothing, so the rare class's probability is its share."""
    rng = random.Random(0)
    rows = [
        ("rare" if i % 10 == 0 else "usual", " ".join(f"w{rng.randrange(30)}" for _ in range(8)))
        for i in range(2000)
    ]
    data = write_csv(tmp_path / "d.csv", rows)
    model = train(data, f"--classifier {classifier} --balance 1")
    assert by_class(model, data, "probability")[:, 0].mean() == pytest.approx(0.1, abs=0.01)
