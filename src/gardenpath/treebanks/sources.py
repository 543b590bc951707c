"""The files of a treebank, from a file, a folder or a zip."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.files import PathName, decode, read_text

SUFFIXES = (".mrg", ".ptb", ".psd")


def plain_suffix(path: PathName) -> str:
    """A file's suffix in lower case, before any .gz."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def is_collection(path: PathName) -> bool:
    file = Path(path)
    if file.is_file():  # and not a pipe, which can be read only once
        with file.open("rb") as stream:
            return stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    return file.is_dir()


def texts(path: PathName, glob: str | None, skipped: list[str]) -> Iterator[tuple[str, str]]:
    """Each chosen file's name and text, in name order. The others' names go to `skipped`."""
    root = Path(path)
    if not is_collection(root):
        yield str(path), read_text(path)
    elif root.is_dir():
        names = [file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file()]
        for name in _chosen(names, glob, skipped, path):
            yield str(root / name), read_text(root / name)
    else:
        try:
            with zipfile.ZipFile(root) as archive:
                names = [name for name in archive.namelist() if not name.endswith("/")]
                for name in _chosen(names, glob, skipped, path):
                    yield f"{path}/{name}", decode(archive.read(name), f"{path}/{name}")
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise InputError(f"cannot be read as a zip: {error}", path) from None


def _chosen(names: list[str], glob: str | None, skipped: list[str], path: PathName) -> list[str]:
    # What macOS, editors and version control leave behind is no part of a treebank.
    names = sorted(name for name in names if not re.search(r"(^|/)(\.|__MACOSX)", name))
    if glob:
        patterns = (glob, f"*/{glob.removeprefix('**/')}", glob.removeprefix("**/"))
        chosen = [name for name in names if any(fnmatchcase(name, p) for p in patterns)]
    else:
        typed = [name for name in names if plain_suffix(name) in SUFFIXES]
        notices = ("README", "LICEN")
        chosen = typed or [n for n in names if not Path(n).name.upper().startswith(notices)]
    if not chosen:
        raise InputError(f"no file matches {glob}" if glob else "holds no files", path)
    skipped += sorted(set(names) - set(chosen))
    return chosen
