"""Today's command gives the bytes that the released one gave."""

import re
import shlex
import subprocess

import pytest
from cases import CLASSIFIERS, COMMANDS, CORPORA, SMALL
from differences import CHOOSING, as_intended, judged_part, without_class_order, without_new_columns
from playing import FAILS, assert_as_marked, assert_same, play
from support import BUILD


def probes(model, data):
    return [
        f"termsift predict {model} {data} --scores --wide --explain",
        f"termsift test {model} {data} --output-format json --report {model}.html",
        f"termsift inspect {model} --top 30 --output-format json",
        f"termsift inspect {model} --top 1 --output-format table",
    ]


def compare(name, case, released, *folders):
    old, new = (play(build, case.lines, *folders) for build in (released, BUILD))
    assert_as_marked(old, case.lines)
    intended, today = as_intended(name, old.seen), without_new_columns(new.seen)
    assert_same(judged_part(name, intended), judged_part(name, today))

    # A model's format may change, so it is judged by what it does.
    lines = [line for model in old.models for line in probes(model, case.probe)]

    def probed(build, models):
        return play(build, lines, *folders, models=models).seen

    def assert_alike(*sides):
        assert_same(*(without_class_order(name, judged_part(name, seen)) for seen in sides))

    expected = probed(released, old.models)
    assert_alike(as_intended("a released model", expected), probed(BUILD, old.models))
    if re.fullmatch(CHOOSING, name):
        sides = expected, probed(BUILD, new.models)
        assert_same(*({k: side[k] for k in side if k.startswith("status")} for side in sides))
    elif new.models != old.models:
        assert_alike(as_intended(name, expected), probed(BUILD, new.models))
    failed = [key for key in expected if key.startswith("status") and expected[key] != b"0"]
    assert not failed, [expected[key.replace("status", "stderr", 1)] for key in failed]


@pytest.mark.parametrize("name", SMALL)
def test_small(name, released, inputs):
    compare(name, SMALL[name], released, inputs)


@pytest.mark.parametrize("name", CORPORA)
def test_large(name, released, inputs, corpora):
    compare(name, CORPORA[name], released, inputs, corpora)


def released_help(released, *command):
    return subprocess.check_output([released / "termsift", *command, "--help"], text=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_released_option_is_in_a_case_that_succeeds(command, released):
    options = re.findall(
        r"^  (?:(-\w), )?(--?[\w-]+)", released_help(released, *command.split()), re.M
    )
    used = {
        word.partition("=")[0]
        for case in SMALL.values()
        for line in case.lines
        if f"termsift {command} " in line and not line.startswith(FAILS)
        for word in shlex.split(line)
    }
    assert len(options) > 5
    assert [spellings for spellings in options if not used & set(spellings)] == []


def test_the_cases_know_every_released_command_and_classifier(released):
    def listed(*command):
        return re.findall(r"^  (\w+)  ", released_help(released, *command), re.M)

    assert {*listed(), *(f"axioms {name}" for name in listed("axioms"))} == {*COMMANDS, "axioms"}
    names = re.search(r"--classifier NAME(.*?), which", released_help(released, "train"), re.S)[1]
    assert set(re.findall(r"[\w-]+", names)) - {"or"} == set(CLASSIFIERS)
