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


use rule step as bound_language_ceiling with:
    input:
        unpack(plan.bound_language_ceiling),
    output:
        plan.data_file("language_ceilings", "{grammar}", "{parser}+{direction}+{binarise}"),
    log:
        f"{BUILD}/logs/language_ceilings/{{grammar}}/{{parser}}+{{direction}}+{{binarise}}.log",
    resources:
        **needs(megabytes=2000, minutes=15),


use rule step as survey_ceilings with:
    input:
        unpack(plan.survey_ceilings),
    output:
        plan.data_file("surveys", "{survey}"),
    log:
        f"{BUILD}/logs/surveys/{{survey}}.log",
    resources:
        **needs(megabytes=1000, minutes=10),
