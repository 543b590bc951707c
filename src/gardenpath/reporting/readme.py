"""The page that presents a run: verdicts first, then every figure and table."""

from collections.abc import Iterator, Mapping, Sequence

from gardenpath.reporting.catalogue import FIGURES, TABLES
from gardenpath.reporting.csv_files import Row
from gardenpath.reporting.plain_words import plain_words
from gardenpath.reporting.typesetting import markdown_table, markdown_text

_KEY = """\
"Holds-with-repair" means that the claim needs the small change that its evidence names.
Every check has a control, a case with a known answer; if it gets that wrong, the
verdict is "inconclusive". S1 to S17 refer to gardenpath's `docs/errata.md`."""


def readme(name: str, figures: Sequence[str], tables: Mapping[str, Sequence[Row]]) -> str:
    return "\n\n".join(part.strip() for part in _parts(name, figures, tables)) + "\n"


def _parts(name: str, figures: Sequence[str], tables: Mapping[str, Sequence[Row]]) -> Iterator[str]:
    claims = tables.get("claims", [])
    theorems = [row for row in claims if row["id"].startswith("theorem-")]
    yield f"# Li & Risteski 2021, replicated: {markdown_text(name)}"
    for heading, statements in (summary := plain_words(tables)).items():
        yield f"## {heading}"
        yield "\n".join(f"- {markdown_text(statement)}" for statement in statements)
    if summary and claims:
        yield "## Verdicts"
    yield markdown_table(
        [{"id": r["id"], "verdict": r["status"], "claim": r["claim"]} for r in theorems or claims]
    )
    yield _KEY
    yield "The same, as one page to download: [report.html](report.html)."
    if "trained_vs_ceiling" in tables:
        yield (
            "The paper itself has no experiments. The networks here have the sizes in this run's "
            "config; in every preset but `full` they are far smaller than the published ones."
        )
    for figure in figures:
        entry = FIGURES[figure]
        yield f"## {entry.title}"
        yield f"![{entry.title}](figures/{figure}.png)"
        yield f"{entry.caption} ([PDF](figures/{figure}.pdf), [SVG](figures/{figure}.svg))"
    yield "## Every claim"
    for row in claims:
        claim, evidence, control = (markdown_text(row[k]) for k in ("claim", "evidence", "control"))
        yield f"**`{row['id']}`: {row['status']}.** {claim}"
        yield f"- Evidence: {evidence}\n- Control: {control}"
    for table, rows in tables.items():
        if TABLES[table].shown:
            yield from (f"## {TABLES[table].title}", TABLES[table].caption, markdown_table(rows))
    yield "## All tables"
    yield "\n".join(f"- **{TABLES[t].title}** ({_links(t)}). {TABLES[t].caption}" for t in tables)


def _links(table: str) -> str:
    links = ["[CSV](claims.csv)" if table == "claims" else f"[CSV](tables/{table}.csv)"]
    if TABLES[table].typeset:
        links += [f"[Markdown](tables/{table}.md)", f"[LaTeX](tables/{table}.tex)"]
    return ", ".join(links)
