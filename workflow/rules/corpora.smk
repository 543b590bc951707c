use rule step as make_corpus with:
    input:
        unpack(plan.make_corpus),
    output:
        plan.corpus_file("{grammar}"),
    log:
        f"{BUILD}/logs/corpora/{{grammar}}.log",
    resources:
        **needs(megabytes=1500, minutes=10),
