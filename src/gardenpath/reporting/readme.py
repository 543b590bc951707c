"""The page that presents a run: findings and verdicts first, then every figure and table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gardenpath.claims.finding import HENDERSON, LI_RISTESKI, OURS
from gardenpath.csv_files import Row
from gardenpath.reporting.claim_groups import KEY, ON_OURS, claims_by_paper, evidence_tables
from gardenpath.reporting.plain_words import Tables, plain_words
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.reporting.typesetting import (
    markdown_table,
    markdown_text,
    with_the_toy_grammar_named,
)

Caption = Mapping[str, Any]  # a figure's FigureEntry, with its `name`

_ERRATA = "S1 to S17 are the slips and remarks in gardenpath's `docs/papers/errata.md`."
_HEADINGS = {
    LI_RISTESKI: "Li & Risteski 2021",
    HENDERSON: "Henderson 2020",
    OURS: "Our own questions",
}
_SIZES = """\
The papers themselves have no experiments. The networks here have the sizes in this run's config; in
every preset but `full` they are far smaller than the published ones."""
_HENDERSON = """\
"The Unstoppable Rise of Computational Linguistics in Deep Learning" argues that attention makes a
network an induced-structure model. Our experiments test the direction of an effect in small
networks, and not the figures of its Table 1. gardenpath's `docs/papers/henderson.md` has the
methods, and lists what is not tested."""


def readme(name: str, figures: Sequence[Caption], tables: Tables) -> str:
    return "\n\n".join(part.strip() for part in _parts(name, figures, tables) if part) + "\n"


def _parts(name: str, figures: Sequence[Caption], tables: Tables) -> Iterator[str]:
    claims = claims_by_paper(tables)
    yield f"# Li & Risteski 2021, replicated: {markdown_text(name)}"
    for heading, statements in plain_words(tables).items():
        yield f"## {heading}"
        yield "\n".join(f"- {markdown_text(statement)}" for statement in statements)
    if claims[LI_RISTESKI]:
        yield from (f"## {_HEADINGS[LI_RISTESKI]}", _verdicts(claims[LI_RISTESKI]))
    if claims[OURS]:
        yield from (f"## {_HEADINGS[OURS]}", ON_OURS, _verdicts(claims[OURS]))
    yield f"{KEY} {_ERRATA}"
    yield "The same, as one page to download: [report.html](report.html)."
    if "trained_vs_ceiling" in tables:
        yield _SIZES
    later = [figure for figure in figures if ".henderson." in figure["module"]]
    yield from _figures([figure for figure in figures if figure not in later], "##")
    if claims[HENDERSON] or later:
        yield from (f"## {_HEADINGS[HENDERSON]}", _HENDERSON, _verdicts(claims[HENDERSON]))
        yield from _figures(later, "###")
    yield "## Every claim" if any(claims.values()) else ""
    for paper, group in claims.items():
        yield f"### Evidence: {_HEADINGS[paper]}" if group else ""
        yield from (_evidence(claim, tables) for claim in group)
    for table, rows in with_the_toy_grammar_named(tables).items():
        if TABLES[table].shown:
            yield from (f"## {TABLES[table].title}", TABLES[table].caption, markdown_table(rows))
    yield "## All tables"
    yield "\n".join(f"- **{TABLES[t].title}** ({_links(t)}). {TABLES[t].caption}" for t in tables)


def _verdicts(claims: Sequence[Row]) -> str:
    columns = {"id": "id", "section": "section", "verdict": "status", "claim": "claim"}
    if not any(row["section"] for row in claims):
        del columns["section"]
    return markdown_table([{name: row[key] for name, key in columns.items()} for row in claims])


def _evidence(claim: Row, tables: Tables) -> str:
    links = (f"[{TABLES[t].title}](tables/{t}.csv)" for t in evidence_tables(claim, tables))
    facts = {key: markdown_text(claim[key]) for key in ("section", "evidence", "control")}
    facts["tables"] = ", ".join(links)
    lines = "\n".join(f"- {name.capitalize()}: {fact}" for name, fact in facts.items() if fact)
    return f"**`{claim['id']}`: {claim['status']}.** {markdown_text(claim['claim'])}\n\n{lines}"


def _figures(figures: Sequence[Caption], level: str) -> Iterator[str]:
    for figure in figures:
        name, title = figure["name"], figure["title"]
        yield f"{level} {title}"
        yield f"![{title}](figures/{name}.png)"
        yield f"{figure['caption']} ([PDF](figures/{name}.pdf), [SVG](figures/{name}.svg))"


def _links(table: str) -> str:
    links = ["[CSV](claims.csv)" if table == "claims" else f"[CSV](tables/{table}.csv)"]
    if TABLES[table].typeset:
        links += [f"[Markdown](tables/{table}.md)", f"[LaTeX](tables/{table}.tex)"]
    return ", ".join(links)
