"""Rows as Markdown and LaTeX tables. Every cell is escaped."""

import re
from collections.abc import Mapping, Sequence

from gardenpath.csv_files import Row, is_number

_LATEX = {character: f"\\{character}" for character in "&%$#_{}"}
_LATEX |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"|": r"\textbar{}", "<": r"\textless{}", ">": r"\textgreater{}"}
_LATEX |= {"[": "{[}", "*": "{*}", '"': "''"}
_IN_PERCENT = ("score", "loss", "gain", "low", "high", "full_f1", "sentence_f1", "undecided")
_WRAP_ABOVE = 40  # characters; longer LaTeX cells become paragraphs


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(text.split()))


def latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))


def with_the_toy_grammar_named(tables: Mapping[str, Sequence[Row]]) -> dict[str, list[Row]]:
    """Mark the grammar `english`, which a reader could take for the treebank of that name."""
    is_toy = any(row["grammar"] == "english" for row in tables.get("grammars", []))

    def named(column: str, cell: str) -> str:
        is_its_name = is_toy and cell == "english" and column in ("grammar", "data", "role")
        return "english (toy grammar)" if is_its_name else cell

    return {
        table: [{column: named(column, cell) for column, cell in row.items()} for row in rows]
        for table, rows in tables.items()
    }


def typeset_columns(rows: Sequence[Row]) -> list[tuple[str, list[str], bool]]:
    """Each column's heading, its cells with fractions rounded, and whether they are numbers."""
    columns = []
    for name in rows[0] if rows else ():
        cells = [row[name] for row in rows]
        is_name = name in ("grammar", "treebank", "model")
        numeric = not is_name and all(is_number(cell) for cell in cells if cell)
        if numeric and any("." in cell or "e" in cell for cell in cells):
            in_percent = name in _IN_PERCENT
            cells = [cell and f"{float(cell):.{1 if in_percent else 3}f}" for cell in cells]
        columns.append((name.replace("_", " "), cells, numeric))
    return columns


def markdown_table(rows: Sequence[Row]) -> str:
    columns = [
        [markdown_text(name), "--:" if numeric else "---", *map(markdown_text, cells)]
        for name, cells, numeric in typeset_columns(rows)
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*columns, strict=True))


def latex_table(rows: Sequence[Row]) -> str:
    if not rows:
        return ""
    columns = typeset_columns(rows)
    wide = [max(map(len, cells)) > _WRAP_ABOVE for _, cells, _ in columns]
    share = max(0.9 - 0.11 * wide.count(False), 0.3) / max(sum(wide), 1)
    layout = "".join(
        f"p{{{share:.2f}\\linewidth}}" if wraps else "r" if numeric else "l"
        for wraps, (_, _, numeric) in zip(wide, columns, strict=True)
    )
    grid = zip(*([name, *cells] for name, cells, _ in columns), strict=True)
    head, *body = (" & ".join(map(latex_text, line)) + r" \\" for line in grid)
    opening = [r"% Needs \usepackage{booktabs,longtable}.", f"\\begin{{longtable}}{{{layout}}}"]
    header = [r"\toprule", head, r"\midrule", r"\endhead"]
    return "\n".join([*opening, *header, *body, r"\bottomrule", r"\end{longtable}", ""])
