# Snakemake reads this whenever it runs the Snakefile beside profiles/.
cores: all
scheduler: greedy
# The Snakefile takes a lock of its own, which a killed run does not leave behind.
nolock: true
rerun-incomplete: true
show-failed-logs: true
# Above this size, Snakemake takes a touched file for a changed one.
max-checksum-file-size: 1GB
# Code hashes are written while jobs are planned, so a listing taken earlier would miss some.
max-inventory-time: 0
# Snakemake keeps a timer ticking at this period for each job that ends, and waits one out at exit.
max-jobs-per-timespan: 300/3s
