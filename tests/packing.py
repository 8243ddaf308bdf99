"""Makes archives and compressed files."""

import bz2
import gzip
import io
import lzma
import subprocess
import tarfile
import zipfile


def zstd(data, *options):
    done = subprocess.run(["zstd", "-c", *options], input=data, capture_output=True, check=True)
    return done.stdout


COMPRESS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def tar_of(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return out.getvalue()


def zip_of(files, compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()
