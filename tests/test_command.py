"""The command itself: arguments, exit statuses, output files, the terminal, and limits."""

import csv
import fcntl
import gzip
import io
import json
import os
import pty
import re
import resource
import signal
import struct
import subprocess
import termios
import tty
import unicodedata

import pytest
from reading import CSV, ROWS, error, messages, put, seen, suggested, tally
from support import COMMAND, DEMO, run, select, write_jsonl

COLUMNS = ["class", "rank", "term", "score", "docs_in_class", "docs_in_rest"]


@pytest.fixture
def data(tmp_path):
    return put(tmp_path / "d.csv", CSV)


def on_terminal(*arguments, width=100, env=None):
    """All that a terminal gets from both streams."""
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, width, 0, 0))
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", **(env or {})}
    chunks = []
    with subprocess.Popen(
        [COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs, env=env
    ) as process:
        os.close(theirs)
        try:
            while chunk := os.read(ours, 65536):
                chunks.append(chunk)
        except OSError:  # Linux's way to say that the other end has closed
            pass
    os.close(ours)
    assert process.returncode in (0, 1, 2)
    # A slow machine may get to draw the progress bar.
    return re.sub(r"\r[^\r\n]*?\033\[K", "", b"".join(chunks).decode())


def test_version():
    assert re.fullmatch(r"termsift \d+\.\d+\.\d+\n", run("--version").stdout)


@pytest.mark.parametrize(
    "line, cause",
    [
        ("choose d.csv", "no command 'choose'"),
        ("d.csv", "a command must come before 'd.csv'"),
        ("-k 5 select d.csv", "a command must come before '-k'"),
        ("select", "needs DATA"),
        ("methods d.csv", "takes no DATA"),
        ("count d.csv", "needs -o"),
        ("count d.csv -o c -k 5", "count does not take -k"),
        ("select d.csv --lable x", "did you mean"),
        ("select d.csv -label x", "two dashes"),
        ("select d.csv -k", "needs a value"),
        ("select d.csv -k 0", "-k"),
        ("select d.csv -k 2x", "2x"),
        ("select d.csv --threads 0", "--threads"),
        ("select d.csv --format xml", "csv|tsv|json|jsonl"),
        ("select d.csv --delimiter ab", "--delimiter"),
        ("select d.csv --delimiter , --quote ,", "same character"),
        ("select d.csv --bad-rows ignore", "skip"),
        ("select d.csv --max-memory lots", "--max-memory"),
        ("select d.csv -o ./d.csv", "would replace the input"),
        ("train d.csv", "needs -o"),
        ("train d.csv -o d.csv", "would replace the input"),
        ("predict", "needs a MODEL"),
        ("predict d.csv", "needs DATA"),
        ("predict d.csv - -o d.csv", "would replace d.csv"),
        ("match d.csv - -o d.csv", "would replace d.csv"),
        ("predict m - --rules d.csv -o d.csv", "would replace d.csv"),
        ("select - --stopwords d.csv -o d.csv", "would replace d.csv"),
        ("compare - --noise-words d.csv -o d.csv", "would replace d.csv"),
        ("methods --output-format ts", "takes table|tsv|csv|json|jsonl|xlsx, not 'ts'"),
        ("axioms vertices --output-format x", "takes table|tsv|csv|json|jsonl|xlsx|ine, not 'x'"),
        ("train d.csv -o m --output-format rules", "|jsonl|xlsx, not 'rules'"),
        ("predict d.csv - --cost 2", "predict does not take --cost"),
        ("test d.csv - --report d.csv", "would replace d.csv"),
        ("inspect d.csv d.csv", "takes no DATA"),
    ],
)
def test_bad_usage_has_status_2(data, line, cause):
    done = run(*line.split(), status=2, cwd=data.parent)
    assert done.stdout == "" and cause in done.stderr
    assert data.read_text() == CSV


def test_output_does_not_replace_standard_input(data):
    with open(data) as file:
        line = [COMMAND, "select", "-", "--format", "csv", "-o", data]
        assert subprocess.run(line, stdin=file, capture_output=True).returncode == 2
    assert data.read_text() == CSV


def test_ways_to_write_options(tmp_path):
    put(tmp_path / "-d.csv", CSV)
    lines = ["./-d.csv -k 1", "-k1 ./-d.csv -o -", "--k=1 -- -d.csv", "-k 9 -k 1 ./-d.csv"]
    (output,) = {run("select", *line.split(), cwd=tmp_path).stdout for line in lines}
    assert [line.split("\t")[2] for line in output.splitlines()] == ["term", "xx", "zz"]


def test_a_suggestion_goes_before_a_double_dash(tmp_path):
    put(tmp_path / "-d", CSV)
    assert suggested("--", "-d", cwd=tmp_path) == ["--format", "csv", "--", "-d"]


def test_two_label_columns_are_not_blamed_on_quotes(data):
    advice = suggested(put(data, "label,class,text\na,c,xx\nb,d,yy\n"))
    assert "--label" in advice and "--quote" not in advice


def test_a_failed_read_has_status_1(tmp_path):
    assert "missing.csv: No such file" in error(tmp_path / "missing.csv")


def test_a_missing_output_folder_shows_before_the_work(data):
    message = error(data, "-o", data.parent / "missing" / "out.tsv")
    assert "cannot write" in message and "read csv" not in message


@pytest.mark.parametrize(
    "arguments", [["select", DEMO], ["methods"], ["--help"], ["--version"], ["count", "--help"]]
)
def test_a_full_disk_has_status_1(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and b"cannot write" in done.stderr


@pytest.mark.parametrize("restore_signals", [True, False], ids=["default", "ignored"])
def test_a_closed_pipe_ends_quietly(data, restore_signals):
    reader, writer = os.pipe()
    os.close(reader)
    line = [COMMAND, "select", data, "--quiet"]
    done = subprocess.run(
        line, stdout=writer, stderr=subprocess.PIPE, restore_signals=restore_signals
    )
    os.close(writer)
    assert done.stderr == b"" and done.returncode in (0, -signal.SIGPIPE)


def test_quiet_keeps_only_warnings(data):
    assert messages(data, "--quiet") == ""
    (line,) = messages(put(data, CSV + ",qq\n"), "--quiet").splitlines()
    assert line.startswith("termsift: warning: ")


def test_output_format_follows_the_option_then_the_name(data):
    def written(name, *options):
        assert run("select", data, "-o", data.parent / name, *options).stdout == ""
        return (data.parent / name).read_text()

    assert run("select", data).stdout.startswith("\t".join(COLUMNS))
    assert (
        written("out.txt")
        == written("out.csv", "--output-format", "tsv")
        == run("select", data).stdout
    )
    assert written("OUT.CSV").startswith(",".join(COLUMNS))
    assert json.loads(written("out.json")) == select(data)
    assert "a  (2 documents)" in on_terminal("select", data)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("command", ["select", "count", "vectorize", "train"])
def test_a_failed_write_leaves_the_old_files(data, command):
    run(command, data, "-o", data.parent / "out")
    before = contents(data.parent)

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    done = run(command, DEMO, "-o", data.parent / "out", status=1, preexec_fn=limit_files)
    assert "cannot write" in done.stderr
    assert contents(data.parent) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("command", ["select", "count", "vectorize", "train"])
def test_a_kill_leaves_the_old_files(data, command, stop):
    run(command, data, "-o", data.parent / "out")
    before = contents(data.parent)
    with subprocess.Popen(
        [COMMAND, command, "-", "--format", "csv", "-o", data.parent / "out"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # This is more than a pipe holds, so the command is at work when the write returns.
        process.stdin.write(CSV.encode() + b"a,xx\n" * 100000)
        process.stdin.flush()
        process.send_signal(stop)
        assert process.wait() == -stop
    assert contents(data.parent) == before


def test_a_replaced_file_keeps_its_mode_and_links(data):
    target = put(data.parent / "target", "old")
    target.chmod(0o600)
    (data.parent / "link").symlink_to(target)
    run("select", data, "-o", data.parent / "link")
    assert target.read_text().startswith("class\t") and target.stat().st_mode & 0o777 == 0o600


AWKWARD = ["a\tb", "c\r\nd", "e\\n", 'f,"g"', "h\x1b[31mi", "j\x9bk", "l\u202em"]
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)"]


@pytest.fixture
def awkward(tmp_path):
    labels = [*AWKWARD, *FORMULAS, "-1"]
    return write_jsonl(tmp_path / "d.jsonl", [(label, f"w{i}") for i, label in enumerate(labels)])


def test_json_keeps_users_text(awkward):
    assert {row["class"] for row in select(awkward)} == {*AWKWARD, *FORMULAS, "-1"}


def test_tsv_escapes_tabs_and_line_ends(awkward):
    rows = [line.split("\t") for line in run("select", awkward).stdout.split("\n")[:-1]]
    assert len(rows) == 13 and len({len(row) for row in rows}) == 1
    assert {r"a\tb", r"c\r\nd", r"e\\n", 'f,"g"', "=1+1"} <= {row[0] for row in rows}


def test_csv_neutralises_formulas_but_not_numbers(awkward):
    text = run("select", awkward, "--output-format", "csv").stdout
    classes = {row["class"] for row in csv.DictReader(io.StringIO(text, newline=""))}
    assert classes == {*AWKWARD, *("'" + formula for formula in FORMULAS), "-1"}


@pytest.mark.parametrize("format", ["table", "tsv", "csv", "json"])
def test_a_terminal_gets_no_control_characters(awkward, format):
    text = on_terminal("select", awkward, "--output-format", format)
    assert "[31mi" in text and not set(text) & set("\x1b\x9b\r")


def test_messages_have_no_control_characters(tmp_path):
    name = "x\x1b[2J\x9b"
    path = put(tmp_path / name, f"{name},b\n1,2\n")
    for arguments in [(name,), ("select", path), ("select", path, "--format", "csv")]:
        text = on_terminal(*arguments)
        assert "error" in text and not set(text) & set("\x1b\x9b")


def test_colour_only_on_a_terminal_that_wants_it(data):
    assert "\033[" in on_terminal("select", data, env={"NO_COLOR": ""})
    assert "\033[" not in on_terminal("select", data, env={"NO_COLOR": "", "TERM": "dumb"})
    assert "\033[" not in run("select", data, "--output-format", "table").stdout


def cells(text):
    shown = [c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf")]
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in shown)


@pytest.mark.parametrize("width", [64, 100])
@pytest.mark.parametrize("options", [(), ("--shared",)])
def test_columns_line_up_in_any_script(tmp_path, options, width):
    words = ["plain", "阴天", "한국어", "हिन्दी", "น้ำ", "שלום", "e\u0301te\u0301", "😀", "长" * 60]
    path = write_jsonl(tmp_path / "d.jsonl", [("好评", " ".join(words)), ("bad", "other")] * 9)
    text = on_terminal(
        "select", path, "--tokenizer", "whitespace", *options, width=width, env={"LC_ALL": "C"}
    )
    rows = [line for line in text.splitlines() if "100%" in line]
    assert len(rows) == len(words) + 1
    assert len({cells(row[: row.index("100%")]) for row in rows}) == 1
    assert max(map(cells, rows)) <= width


def test_max_memory_stops_and_names_the_ways_out(data):
    put(data, "label,text\n" + "".join(f"{i % 2},w{i} x{i}\n" for i in range(200000)))
    for threads in (1, 7):
        message = error(data, "--max-memory", "4M", "--threads", threads)
        assert "--max-memory" in message and "--sample" in message
    assert select(data, "--max-memory", "16M", "--sample", 100, "--threads", 1)


def test_memory_does_not_follow_the_documents(data):
    put(data, CSV + ("b," + " " * 200 + "qq\n") * 100000)
    assert seen(data, "--max-memory", "16M", "--threads", 1) == tally(ROWS + [("b", "qq")] * 100000)


def test_limit_of_a_document(tmp_path):
    packed = gzip.compress(CSV.encode() + b"b,") + gzip.compress(b"x" * 2**20) * 258
    message = error(put(tmp_path / "d.csv.gz", packed))
    assert "line 5: " in message and "256 MiB" in message


def test_overlong_runs_are_counted_in_a_notice(data):
    put(data, CSV + f"b,{'x' * 255} {'y' * 256}\n")
    assert seen(data) == tally([*ROWS, ("b", "x" * 255)])
    assert "1 run of over 255 bytes" in messages(data)
