"""build_wheel.py SOURCE FOLDER builds a wheel that needs no library of ours from the system.

SOURCE is whatever pip takes. The tools of wheel-tools.txt must be beside this interpreter.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# What may be bundled, and the licence that we use it under. None may be the GPL.
LICENCES = {
    "libacl": "LGPL-2.1-or-later",
    "libarchive": "BSD-2-Clause",
    "libbrotlicommon": "MIT",
    "libbrotlidec": "MIT",
    "libbz2": "bzip2-1.0.6",
    "libcrypto": "Apache-2.0",
    "libexpat": "MIT",
    "libgmp": "LGPL-3.0-or-later",
    "libicudata": "Unicode-DFS-2016",
    "libicuuc": "Unicode-DFS-2016",
    "liblz4": "BSD-2-Clause",
    "liblzma": "public domain or 0BSD",
    "libminizip": "Zlib",
    "libnettle": "LGPL-3.0-or-later",
    "libsimdjson": "Apache-2.0",
    "libstemmer": "BSD-3-Clause",
    "libsvm": "BSD-3-Clause",
    "libutf8proc": "MIT",
    "libxlsxwriter": "BSD-2-Clause, with tmpfileplus under MPL-2.0",
    "libxml2": "MIT",
    "libzstd": "BSD-3-Clause",
}


def run_tool(*arguments: object) -> None:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # for patchelf
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, env={**os.environ, "PATH": path}, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def debian_package(library: Path) -> str:
    """The package of a bundled library, whose name auditwheel has given a hash."""
    original = re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name)
    owners = subprocess.check_output(["dpkg-query", "--search", f"*/{original}"], text=True)
    return owners.split(":")[0]


def require_expat_by_its_file(tree: Path) -> None:
    """auditwheel expects libexpat.so.1 of any system, but Python's slim images lack it.

    It bundles the library once that is needed by another name.
    """
    link = subprocess.check_output(["cc", "-print-file-name=libexpat.so.1"], text=True)
    patchelf = Path(sys.executable).with_name("patchelf")
    names = ["libexpat.so.1", Path(link.strip()).resolve().name]
    for path in (*tree.glob("termsift/*.so"), *tree.glob("*.data/scripts/*")):
        subprocess.run([str(patchelf), "--replace-needed", *names, str(path)], check=True)


def unpack(wheels: Path, folder: Path) -> Path:
    run_tool("wheel", "unpack", "--dest", folder, *wheels.iterdir())
    (tree,) = folder.iterdir()
    return tree


def add_licences(tree: Path) -> None:
    (metadata,) = tree.glob("*.dist-info")
    folder = metadata / "licenses" / "bundled"
    folder.mkdir(parents=True)
    lines = ["library\tlicence\tsource package and version\n"]
    for library in sorted(tree.glob("termsift.libs/*")):
        name = library.name.split("-")[0]
        if name not in LICENCES:
            sys.exit(f"the wheel would bundle {name}; check its licence and list it in {__file__}")
        package = debian_package(library)
        query = ["dpkg-query", "--show", "-f", "${source:Package} ${source:Version}", package]
        lines.append(f"{name}\t{LICENCES[name]}\t{subprocess.check_output(query, text=True)}\n")
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{name}.txt")
    # The notices only point to these. The LGPL 3 is a set of permissions added to the GPL 3.
    for text in ("Apache-2.0", "LGPL-2.1", "LGPL-3", "GPL-3", "MPL-2.0"):
        shutil.copy(f"/usr/share/common-licenses/{text}", folder)
    (folder / "index.tsv").write_text("".join(lines))


def main(source: str, folder: str) -> None:
    if not shutil.which("dpkg-query"):
        sys.exit("the bundled libraries' notices come from Debian's or Ubuntu's packages")
    with tempfile.TemporaryDirectory() as scratch:
        built, patched, repaired, unpacked = (Path(scratch, name) for name in "1234")
        run_tool("pip", "wheel", "--no-deps", "--wheel-dir", built, source)
        tree = unpack(built, patched)
        require_expat_by_its_file(tree)
        run_tool("wheel", "pack", "--dest-dir", built, tree)  # replaces the first
        run_tool("auditwheel", "repair", "-z", 0, "--wheel-dir", repaired, *built.iterdir())
        tree = unpack(repaired, unpacked)
        add_licences(tree)
        Path(folder).mkdir(parents=True, exist_ok=True)
        run_tool("wheel", "pack", "--dest-dir", folder, tree)


if __name__ == "__main__":
    main(*sys.argv[1:])
