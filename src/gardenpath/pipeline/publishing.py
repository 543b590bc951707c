"""Copies finished files from build/ to results/, and notices when results/ is altered."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.files import PathName, atomic, read_record, write_record

VERSION = 1
MANIFEST = "manifest.json"


def file_hash(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def publish(sources: Mapping[str, str], results: Path, receipt: Path, complete: bool) -> None:
    """Only a complete run prunes, and only what the previous manifest lists."""
    previous = _listed(results / MANIFEST, "manifest")
    hashes = {name: file_hash(Path(source)) for name, source in sources.items()}
    for name, source in sources.items():
        if file_hash(results / name) != hashes[name]:
            with atomic(results / name) as temporary:
                temporary.write_bytes(Path(source).read_bytes())
    if complete:
        for name in previous.keys() - hashes.keys():
            path = results / name
            if path.parent.resolve().is_relative_to(results.resolve()) and path.is_file():
                path.unlink()
    artifacts = dict(sorted((hashes if complete else previous | hashes).items()))
    write_record(results / MANIFEST, "manifest", VERSION, artifacts=artifacts)
    if complete:
        hashes[MANIFEST] = file_hash(results / MANIFEST)
    write_record(receipt, "receipt", VERSION, artifacts=hashes)


def forget_if_altered(receipt: PathName, results: PathName) -> None:
    """Snakemake cannot see an overwritten file. Without its receipt, it publishes again."""
    listed = _listed(Path(receipt), "receipt")
    if not listed or any(file_hash(Path(results, name)) != listed[name] for name in listed):
        Path(receipt).unlink(missing_ok=True)


def _listed(path: Path, kind: str) -> dict[str, str | None]:
    """Nothing if the file is missing or damaged: then nothing is known to be ours."""
    try:
        artifacts = read_record(path, kind, VERSION).get("artifacts")
    except InputError:
        return {}
    return artifacts if isinstance(artifacts, dict) else {}
