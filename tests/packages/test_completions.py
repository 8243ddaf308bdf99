"""Types into bash and zsh on a terminal."""

import os
import pty
import re
import select
import subprocess

import pytest
from installing import commands_of, options_of, output, parts_of
from support import DEMO

PROMPT = b"<ready>"
INSERT_ALL = "\033*"  # bash has this key; zsh is given it below
BOTH = """
termsift() { printf '<word>%s\\n' "$@"; }
PS1='<ready>' PS2='<word>an open quote<ready>'
"""
STARTUP = {
    "bash": "source {usr}/share/bash-completion/completions/termsift",
    "zsh": """
fpath=({usr}/share/zsh/vendor-completions $fpath)
autoload compinit && compinit -u -D
insert_all() {{ _main_complete; compstate[insert]=all }}
zle -C insert-all complete-word insert_all
bindkey -e && bindkey '\\e*' insert-all
""",
}
ARGUMENTS = {"bash": ["--rcfile", "../.zshrc"], "zsh": ["--no-globalrcs"]}


class Shell:
    def __init__(self, terminal):
        self.terminal = terminal
        self.read_to(PROMPT)

    def read_to(self, pattern):
        seen = b""
        while not re.search(pattern, seen, re.S):
            assert select.select([self.terminal], [], [], 60)[0], seen
            seen += os.read(self.terminal, 65536)
        return seen.decode()

    def arguments(self, keys):
        """What termsift is given after these keys and Enter."""
        os.write(self.terminal, f"termsift {keys}\n".encode())
        return re.findall(r"<word>(.*)\r", self.read_to(b"<word>.*" + PROMPT))

    def offers(self, line):
        return set(self.arguments(line + INSERT_ALL)[line.count(" ") :])


@pytest.fixture(scope="module", params=["bash", "zsh"])
def shell(request, usr, tmp_path_factory):
    name, home = request.param, tmp_path_factory.mktemp("home")
    (home / ".zshrc").write_text(STARTUP[name].format(usr=usr) + BOTH)
    (home / "work" / "inbox").mkdir(parents=True)
    for file in ("my reviews.csv", "small.txt", "inbox/first.txt"):
        (home / "work" / file).touch()
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        ["setsid", "--ctty", name, *ARGUMENTS[name], "-i"],
        cwd=home / "work",
        env={"HOME": str(home), "PATH": os.environ["PATH"], "TERM": "dumb"},
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
    ) as process:
        os.close(theirs)
        try:
            yield Shell(ours)
        finally:
            process.kill()
            os.close(ours)


def test_commands(shell, usr):
    assert shell.offers("") == shell.offers("help ") == set(parts_of(usr, ""))
    assert shell.offers("axioms ") == {"check", "taylor", "vertices", "search"}


def test_each_command_has_its_own_options(shell, usr):
    for command in commands_of(usr):
        offered = {option.rstrip("=") for option in shell.offers(f"{command} -")}
        assert offered == options_of(usr, command)


def test_methods(shell, usr):
    rows = output(usr / "bin/termsift", "methods").splitlines()[1:]
    methods = {row.split("\t")[0] for row in rows}
    assert shell.offers("select --method ") == methods
    assert shell.offers("compare --method ") == methods | {"default", "study"}


@pytest.mark.parametrize("option", ["--classifier", "--format", "--stem", "--multiclass"])
def test_values_are_those_that_a_refusal_lists(shell, usr, tmp_path, option):
    command = [usr / "bin/termsift", "train", DEMO, "-o", tmp_path / "model", option, "?"]
    refusal = subprocess.run(command, capture_output=True, text=True).stderr
    listed = re.search(r"(?:there are|it has|takes) (.*?)(?:, not '\?')?$", refusal)[1]
    assert shell.offers(f"train {option} ") == set(re.split(r", (?:and )?|\|", listed))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("sel\t", "select"),
        ("--v\t", "--version"),
        ("axioms ve\t--axioms A1-A4\t--qui\t", "axioms|vertices|--axioms|A1-A4|--quiet"),
        ("axioms check yul\t", "axioms|check|yule-q"),
        ("select --method=yul\t", "select|--method=yule-q"),
        ("select --method pairs:rho-\t", "select|--method|pairs:rho-diff"),
        ("select --method 'greedy:\t", "select|--method|greedy:f1"),
        ("select --output-format r\t", "select|--output-format|rules"),
        ("compare --output-format r\t", "compare|--output-format|r"),
        ("select --strip html,u\t", "select|--strip|html,urls"),
        ("select --tokenizer sm\t", "select|--tokenizer|sm"),
        ("select my\t", "select|my reviews.csv"),
        ("select my\\ r\t--tokenizer l\t", "select|my reviews.csv|--tokenizer|letters"),
        ("select --quiet in\t\t", "select|--quiet|inbox/first.txt"),
        ("select --report=sm\t", "select|--report=small.txt"),
        ("select -o sm\t", "select|-o|small.txt"),
        ("select -- --qui\t", "select|--|--qui"),
        ("predict sm\tmy\t", "predict|small.txt|my reviews.csv"),
        ("methods sm\t", "methods|sm"),
        ("nonsense --qui\t", "nonsense|--qui"),
    ],
)
def test_tab(shell, keys, expected):
    assert shell.arguments(keys) == expected.split("|")


def test_a_word_or_a_file(shell):
    assert shell.offers("select --stopwords sma") == {"smart", "small.txt"}
