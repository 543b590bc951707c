"""One page for a reviewer: the main claims first, each with its evidence and figure."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, StrictUndefined

from gardenpath.claims.finding import HENDERSON
from gardenpath.csv_files import Row
from gardenpath.reporting.figure_catalogue import figures as all_figures
from gardenpath.reporting.plain_words import plain_words
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.reporting.typesetting import typeset_columns


def html_report(
    template: str,
    name: str,
    command: str,
    claims: Sequence[Row],
    pictures: Mapping[str, bytes],
    tables: Mapping[str, Sequence[Row]],
) -> str:
    """Each claim also has `file`, the target that regenerates it. `pictures` are PNG files."""
    figures = {
        figure: all_figures()[figure]._asdict() | {"name": figure, "data": b64encode(png).decode()}
        for figure, png in pictures.items()
    }
    unshown = dict(figures)
    main: list[dict[str, Any]] = []
    others: list[dict[str, Any]] = []
    henderson: list[dict[str, Any]] = []
    for row in claims:
        figure = next(
            (name for name, entry in all_figures().items() if row["id"] in entry.claims), ""
        )
        is_second = row["paper"] == HENDERSON
        is_main = is_second or row["id"].startswith("theorem-") or row["kind"] == "trained"
        (henderson if is_second else main if is_main else others).append(
            {
                **row,
                "title": row["id"].replace("-", " ").capitalize(),
                "figure": figures.get(figure),
            }
            | {"shows_figure": is_main and unshown.pop(figure, None) is not None}
        )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(template).render(
        name=name,
        command=command,
        verdicts=Counter(row["status"] for row in (*main, *others)).most_common(),
        summary=plain_words(tables),
        main_claims=main,
        other_claims=others,
        henderson_claims=henderson,
        other_figures=list(unshown.values()),
        has_networks="trained_vs_ceiling" in tables,
        tables=[
            TABLES[table]._asdict() | {"name": table, "columns": typeset_columns(rows)}
            for table, rows in tables.items()
            if rows and (TABLES[table].shown or table in ("trained_summary", "treebank_scores"))
        ],
    )
