use rule step as write_readme with:
    input:
        unpack(report_plan.write_readme),
    output:
        f"{report_plan.stage}/README.md",
    log:
        f"{BUILD}/logs/readme.log",


use rule step as write_report with:
    input:
        unpack(report_plan.write_report),
    output:
        f"{report_plan.stage}/report.html",
    log:
        f"{BUILD}/logs/report.log",


# There is one manifest, so two of these never run at once.
workflow.register_resource("manifests", 1)


use rule step as publish with:
    input:
        unpack(report_plan.publish),
    output:
        report_plan.receipt("{target}"),
    log:
        f"{BUILD}/logs/publish/{{target}}.log",
    resources:
        **needs(megabytes=1000, minutes=5),
        manifests=1,
