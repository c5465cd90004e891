# snakemake --profile profiles/slurm
executor: slurm
default-resources:
  slurm_account: YOUR_ACCOUNT # edit
  slurm_partition: YOUR_PARTITION # edit
  mem_mb: attempt * 1000
  runtime: attempt * 10

jobs: 50
retries: 2 # each attempt asks for more memory and time
local-cores: 2 # the rules that take seconds stay out of the queue, on the login node
latency-wait: 60
slurm-logdir: private/slurm # kept with whatever else could name a participant

# Minutes and megabytes on the first attempt: at least twice what docs/performance.md lists for 3,000 people.
set-resources:
  fit: {runtime: attempt * 10, mem_mb: attempt * 1000}
  estimate: {runtime: attempt * 30, mem_mb: attempt * 2000} # hierarchical estimates take the most
  cross_validate: {runtime: attempt * 30, mem_mb: attempt * 1500}
  fit_halves: {runtime: attempt * 20, mem_mb: attempt * 1000}
  recover: {runtime: attempt * 10, mem_mb: attempt * 1000}
  check_predictions: {runtime: attempt * 5, mem_mb: attempt * 1000}
  plot_all_trajectories: {runtime: attempt * 5, mem_mb: attempt * 1000}
  search_design: {runtime: attempt * 10, mem_mb: attempt * 1500}
  try_design: {runtime: attempt * 5, mem_mb: attempt * 500}
  simulate_power: {runtime: attempt * 5, mem_mb: attempt * 500}
