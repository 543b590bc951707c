"""The rows of claims.csv as both pages present them: by paper, with ours apart."""

from collections.abc import Mapping, Sequence

from gardenpath.claims.finding import HENDERSON, LI_RISTESKI, OURS
from gardenpath.csv_files import Row

KEY = """\
"Holds-with-repair" means that the claim needs the small change that its evidence names.
Every check has a control, a case with a known answer. The verdict is "inconclusive" if the check
gets that wrong, if a network is undertrained, or if an experiment's interval is too wide."""
ON_OURS = """\
Neither paper claims these. They are our own questions, our conventions and our remarks on scope,
so a verdict here is none on the authors."""


def claims_by_paper(tables: Mapping[str, Sequence[Row]]) -> dict[str, list[Row]]:
    """Group the claims. Those of the first release get an empty section and no tables."""
    groups: dict[str, list[Row]] = {LI_RISTESKI: [], HENDERSON: [], OURS: []}
    for row in tables.get("claims", []):
        groups.get(row["paper"], groups[OURS]).append({"section": "", "tables": ""} | row)
    return groups


def evidence_tables(claim: Row, tables: Mapping[str, Sequence[Row]]) -> list[str]:
    """List the tables that hold a claim's evidence, of those that these results have."""
    return [table for table in claim["tables"].split() if tables.get(table)]
