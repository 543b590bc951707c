# Importing torch costs as much as a small training, so one job covers all lookaheads.
use rule step as train with:
    input:
        unpack(plan.train),
    output:
        directory(plan.run_folder("{grammar}", "{model}", "{seed}")),
    log:
        f"{BUILD}/logs/training/{{grammar}}/{{model}}/seed-{{seed}}.log",
    threads: plan.config.training.threads


use rule step as score with:
    input:
        unpack(plan.score),
    output:
        plan.data_file("scores", "{grammar}", "{model}"),
        plan.data_file("summaries", "{grammar}", "{model}"),
        plan.data_file("curves", "{grammar}", "{model}"),
    log:
        f"{BUILD}/logs/scores/{{grammar}}/{{model}}.log",


use rule step as read_gates with:
    input:
        unpack(plan.read_gates),
    output:
        plan.data_file("trained_gates"),
    log:
        f"{BUILD}/logs/gates.log",
