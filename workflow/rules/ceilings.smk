use rule step as compute_ceilings with:
    input:
        unpack(plan.compute_ceilings),
    output:
        plan.data_file("ceilings", "{grammar}"),
        plan.data_file("grammars", "{grammar}"),
    log:
        f"{BUILD}/logs/ceilings/{{grammar}}.log",


use rule step as tabulate_right_influenced with:
    input:
        unpack(plan.tabulate_right_influenced),
    output:
        plan.data_file("ceilings_right_influenced"),
    log:
        f"{BUILD}/logs/right_influenced.log",
