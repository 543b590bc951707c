# gardenpath replicate --profile slurm, or snakemake --profile profiles/slurm. See docs/guide/cluster.md.
executor: slurm
jobs: 100
local-cores: 2
retries: 3
keep-going: true
latency-wait: 60
# sacct, the default, reports "CANCELLED by 0", which the executor takes for a job still running.
slurm-status-command: squeue
# The executor falls back on sacct unless SLURM's MinJobAge is at least three times this.
slurm-init-seconds-before-status-checks: 5
# By this name a restarted run knows the jobs that it may cancel.
slurm-jobname-prefix: gardenpath

# As in the default profile.
scheduler: greedy
nolock: true
rerun-incomplete: true
show-failed-logs: true
max-checksum-file-size: 1GB
# Code hashes are written while jobs are planned, so a listing taken earlier would miss some.
max-inventory-time: 0
