"""Copies finished files from build/ to results/, and notices when results/ is altered."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gardenpath.errors import InputError
from gardenpath.files import PathName, atomic, read_record, write_record

VERSION = 2  # of the manifest; version 1 had only the artifacts
MANIFEST = "manifest.json"

Hashes = dict[str, str | None]


def file_hash(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def read_manifest(results: PathName) -> dict[str, Any]:
    return read_record(Path(results, MANIFEST), "manifest", VERSION)


class Results:
    """A results folder, in which a file is ours only if the manifest or the ledger lists it.

    The ledger is written before the files and the manifest after them, so a kill in between
    leaves none of ours that looks like the user's.
    """

    def __init__(self, folder: Path, ledger: Path) -> None:
        self.folder, self.ledger = folder, ledger
        self.listed = _listed(folder / MANIFEST, "manifest", VERSION)
        self.written = _listed(ledger, "ledger", 1)

    def refuse_to_replace_others(self, sources: Mapping[str, str]) -> None:
        ours = {*self.listed, *self.written, *([MANIFEST] if self.listed else [])}
        for name, source in {**sources, MANIFEST: ""}.items():
            path = self.folder / name
            if name not in ours and path.exists() and file_hash(path) != file_hash(Path(source)):
                cause = "is in the way of a result, and is not gardenpath's"
                raise InputError(f"{cause}; move it, or give the run another name", path)

    def is_edited(self, name: str) -> bool:
        found = file_hash(self.folder / name)
        return found is not None and found not in (self.listed.get(name), self.written.get(name))


def ledger_beside(receipt: PathName) -> Path:
    return Path(receipt).with_name("ledger")


def publish(
    sources: Mapping[str, str],
    results: Path,
    receipt: Path,
    complete: bool,
    provenance: Mapping[str, Any] | None = None,
) -> None:
    """Only a complete run prunes, and only unedited files that the previous manifest lists."""
    folder = Results(results, ledger_beside(receipt))
    folder.refuse_to_replace_others(sources)
    hashes: Hashes = {name: file_hash(Path(source)) for name, source in sources.items()}
    outdated = [name for name in sources if file_hash(results / name) != hashes[name]]
    for name in filter(folder.is_edited, outdated):
        kept = receipt.parent / "edited" / str(file_hash(results / name))[:12] / name
        _copy(results / name, kept)
        print(f"{results / name} was edited; that version is kept as {kept}")
    write_record(folder.ledger, "ledger", 1, artifacts=folder.written | hashes | {MANIFEST: None})
    for name in outdated:
        _copy(Path(sources[name]), results / name)
    if complete:
        for name in folder.listed.keys() - hashes.keys():
            path = results / name
            is_inside = path.parent.resolve().is_relative_to(results.resolve())
            if is_inside and path.is_file() and not folder.is_edited(name):
                path.unlink()
    _remove_half_written(results, {*sources, MANIFEST})
    artifacts = dict(sorted((hashes if complete else folder.listed | hashes).items()))
    described = {"complete": complete, **(provenance or {}), "artifacts": artifacts}
    write_record(results / MANIFEST, "manifest", VERSION, **described)
    write_record(folder.ledger, "ledger", 1, artifacts=artifacts | {MANIFEST: None})
    if complete:
        hashes[MANIFEST] = file_hash(results / MANIFEST)
    write_record(receipt, "receipt", 1, artifacts=hashes)


def forget_if_altered(receipt: PathName, results: PathName) -> None:
    """Snakemake cannot see an overwritten file. Without its receipt, it publishes again."""
    listed = _listed(Path(receipt), "receipt", 1)
    if not listed or any(file_hash(Path(results, name)) != listed[name] for name in listed):
        Path(receipt).unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    with atomic(target) as temporary:
        temporary.write_bytes(source.read_bytes())


def _remove_half_written(results: Path, names: set[str]) -> None:
    """The temporary files of `atomic` that a killed job left."""
    for path in list(results.rglob(".*")):
        final = path.with_name(re.sub(r"^\.\d+\.", "", path.name))
        if final != path and final.relative_to(results).as_posix() in names:
            path.unlink()


def _listed(path: Path, kind: str, version: int) -> Hashes:
    """Nothing if the file is missing or damaged: then nothing is known to be ours."""
    try:
        artifacts = read_record(path, kind, version).get("artifacts")
    except InputError:
        return {}
    return artifacts if isinstance(artifacts, dict) else {}
