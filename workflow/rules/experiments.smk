use rule step as probe_encoders with:
    input:
        unpack(report_plan.experiments.probe_encoders),
    output:
        plan.data_file("probes"),
        plan.data_file("claims", "probes"),
    log:
        f"{BUILD}/logs/probes.log",
    resources:
        **needs(megabytes=3000, minutes=20),


use rule step as segment_text with:
    input:
        unpack(report_plan.experiments.segment_text),
    output:
        plan.data_file("segmentation"),
        plan.data_file("claims", "segmentation"),
    log:
        f"{BUILD}/logs/segmentation.log",
    resources:
        **needs(megabytes=1000, minutes=10),
