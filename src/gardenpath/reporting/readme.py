"""The page that presents a run: findings and verdicts first, then every figure and table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gardenpath.claims.finding import HENDERSON, LI_RISTESKI
from gardenpath.csv_files import Row
from gardenpath.reporting.plain_words import Tables, plain_words
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.reporting.typesetting import markdown_table, markdown_text

Caption = Mapping[str, Any]  # a figure's FigureEntry, with its `name`

_KEY = """\
"Holds-with-repair" means that the claim needs the small change that its evidence names.
Every check has a control, a case with a known answer. The verdict is "inconclusive" if the check
gets that wrong, or if an experiment's interval is too wide. S1 to S17 refer to gardenpath's
`docs/papers/errata.md`."""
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
    claims = tables.get("claims", [])
    first, second = ([r for r in claims if r["paper"] == p] for p in (LI_RISTESKI, HENDERSON))
    yield f"# Li & Risteski 2021, replicated: {markdown_text(name)}"
    for heading, statements in (summary := plain_words(tables)).items():
        yield f"## {heading}"
        yield "\n".join(f"- {markdown_text(statement)}" for statement in statements)
    if summary and first:
        yield "## Verdicts"
    yield _verdicts([row for row in first if row["id"].startswith("theorem-")] or first)
    yield _KEY
    yield "The same, as one page to download: [report.html](report.html)."
    if "trained_vs_ceiling" in tables:
        yield _SIZES
    later = [figure for figure in figures if ".henderson." in figure["module"]]
    yield from _figures([figure for figure in figures if figure not in later], "##")
    if second or later:
        yield from ("## Henderson 2020", _HENDERSON, _verdicts(second), *_figures(later, "###"))
    yield "## Every claim" if claims else ""
    for row in claims:
        claim, evidence, control = (markdown_text(row[k]) for k in ("claim", "evidence", "control"))
        yield f"**`{row['id']}`: {row['status']}.** {claim}"
        yield f"- Evidence: {evidence}\n- Control: {control}"
    for table, rows in tables.items():
        if TABLES[table].shown:
            yield from (f"## {TABLES[table].title}", TABLES[table].caption, markdown_table(rows))
    yield "## All tables"
    yield "\n".join(f"- **{TABLES[t].title}** ({_links(t)}). {TABLES[t].caption}" for t in tables)


def _verdicts(claims: Sequence[Row]) -> str:
    rows = [{"id": row["id"], "verdict": row["status"], "claim": row["claim"]} for row in claims]
    return markdown_table(rows)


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
