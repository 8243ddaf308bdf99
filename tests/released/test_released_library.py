"""Programs that were written for the released header work with today's library."""

import ctypes
import re
import shutil
import subprocess

import pytest
from differences import ASSERTIONS, REFUSED_SINCE, TAKEN_SINCE
from support import BUILD, DEMO, ROOT

# The released tests that see only the public header, and what else each needs.
PROGRAMS = {
    "api": [],
    "models": [],
    "polytopes": [],
    "allocations": ["failing_allocator.c", "sample_files.c", "-larchive", "-lz", "-ldl"],
    "damage": ["sample_files.c", "-larchive", "-lz", "-ldl"],
}
# This one rewrites a model file's bytes and checksum, and so knows the released format.
LEFT_OUT = "damage_is_refused_and_a_new_checksum_makes_it_no_crash"
FILTER = f"""
void cmocka_set_skip_filter(const char *pattern);
__attribute__((constructor)) static void leave_out(void) {{ cmocka_set_skip_filter("{LEFT_OUT}"); }}
"""
OK, USAGE = 0, 1


def build_program(released, folder, *arguments):
    """It is linked to the released library, as a user's was, and finds one only when it runs."""
    sources = released.parent
    flags = ["-std=c11", "-O1", "-D_GNU_SOURCE", "-D_FILE_OFFSET_BITS=64", f"-I{sources}/include"]
    libraries = [f"-L{released}", "-ltermsift", "-pthread", "-lm"]
    command = ["cc", *flags, *arguments, *libraries, "-o", folder / "program"]
    subprocess.run(command, cwd=sources / "tests", check=True)


def run_program(build, folder):
    environment = {"LD_LIBRARY_PATH": str(build)}
    found = subprocess.check_output([shutil.which("ldd"), "./program"], cwd=folder, env=environment)
    assert f"{build}/libtermsift.so.0" in found.decode()
    done = subprocess.run("./program", cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_the_example_prints_the_same(released, tmp_path):
    build_program(released, tmp_path, "../examples/top_terms.c")
    old, new = (run_program(build, tmp_path) for build in (released, BUILD))
    assert old.stdout and (new.stdout, new.stderr) == (old.stdout, old.stderr)


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_released_tests_pass(name, released, tmp_path):
    (tmp_path / "filter.c").write_text(FILTER)
    source = (released.parent / "tests" / f"test_{name}.c").read_text()
    for reason, old, new in ASSERTIONS if name == "models" else []:
        assert source.count(old) == 1, reason
        source = source.replace(old, new)
    # The tests' own buffer must hold a page, which now has its scripts in it.
    source = source.replace("transcript_bytes[1 << 18]", "transcript_bytes[1 << 19]")
    (tmp_path / "test.c").write_text(source)
    files = ["-I.", tmp_path / "test.c", tmp_path / "filter.c", *PROGRAMS[name], "-lcmocka"]
    build_program(released, tmp_path, *files)
    assert "[       OK ]" in run_program(BUILD, tmp_path).stdout


def exported(build):
    lines = subprocess.check_output(["nm", "-D", "--defined-only", build / "libtermsift.so.0"])
    return {line.split()[-1] for line in lines.splitlines()}


def test_every_released_symbol_is_exported(released):
    assert b"termsift_select" in exported(released)
    assert exported(released) - exported(BUILD) == set()


def test_todays_header_declares_what_the_released_one_did(released):
    """The compiler refuses a second declaration of another type, and checks values and layout."""
    old = (released.parent / "include" / "termsift.h").read_text()
    old = re.sub(r"/\*.*?\*/|^#[^\n]*", "", old, flags=re.S | re.M)
    functions = re.findall(r"TERMSIFT_API [^;]*;|typedef [^;{]*\([^;]*;", old)
    values = re.findall(r"TERMSIFT_\w+ = \d+", old)
    fields = re.search(r"struct termsift_error \{(.*?)\}", old, re.S)[1]
    facts = [value.replace("=", "==") for value in values]
    facts += ["sizeof(termsift_error) == sizeof(struct old)", "TERMSIFT_NO_COLUMN == (size_t)-1"]
    facts += [
        f"offsetof(termsift_error, {field}) == offsetof(struct old, {field})"
        for field in ("status", "message", "suggestion")
    ]
    names = [name.decode() for name in exported(released)]
    lines = ["#include <termsift.h>", f"struct old {{{fields}}};"]
    lines += [f'_Static_assert(sizeof &{name}, "");' for name in names]
    lines += [f'_Static_assert({fact}, "{fact}");' for fact in facts] + functions
    assert len(functions) > len(names) and len(values) == 11
    command = ["cc", "-std=c11", "-Werror", "-fsyntax-only", f"-I{ROOT}/include", "-x", "c", "-"]
    subprocess.run(command, input="\n".join(lines), text=True, check=True)


def status_of(build, job, path, options):
    """Calls a job on a file. A job that writes a file is told to write that same one."""
    library = ctypes.CDLL(str(build / "libtermsift.so.0"))
    library.termsift_data_new.restype = library.termsift_options_new.restype = ctypes.c_void_p
    data = ctypes.c_void_p(library.termsift_data_new())
    given = ctypes.c_void_p(library.termsift_options_new())
    assert library.termsift_data_add_path(data, bytes(path), None) == OK
    for name, value in options.items():
        assert library.termsift_options_set(given, name.encode(), value.encode(), None) == OK
    result = ctypes.byref(ctypes.c_void_p())
    ending = [result, None, None] if job == "termsift_train" else [bytes(path), None]
    return getattr(library, job)(data, given, *ending)


@pytest.mark.parametrize("call", REFUSED_SINCE + TAKEN_SINCE, ids=lambda call: call.job)
def test_the_intended_differences_are_real(call, released, tmp_path):
    old, new = (shutil.copy(DEMO, tmp_path / name) for name in ("old.csv", "new.csv"))
    statuses = [
        status_of(*side, call.options)
        for side in [(released, call.job, old), (BUILD, call.job, new)]
    ]
    assert statuses == ([OK, USAGE] if call in REFUSED_SINCE else [USAGE, OK]), call.reason
    assert new.read_bytes() == DEMO.read_bytes()
