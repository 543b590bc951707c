# Importing torch costs as much as a small training, so one job covers all lookaheads.
use rule step as train with:
    input:
        unpack(training_plan.train),
    output:
        directory(training_plan.folder("runs", "{grammar}", "{model}", "{seed}")),
    log:
        f"{BUILD}/logs/training/{{grammar}}/{{model}}/seed-{{seed}}.log",
    threads: plan.config.training.threads
    resources:
        **needs(
            training_plan.megabytes, training_plan.minutes, plan.config.training.device == "cuda"
        ),


use rule step as read_out with:
    input:
        unpack(training_plan.read_out),
    output:
        directory(training_plan.folder("readouts", "{grammar}", "{model}", "{seed}")),
    log:
        f"{BUILD}/logs/readouts/{{grammar}}/{{model}}/seed-{{seed}}.log",
    resources:
        **needs(training_plan.megabytes, training_plan.minutes),


use rule step as score with:
    input:
        unpack(training_plan.score),
    output:
        [
            plan.data_file(table, "{grammar}", "{model}")
            for table in ("scores", "summaries", "curves", "entropies", "counts")
        ],
    log:
        f"{BUILD}/logs/scores/{{grammar}}/{{model}}.log",
    resources:
        **needs(megabytes=1500, minutes=10),


use rule step as read_gates with:
    input:
        unpack(training_plan.read_gates),
    output:
        plan.data_file("trained_gates"),
    log:
        f"{BUILD}/logs/gates.log",


use rule step as extract_features with:
    input:
        unpack(training_plan.extract_features),
    output:
        directory(training_plan.features_folder("{grammar}", "{features}")),
    log:
        f"{BUILD}/logs/features/{{grammar}}/{{features}}.log",
    threads: plan.config.training.threads
    resources:
        **needs(megabytes=3000, minutes=60),
