# Paths are relative to this folder. `beadwork check` shows how your data are read.
# Every setting is listed in beadwork's docs/config.md.
seed: 2023

studies:
  main:
    jars: # beads of each colour; a belief is the probability of jar a
      a: {red: 60, green: 40}
      b: {red: 40, green: 60}

    # As it stands, this reads beadwork's own task. For another, name its columns here and delete the
    # optional lines that it has no column for. A column can also be {column: NAME, pattern: REGEX}.
    responses:
      path: data/pavlovia # a folder of exports, or one file with everybody in it
      participant: participant
      bead: bead
      rating: rating
      slider: {sure_a: 0, sure_b: 100} # the slider's value when sure of each jar
      keep: {task: rating, practice: 0} # optional: the rows that are ratings
      sequence: sequence # optional; or give `draws`, the beads in a sequence
      prior: prior # optional: the stated probability of jar a
      majority: ratio # optional: the main colour's share, where it varies
      rt: rt # optional
      finished: {task: end} # optional: a session with no such row is incomplete

    # questionnaires:
    #   path: data/qualtrics.csv
    #   participant: ResponseId
    #   aq: {items: 'AQ_{item}'}
    #   pdi:
    #     items: 'PDI_{item}'
    #     distress: 'PDI_{item}_distress'
    #     preoccupation: 'PDI_{item}_preoccupation'
    #     conviction: 'PDI_{item}_conviction'
    #   covariates: [age, sex]

    exclude:
      withdrawn: private/withdrawn.txt # one id a line
      # min_median_rt: 300

    experiment: # `snakemake experiment` builds the browser task; delete this if you have your own
      stated_prior: true
      sequences: 20
      draws: 10
      # attention_checks: 2
      # redirect: https://app.prolific.com/submissions/complete?cc=YOUR_CODE

# Left out, `analyses` is the thesis's analysis and the extended one. To choose your own:
# analyses:
#   mine: {models: [WB, LIN, LIN+report+sticky], noise: habits}
