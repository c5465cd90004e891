# `snakemake NAME` for a study, an analysis, `planning` or `experiment`.
for shortcut, files in shortcuts().items():
    if not workflow.is_rule(shortcut):

        rule:
            name:
                shortcut
            input:
                files,
