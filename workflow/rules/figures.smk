use rule step as make_table with:
    input:
        unpack(report_plan.make_table),
    output:
        [f"{report_plan.stage}/tables/{{table}}.{suffix}" for suffix in TABLE_FORMATS],
    log:
        f"{BUILD}/logs/tables/{{table}}.log",


use rule step as draw_figure with:
    input:
        unpack(report_plan.draw_figure),
    output:
        [f"{report_plan.stage}/figures/{{figure}}.{suffix}" for suffix in FIGURE_FORMATS],
    log:
        f"{BUILD}/logs/figures/{{figure}}.log",
