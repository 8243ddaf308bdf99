"""--help fits a screen, and agrees with --help-all, which the option table writes."""

import functools
import re
import shlex

from support import run


@functools.cache
def printed(*arguments):
    return run(*arguments).stdout


def help_of(command, flag="--help"):
    return printed(*command, flag)


def parts_of(command):
    listed = re.search(r"^Commands:\n(.*?)\n\n", help_of(command, "--help-all"), re.M | re.S)
    return re.findall(r"^  (\S+)", listed[1], re.M) if listed else []


def commands(*above):
    """termsift itself, and every command and sub-command, each as its words."""
    yield above
    for part in parts_of(above):
        yield from commands(*above, part)


def options_in(text):
    """What is said of each option, by each of its spellings."""
    entries = re.findall(r"^  (?:(-\w), )?(-[\w-]+)(.*(?:\n {26}.*)*)", text, re.M)
    return {name: " ".join(said.split()) for *names, said in entries for name in names if name}


def test_help_fits_a_screen():
    for command in commands():
        lines = help_of(command).splitlines()
        assert len(lines) <= 24 and max(map(len, lines)) <= 80, command


def test_the_overview_names_every_command():
    assert {"select", "train", "axioms"} < set(parts_of([])) < set(re.split(r"\W+", help_of([])))
    assert run(status=2).stderr == help_of([])


def test_every_way_to_ask():
    for command in [], ["select"], ["axioms"], ["axioms", "check"]:
        assert help_of(command) == help_of(command, "-h") == run("help", *command).stdout
        assert help_of(command, "--help-all") == help_of(["help", *command], "--help-all")
    assert help_of(["select", "--nonsense"]) == help_of(["select"])
    assert help_of(["select", "--help-all"]) == help_of(["select"], "--help-all")
    assert "No such file" in run("select", "--", "--help-all", status=1).stderr


def test_usual_options_exist_and_have_the_defaults_that_are_shown():
    for command in (command for command in commands() if not parts_of(command)):
        usual, every = (options_in(help_of(command, flag)) for flag in ("--help", "--help-all"))
        assert 1 <= len(usual) <= 12 and set(usual) < set(every), command
        assert {"--threads", "--seed", "--quiet", "--output", "--help-all"} <= set(every)
        assert f"termsift {' '.join(command)} --help-all" in help_of(command)
        for name, said in usual.items():
            assert said[0].isupper() == every[name][0].isupper(), "only one shows a value"
            assert all(part in every[name] for part in re.findall(r"\(default: .*", said)), name


def test_examples_lack_only_their_files(tmp_path):
    for command in commands():
        examples = re.findall(r"^  termsift (.*)", help_of(command), re.M)
        assert examples
        for example in examples:
            done = run(*shlex.split(example, comments=True), cwd=tmp_path, status=(0, 1))
            assert done.returncode == 0 or "No such file" in done.stderr, example
