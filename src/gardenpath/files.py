"""Reading text as people save it, and writing it whole or not at all."""

import codecs
import gzip
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from gardenpath.errors import InputError

PathName = str | os.PathLike[str]

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),  # starts like UTF-16's, so it comes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]


def read_text(path: PathName) -> str:
    """The text of a file in UTF-8, UTF-16 or Latin-1, gzipped or not, with plain newlines."""
    try:
        data = Path(path).read_bytes() if Path(path).is_file() else _stream_bytes(str(path))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", path) from None
    return decode(data, path)


@cache
def _stream_bytes(path: str) -> bytes:
    """A pipe can be read only once, but a file's kind is told before it is read."""
    return Path(path).read_bytes()


def decode(data: bytes, file: PathName) -> str:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.decompress(data)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"damaged gzip data: {error}", file) from None
    encoding = _declared_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        # Bytes that are partly good UTF-8 are damaged, and Latin-1 would garble the rest.
        if encoding or _is_mostly_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            cause = f"not valid {(encoding or 'utf-8').upper()}; save it again as UTF-8"
            raise InputError(cause, file, line) from None
        text = _decode_western(data)
    if "\0" in text:
        raise InputError("not a text file", file, text.count("\n", 0, text.index("\0")) + 1)
    # Concatenated files carry a byte order mark at the start of each part.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > len(data[:4096]) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= broken


def _decode_western(data: bytes) -> str:
    try:
        return data.decode("cp1252")  # Latin-1, with quotes and dashes for its control codes
    except UnicodeDecodeError:
        return data.decode("latin-1")


@contextmanager
def atomic(path: PathName) -> Iterator[Path]:
    """Yield a temporary file name that replaces `path` if the block succeeds."""
    target = Path(path).resolve()
    if target.is_dir():
        raise InputError("is a folder, not a file", path)
    if Path(path).exists() and not target.is_file():  # a pipe or a device cannot be replaced
        yield Path(path)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield temporary
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def write_text(path: PathName, text: str) -> None:
    data = text.encode()
    with atomic(path) as temporary:
        zipped = temporary.suffix == ".gz"
        temporary.write_bytes(gzip.compress(data, mtime=0) if zipped else data)


def write_record(
    path: PathName, kind: str, version: int, indent: int | None = 1, **fields: Any
) -> None:
    """Write a JSON object that names its format and version."""
    record = {"format": f"gardenpath-{kind}", "version": version, **fields}
    write_text(path, json.dumps(record, ensure_ascii=False, indent=indent) + "\n")


def read_record(path: PathName, kind: str, version: int) -> dict[str, Any]:
    """Read what `write_record` wrote, in `version` or an earlier one."""
    try:
        record = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from None
    if not isinstance(record, dict) or record.get("format") != f"gardenpath-{kind}":
        raise InputError(f"not a gardenpath {kind} file", path)
    if record.get("version") not in range(1, version + 1):
        cause = f"{kind} format {record.get('version')} needs a newer gardenpath"
        raise InputError(cause, path)
    return record
