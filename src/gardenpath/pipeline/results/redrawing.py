"""Runs the second stage alone: figures, typeset tables and pages, from finished tables."""

import json
import re
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gardenpath.pipeline.launching.snakemake_process import run_snakemake
from gardenpath.pipeline.pages.figure_catalogue import figures
from gardenpath.pipeline.pages.outline import EVERYTHING, PAGES, Outline, outline_of
from gardenpath.pipeline.results.article import ARTICLE, write_article
from gardenpath.pipeline.results.migrations import cautions, upgraded
from gardenpath.pipeline.results.results_folder import (
    MANIFEST,
    published_name,
    read_manifest,
    republish,
)
from gardenpath.pipeline.tracking.fingerprints import forget_fingerprints, library_version
from gardenpath.pipeline.tracking.provenance import changed_modules
from gardenpath.pipeline.tracking.records import first_few
from gardenpath.support.csv_files import read_rows, write_rows
from gardenpath.support.errors import InputError, InputWarning, nearest
from gardenpath.support.files import PathName, write_text
from gardenpath.support.hashes import file_hash
from gardenpath.support.locations import DEFAULT_PRESET, WORKFLOW
from gardenpath.support.type_checks import type_checked

_RANGES = {"width": (2.5, 20, "inches"), "font_size": (5, 20, "points")}


@dataclass
class Report:
    folder: Path
    files: list[str]  # within it
    notes: list[str]  # why the tables may not be what today's code makes


@type_checked
def report(
    preset: str | None = None,
    *,
    results: PathName | None = None,
    output: PathName | None = None,
    targets: Sequence[str] = (),
    width: float | None = None,
    font_size: float | None = None,
    panels: Sequence[int] = (),
    cores: int | None = None,
    article: bool = False,
) -> Report:
    """Redraw results/<preset>/ or `results` from its tables, in place or into `output`.

    With `article`, build that alone; `results` is then the folder of all presets' results.
    """
    if article:
        if preset or targets or width or font_size or panels:
            raise InputError("the article is of all presets, and takes no figure or size")
        folder = Path(output or results or "results")
        write_article(Path(results or "results"), folder)
        return Report(folder, [ARTICLE], [])
    if preset and results is not None:
        raise InputError("give either a preset or a folder of results")
    source = Path("results", preset or DEFAULT_PRESET) if results is None else Path(results)
    folder = source if output is None else Path(output)
    in_place = folder.resolve() == source.resolve()
    size = _size({"width": width, "font_size": font_size}, in_place)
    if panels and (in_place or len(targets) != 1 or min(panels) < 1):
        raise InputError("panels count from 1, and need the name of one figure, and -o")
    manifest = read_manifest(source)
    outline = outline_of(manifest)
    files = _files(outline, manifest, [Path(target).stem for target in targets], source)
    with tempfile.TemporaryDirectory(prefix="gardenpath-report-") as name:
        work = Path(name)
        notes = [*_stage_tables(source, manifest, outline, work / "stage"), *_code_notes(manifest)]
        for note in notes:
            warnings.warn(f"{source}: {note}", InputWarning, stacklevel=2)
        if drawn := [file for file in files if not file.endswith(".csv")]:
            arguments: list[object] = [f"stage/{file}" for file in drawn]
            arguments += ["--snakefile", WORKFLOW / "workflow/present.smk", "--config", size]
            arguments += [f"panels={json.dumps(list(panels))}"]
            arguments += ["--workflow-profile", WORKFLOW / "profiles/default"]
            run_snakemake([*arguments, "--cores", cores or "all"], work, {})
        sources = {file: str(work / "stage" / file) for file in drawn}
        if not in_place:  # the tables as they are stored; with the manifest, if the copy is whole
            stored = [published_name(file) for file in files if file not in drawn]
            retired = [file for file in retired_files(manifest) if (source / file).is_file()]
            stored += [] if targets else [*retired, MANIFEST]
            sources |= {file: str(source / file) for file in stored}
        if read_manifest(source) != manifest:
            raise InputError("changed while it was being drawn; run the command again", source)
        republish(sources, folder, in_place)
    return Report(folder, list(sources), notes)


def retired_files(manifest: Mapping[str, Any]) -> list[str]:
    """The figures and tables of these results that are no longer drawn. They stay as they are."""
    current = outline_of(manifest).files(EVERYTHING)
    listed = (re.fullmatch(r"(figures|tables)/\w+\.\w+", file) for file in manifest["artifacts"])
    return [file[0] for file in listed if file and file[0] not in current]


def _size(given: dict[str, float | None], in_place: bool) -> str:
    size = {key: value for key, value in given.items() if value is not None}
    for key, value in size.items():
        least, most, unit = _RANGES[key]
        if not least <= value <= most:
            name = key.replace("_", " ")
            raise InputError(f"the {name} must be from {least} to {most} {unit}, not {value:g}")
    if size and in_place:
        raise InputError("figures of another size go into another folder; name one with -o")
    return f"size={json.dumps(size)}"


def _files(
    outline: Outline, manifest: Mapping[str, Any], targets: list[str], source: Path
) -> list[str]:
    if not outline.tables:
        raise InputError("lists no tables; run gardenpath replicate", source / MANIFEST)
    for target in targets:
        if target in figures():
            for table in figures()[target].tables:
                if table not in outline.tables:
                    raise InputError(f"lacks the table {table}, which {target} shows", source)
        elif target not in outline.tables:
            advice = nearest(target, outline.targets)
            raise InputError(f"has no figure or table {target!r}; {advice}", source)
    if not targets:  # a run of only some targets has no pages
        targets = [EVERYTHING] if PAGES[0] in manifest["artifacts"] else outline.contents
    return list(dict.fromkeys(file for target in targets for file in outline.files(target)))


def _stage_tables(
    source: Path, manifest: Mapping[str, Any], outline: Outline, stage: Path
) -> list[str]:
    """Stage the tables in today's format, with the manifest, and say which were edited."""
    notes, stored = [], {}
    for table in outline.tables:
        name = published_name(f"tables/{table}.csv")
        if not (source / name).is_file():
            raise InputError("is missing, though the manifest lists it", source / name)
        if file_hash(source / name) != manifest["artifacts"][name]:
            notes.append(f"{name} was edited after it was computed")
        stored[table] = read_rows(source / name)
        write_rows(stage / f"tables/{table}.csv", upgraded(table, stored[table]))
    write_text(stage / MANIFEST, json.dumps({**manifest, "cautions": cautions(stored)}))
    return notes


def _code_notes(manifest: Mapping[str, Any]) -> list[str]:
    # Code is hashed by its syntax tree, which differs between versions of Python.
    if manifest["libraries"].get("python") != library_version("python"):
        return ["under this Python, the code behind the tables cannot be compared with today's"]
    forget_fingerprints()
    if not (changed := changed_modules(manifest)):
        return []
    cause = f"the code behind the tables has changed since they were made ({first_few(changed)})"
    return [f"{cause}; gardenpath replicate computes them again"]
