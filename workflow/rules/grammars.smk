use rule step as make_grammar with:
    input:
        unpack(plan.make_grammar),
    output:
        plan.grammar_file("{grammar}"),
    log:
        f"{BUILD}/logs/grammars/{{grammar}}.log",
