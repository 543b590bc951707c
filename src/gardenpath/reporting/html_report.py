"""One page for a reviewer: the main claims first, each with its evidence and figure."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, StrictUndefined

from gardenpath.claims.finding import HENDERSON, LI_RISTESKI, OURS
from gardenpath.reporting.claim_groups import KEY, ON_OURS, claims_by_paper, evidence_tables
from gardenpath.reporting.plain_words import Tables, plain_words
from gardenpath.reporting.readme import Caption
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.reporting.typesetting import typeset_columns, with_the_toy_grammar_named


def html_report(
    template: str,
    pictures: Mapping[str, bytes],
    tables: Tables,
    *,
    name: str,
    is_preset: bool,
    figures: Sequence[Caption],
    checks: Mapping[str, str],
) -> str:
    """Fill the template. `pictures` are PNG files, and `checks` name the check of each claim."""
    unshown = {f["name"]: {**f, "data": b64encode(pictures[f["name"]]).decode()} for f in figures}
    showing = {claim: figure for figure in unshown.values() for claim in figure["claims"]}
    claims: dict[str, list[dict[str, Any]]] = {}
    embedded = {"trained_summary", "treebank_scores"}
    for paper, rows in claims_by_paper(tables).items():
        claims[paper] = []
        for row in rows:
            id, cited = row["id"], evidence_tables(row, tables)
            figure, title = showing.get(id), id.replace("-", " ").capitalize()
            is_main = paper == HENDERSON or id.startswith("theorem-") or row["kind"] == "trained"
            claim: dict[str, Any] = {**row, "title": title, "figure": figure, "is_main": is_main}
            claim["tables"] = {table: TABLES[table].title for table in cited}
            claim["file"] = f"build/{name}/data/claims/{checks.get(id, 'hypotheses')}.csv"
            claim["shows_figure"] = is_main and figure and unshown.pop(figure["name"], None)
            claims[paper].append(claim)
            embedded.update(cited)
    source = f"--preset {name}" if is_preset else f"--config {name}.yaml"
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(template).render(
        name=name,
        command=f"gardenpath replicate {source}",
        summary=plain_words(tables),
        key=KEY,
        on_ours=ON_OURS,
        li_risteski_claims=claims[LI_RISTESKI],
        henderson_claims=claims[HENDERSON],
        our_claims=claims[OURS],
        other_figures=list(unshown.values()),
        has_networks="trained_vs_ceiling" in tables,
        tables=[
            TABLES[table]._asdict() | {"name": table, "columns": typeset_columns(rows)}
            for table, rows in with_the_toy_grammar_named(tables).items()
            if rows and (TABLES[table].shown or table in embedded)
        ],
    )
