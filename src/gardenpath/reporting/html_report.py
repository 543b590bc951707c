"""One page for a reviewer: the main claims first, each with its evidence and figure."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, StrictUndefined

from gardenpath.claims.finding import HENDERSON
from gardenpath.reporting.plain_words import Tables, plain_words
from gardenpath.reporting.readme import Caption
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.reporting.typesetting import typeset_columns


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
    claims: dict[str, list[dict[str, Any]]] = {"main": [], "other": [], "henderson": []}
    for row in tables.get("claims", []):
        id, is_second = row["id"], row["paper"] == HENDERSON
        is_main = is_second or id.startswith("theorem-") or row["kind"] == "trained"
        figure = showing.get(id)
        title = id.replace("-", " ").capitalize()
        claim: dict[str, Any] = {**row, "title": title, "figure": figure}
        claim["file"] = f"build/{name}/data/claims/{checks.get(id, 'hypotheses')}.csv"
        claim["shows_figure"] = is_main and figure and unshown.pop(figure["name"], None)
        claims["henderson" if is_second else "main" if is_main else "other"].append(claim)
    source = f"--preset {name}" if is_preset else f"--config {name}.yaml"
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(template).render(
        name=name,
        command=f"gardenpath replicate {source}",
        verdicts=Counter(row["status"] for row in claims["main"] + claims["other"]).most_common(),
        summary=plain_words(tables),
        main_claims=claims["main"],
        other_claims=claims["other"],
        henderson_claims=claims["henderson"],
        other_figures=list(unshown.values()),
        has_networks="trained_vs_ceiling" in tables,
        tables=[
            TABLES[table]._asdict() | {"name": table, "columns": typeset_columns(rows)}
            for table, rows in tables.items()
            if rows and (TABLES[table].shown or table in ("trained_summary", "treebank_scores"))
        ],
    )
