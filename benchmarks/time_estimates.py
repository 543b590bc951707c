"""How near the time of a dry run is to that of a finished one: `time_estimates.py NAME...`.

Each NAME is a preset or a config file that has been run in the current folder.
"""

import re
import sys
import tempfile
from pathlib import Path

from gardenpath import replicate


def used_seconds(logs: Path) -> float:
    texts = (log.read_text() for log in logs.rglob("*.log"))
    return sum(float(used) for text in texts for used in re.findall(r"(?m)^used ([\d.]+)", text))


for name in sys.argv[1:]:
    source = {"config": name} if name.endswith(".yaml") else {"preset": name}
    with tempfile.TemporaryDirectory() as folder:
        plan = replicate(**source, directory=folder, dry_run=True)
    estimated = sum(cost.seconds for cost in plan.rules.values())
    used = used_seconds(Path("build", plan.results.name, "logs"))
    print(f"{name}: estimated {estimated:.0f} s, used {used:.0f} s, ratio {estimated / used:.2f}")
