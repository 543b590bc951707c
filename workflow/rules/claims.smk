use rule step as check_claim with:
    input:
        unpack(plan.check_claim),
    output:
        plan.data_file("claims", "{claim}"),
    log:
        f"{BUILD}/logs/claims/{{claim}}.log",
    resources:
        **needs(megabytes=1000, minutes=10),


use rule step as check_trained with:
    input:
        unpack(report_plan.check_trained),
    output:
        plan.data_file("claims", "trained"),
    log:
        f"{BUILD}/logs/claims/trained.log",


use rule step as compute_examples with:
    input:
        unpack(plan.compute_examples),
    output:
        plan.data_file("example_trees"),
        plan.data_file("example_gates"),
        plan.data_file("table_1"),
    log:
        f"{BUILD}/logs/examples.log",


use rule step as check_surveys with:
    input:
        unpack(plan.check_surveys),
    output:
        plan.data_file("claims", "surveys"),
    log:
        f"{BUILD}/logs/claims/surveys.log",
