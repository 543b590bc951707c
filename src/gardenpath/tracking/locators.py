"""Where a large input lies. A recipe names only its content, so moving it reruns nothing."""

import hashlib
from pathlib import Path

from gardenpath.files import write_text
from gardenpath.locations import STATE


def locate(content: str, path: str | None) -> str:
    """Note where `content` is, or that the job is to look for it."""
    note, text = _note(content), path or ""
    if not note.exists() or note.read_text("utf-8") != text:
        write_text(note, text)
    return content


def located(content: str) -> str | None:
    return _note(content).read_text("utf-8") or None


def _note(content: str) -> Path:
    return STATE / "locations" / hashlib.sha256(content.encode()).hexdigest()[:20]


def content_hash(path: Path) -> str:
    """Of a file, or of a folder's files and their names."""
    digest = hashlib.sha256()
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = file.relative_to(path)
        if file.is_file() and not any(part.startswith(".") for part in name.parts):
            with file.open("rb") as stream:
                digest.update(bytes(name) + hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:20]
