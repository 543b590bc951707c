use rule step as write_readme with:
    input:
        unpack(report_plan.write_readme),
    output:
        f"{report_plan.stage}/README.md",
    log:
        f"{BUILD}/logs/readme.log",


# It takes every core, so that two of these never write the manifest at once.
use rule step as publish with:
    input:
        unpack(report_plan.publish),
    output:
        report_plan.receipt("{target}"),
    log:
        f"{BUILD}/logs/publish/{{target}}.log",
    threads: workflow.cores
