# The last rule of the second stage. It needs the results of all presets, so the Snakefile, which
# makes one, cannot have it. `gardenpath report --article` runs it on a copy of results/.


include: "rules/setup.smk"


STAGE, LOGS = "stage", "logs"


include: "rules/present/article.smk"
