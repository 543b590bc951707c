use rule step as split_treebank with:
    input:
        unpack(treebank_plan.split_treebank),
    output:
        treebank_plan.file("{treebank}", "split"),
    log:
        f"{BUILD}/logs/treebanks/{{treebank}}/split.log",
    resources:
        **needs(megabytes=2000, minutes=10),


use rule step as prepare_treebank with:
    input:
        unpack(treebank_plan.prepare_treebank),
    output:
        treebank_plan.documents_file("{treebank}", "{objective}"),
        treebank_plan.corpus_file("{treebank}", "{objective}"),
        plan.data_file("treebanks", "{treebank}", "{objective}"),
    log:
        f"{BUILD}/logs/treebanks/{{treebank}}/{{objective}}.log",
    resources:
        **needs(megabytes=2000, minutes=10),


use rule step as compute_treebank_ceiling with:
    input:
        unpack(study_plan.compute_treebank_ceiling),
    output:
        plan.data_file("treebank_ceilings", "{treebank}"),
    log:
        f"{BUILD}/logs/treebanks/{{treebank}}/ceilings.log",
    resources:
        **needs(megabytes=4000, minutes=30),


use rule step as tally with:
    input:
        unpack(study_plan.tally),
    output:
        study_plan.tallies_file("{treebank}", "{model}"),
        plan.data_file("treebank_runs", "{treebank}", "{model}"),
    log:
        f"{BUILD}/logs/treebanks/{{treebank}}/tallies/{{model}}.log",
    resources:
        **needs(megabytes=2000, minutes=20),


use rule step as tally_baselines with:
    input:
        unpack(study_plan.tally_baselines),
    output:
        study_plan.baselines_file("{treebank}", "{objective}"),
    log:
        f"{BUILD}/logs/treebanks/{{treebank}}/{{objective}}-baselines.log",


use rule step as compare_systems with:
    input:
        unpack(study_plan.compare_systems),
    output:
        plan.data_file("studies", "{table}"),
    log:
        f"{BUILD}/logs/studies/{{table}}.log",


use rule step as check_hypotheses with:
    input:
        unpack(study_plan.check_hypotheses),
    output:
        plan.data_file("claims", "hypotheses"),
    log:
        f"{BUILD}/logs/claims/hypotheses.log",
