# Snakemake applies this profile to every run in this folder.
scheduler: greedy # the default solver takes longer than most jobs here
rerun-incomplete: true # redo whatever a killed run left unfinished
rerun-triggers: [mtime, input] # settings and code are followed by each job's record in results/
