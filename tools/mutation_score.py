"""Print the share of mutants killed, and fail if it is under 90%: `mutation_score.py STATS`."""

import json
import sys
from pathlib import Path

LEAST_PERCENT = 90


def main(stats_file: str) -> None:
    counts = json.loads(Path(stats_file).read_text())
    # A mutant that never ends is noticed too. One that no test reaches is not.
    killed, total = counts["killed"] + counts["timeout"], counts["total"]
    print(f"Killed {killed} / {total} ({killed / total:.1%}), {counts['timeout']} by a timeout.")
    if 100 * killed < LEAST_PERCENT * total:
        sys.exit(f"That is under {LEAST_PERCENT}%. `mutmut results` lists the rest.")


if __name__ == "__main__":
    main(*sys.argv[1:])
