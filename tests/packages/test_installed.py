"""The command, the library and the man page, where the packages put them."""

import gzip
import re
import shlex

import pytest
from installing import commands_of, help_of, options_of, output
from support import DEMO, ROOT

EXAMPLE = ROOT / "examples" / "top_terms.c"
MANUAL = "share/man/man1/termsift.1"


@pytest.fixture(params=["deb/usr", "moved", "other"])
def prefix(installed, request):
    return installed / request.param


def test_the_command_selects(prefix):
    options = ["--stopwords", "smart", "--class", "billing"]
    printed = output(prefix / "bin" / "termsift", "select", DEMO, *options, cwd=prefix)
    assert printed.splitlines()[1].startswith("billing\t1\trefund\t")


def check_example(program, prefix, **variables):
    assert output(program, **variables).startswith("billing: charged (1.000)\n")
    assert f"libtermsift.so.0 => {prefix}/lib" in output("ldd", program, **variables)


def test_a_program_links_by_pkg_config(prefix, tmp_path):
    (file,) = prefix.rglob("termsift.pc")
    only_there = {"PKG_CONFIG_LIBDIR": str(file.parent)}
    flags = output("pkg-config", "--cflags", "--libs", "termsift >= 0.1", **only_there)
    output("cc", EXAMPLE, *shlex.split(flags), "-o", tmp_path / "top_terms")
    check_example(tmp_path / "top_terms", prefix, LD_LIBRARY_PATH=str(file.parent.parent))


def test_a_program_links_by_cmake(prefix, tmp_path):
    (project,) = re.findall(r"```cmake\n(.*?)```", (ROOT / "docs/install.md").read_text(), re.S)
    (tmp_path / "CMakeLists.txt").write_text(project)
    (tmp_path / EXAMPLE.name).symlink_to(EXAMPLE)
    output("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    output("cmake", "--build", "build", cwd=tmp_path)
    check_example(tmp_path / "build" / "top_terms", prefix)


def test_the_package_depends_on_every_library_that_it_loads(installed, usr):
    control = (installed / "deb/DEBIAN/control").read_text()
    depends = re.findall(r"(\S+) \(>= ", re.search(r"^Depends:.*", control, re.M)[0])
    owned = {path.split("/")[-1] for path in output("dpkg", "--listfiles", *depends).split()}
    headers = output("objdump", "-p", usr / "bin/termsift", *usr.rglob("libtermsift.so"))
    needed = set(re.findall(r"NEEDED +(\S+)", headers))
    assert "libarchive.so.13" in needed and needed <= owned
    assert not re.search("RPATH|RUNPATH", headers)


def test_the_package_follows_debians_rules(installed, usr):
    assert "activate-noawait ldconfig" in (installed / "deb/DEBIAN/triggers").read_text()
    notices = (usr / "share/doc/termsift/copyright").read_text()
    assert notices.startswith((ROOT / "LICENSE").read_text())
    assert "Mike Bostock" in notices and "Yann Collet" in notices
    assert "@" not in (installed / "deb/DEBIAN/control").read_text()
    output("lintian", "--fail-on", "error,warning", installed / "termsift.deb")
    manual = gzip.decompress((usr / f"{MANUAL}.gz").read_bytes())
    assert manual == (installed / "moved" / MANUAL).read_bytes()


def test_other_prefixes_have_the_completions_where_the_shells_look(installed, usr):
    for name in ("bash-completion/completions/termsift", "zsh/site-functions/_termsift"):
        packaged = usr / "share" / name.replace("site-functions", "vendor-completions")
        assert (installed / "moved/share" / name).read_text() == packaged.read_text()


def rendered(usr, redirection=""):
    command = f"man --warnings=w -E UTF-8 termsift {redirection}"
    return output("sh", "-c", command, MANPATH=f"{usr}/share/man", MANWIDTH="80", LC_ALL="C.UTF-8")


def test_the_man_page_has_no_warnings(usr):
    assert rendered(usr, "2>&1 >/dev/null") == ""


def test_the_man_page_gives_each_command_its_options_and_examples(usr):
    page = rendered(usr)
    sections = dict(re.findall(r"^   (\S.*)\n((?:(?:    .*)?\n)*)", page, re.M))
    for command in commands_of(usr):
        (text,) = (
            sections[title] for title in sections if title.startswith(f"termsift {command} ")
        )
        examples = re.findall(r"^  (termsift .*)", help_of(usr, command), re.M)
        assert examples and all(example in text for example in examples)
        groups = re.search(r"Common options: (.*)\.", text)[1].split(", ")
        text += "".join(sections[group] for group in groups)
        tags = re.findall(r"^ {7}(-[\w-]+(?:, --\w+)?)", text, re.M)
        assert sorted(", ".join(tags).split(", ")) == sorted(options_of(usr, command))
