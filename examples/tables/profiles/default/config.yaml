# Snakemake reads this beside the Snakefile. A finished table stays, whatever setting has changed.
rerun-triggers: mtime
# Damka never leaves half a file, but after a kill Snakemake cannot know that.
rerun-incomplete: true
