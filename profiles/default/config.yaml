# Snakemake applies this to every run.
keep-going: true        # when one job fails, the others finish
rerun-incomplete: true  # after a kill, redo the jobs that were running; training resumes
