"""build_wheel.py PREFIX FOLDER builds the wheels, with the PREFIX that wheel-libraries.sh made.

The tools of wheel-tools.txt must be beside this interpreter.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLATFORM = "manylinux_2_28_x86_64"

# What a wheel may hold, with its Debian package and the licence that we take. None may be the GPL.
LIBRARIES = {
    "d3": ("node-d3", "BSD-3-Clause"),
    "libarchive": ("libarchive-dev", "BSD-2-Clause"),
    "libbrotlicommon": ("libbrotli-dev", "MIT"),
    "libbrotlidec": ("libbrotli-dev", "MIT"),
    "libbz2": ("libbz2-dev", "bzip2-1.0.6"),
    "libexpat": ("libexpat1-dev", "MIT"),
    "libgmp": ("libgmp-dev", "LGPL-3.0-or-later"),
    "libicudata": ("libicu-dev", "Unicode-DFS-2016"),
    "libicuuc": ("libicu-dev", "Unicode-DFS-2016"),
    "liblz4": ("liblz4-dev", "BSD-2-Clause"),
    "liblzma": ("liblzma-dev", "public domain or 0BSD"),
    "libnettle": ("nettle-dev", "LGPL-3.0-or-later"),
    "libsimdjson": ("libsimdjson-dev", "Apache-2.0"),
    "libstemmer": ("libstemmer-dev", "BSD-3-Clause"),
    "libsvm": ("libsvm-dev", "BSD-3-Clause"),
    "libutf8proc": ("libutf8proc-dev", "MIT"),
    "libxlsxwriter": ("libxlsxwriter-dev", "BSD-2-Clause; minizip: Zlib; tmpfileplus: MPL-2.0"),
    "libxxhash": ("libxxhash-dev", "BSD-2-Clause"),
    "libzstd": ("libzstd-dev", "BSD-3-Clause"),
}


def run_tool(python: object, *arguments: object, **variables: object) -> None:
    variables["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"  # for patchelf
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    command = [str(python), "-m", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def add_licences(tree: Path, prefix: Path) -> None:
    shared = {path.name.split("-")[0] for path in tree.glob("termsift.libs/*")}
    static = {path.stem for path in prefix.glob("lib/*.a")} - {"libglue"}  # which is ours
    if unknown := (shared | static) - set(LIBRARIES):
        sys.exit(f"the wheel would hold {unknown}; check the licence and list it in {__file__}")
    (metadata,) = tree.glob("*.dist-info")
    folder = metadata / "licenses" / "bundled"
    folder.mkdir(parents=True)
    lines = ["library\tlicence\tDebian's source package and version\n"]
    for name, (package, licence) in LIBRARIES.items():
        query = ["dpkg-query", "--show", "-f", "${source:Package} ${source:Version}", package]
        lines.append(f"{name}\t{licence}\t{subprocess.check_output(query, text=True)}\n")
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{name}.txt")
    # The notices only point to these. The LGPL 3 is a set of permissions added to the GPL 3.
    for text in ("Apache-2.0", "LGPL-3", "GPL-3", "MPL-2.0"):
        shutil.copy(f"/usr/share/common-licenses/{text}", folder)
    (folder / "index.tsv").write_text("".join(lines))


def build(python: Path, prefix: Path, folder: Path, scratch: Path) -> None:
    built, repaired, unpacked = (scratch / name for name in "123")
    shutil.rmtree(prefix / "build", ignore_errors=True)  # the cache needs the same path each time
    run_tool(
        python,
        *("pip", "wheel", "--no-deps", "--wheel-dir", built, ROOT),
        CCACHE_DIR=prefix / "cache",
        SKBUILD_BUILD_DIR=prefix / "build",
        SKBUILD_CMAKE_ARGS=f"-DCMAKE_TOOLCHAIN_FILE={prefix}/toolchain.cmake",
    )
    run_tool(
        sys.executable,
        *("auditwheel", "repair", "--plat", PLATFORM, "--only-plat", "-z", 0),
        *("--wheel-dir", repaired, *built.iterdir()),
    )
    run_tool(sys.executable, "wheel", "unpack", "--dest", unpacked, *repaired.iterdir())
    (tree,) = unpacked.iterdir()
    add_licences(tree, prefix)
    run_tool(sys.executable, "wheel", "pack", "--dest-dir", folder, tree)


def main(prefix: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for python in sorted(prefix.glob("python*/bin/python")):
        with tempfile.TemporaryDirectory() as scratch:
            build(python, prefix, folder, Path(scratch))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
