# The thesis's two pilot studies. Its data were never published, so these are simulated: `simulate` writes
# raw exports into simulated/, and from there on they are treated as anybody's data would be.
# For your own data, run `beadwork init DIR`. docs/config.md lists every setting.
seed: 2023

studies:
  task1: # no stated prior
    jars: &jars
      a: {red: 60, green: 40}
      b: {red: 40, green: 60}
    responses: &responses
      path: simulated/task1/pavlovia
      keep: {task: confidence} # the rows that are ratings
      participant: subject_id
      bead: {column: stimulus, pattern: 'single_bead_sample_(\w+)\.png'}
      rating: response
      rt: rt
      slider: {sure_a: 0, sure_b: 100} # 0 means sure of the red jar
      draws: 10
      sequences: 20
      practice_sequences: 2
    questionnaires: &questionnaires
      path: simulated/task1/qualtrics.csv
      participant: ResponseId
      aq: {items: 'AQ_{item}'}
      pdi:
        items: 'PDI_{item}'
        distress: 'PDI_{item}_distress'
        preoccupation: 'PDI_{item}_preoccupation'
        conviction: 'PDI_{item}_conviction'
      covariates: [age, sex]
    simulate:
      participants: 13
      model: WB+sticky
      population: # normal spreads, cut off at each parameter's bounds
        w_p: {mean: 0.99, sd: 0.025}
        w_s: {mean: 0.92, sd: 0.12}
        sigma: {mean: 0.12, sd: 0.03}
        stay: {mean: 0.2, sd: 0.3} # most people update after most beads
        release: {mean: 1.5, sd: 0.5}
        aq: {mean: 23, sd: 4.5}
        pdi: {mean: 6.9, sd: 4}
      correlations: [[aq, pdi, 0.62]]

  task2: # ten jars give a prior, which is rated before the first bead
    jars: *jars
    responses:
      <<: *responses
      path: simulated/task2/pavlovia
      prior: {column: stimulus, pattern: 'ten_jars_(\d+)_', out_of: 100}
    questionnaires:
      <<: *questionnaires
      path: simulated/task2/qualtrics.csv
    simulate:
      participants: 10
      model: WB+sticky
      population:
        w_p: {mean: 0.98, sd: 0.02}
        w_s: {mean: 0.87, sd: 0.14}
        sigma: {mean: 0.1, sd: 0.03}
        stay: {mean: 0.8, sd: 0.12} # most draws get no update
        release: {mean: 1.5, sd: 0.5}
        aq: {mean: 24.5, sd: 4.5}
        pdi: {mean: 6.7, sd: 4}
      correlations: [[w_p, w_s, 0.76]]

analyses: # each runs on every study
  thesis:
    models: [SB, SBB, WB, WBB]
    noise: gaussian
    focus: WB
    chunks: 1 # these fits are too quick to be worth splitting
  extended: # the report's headline findings come from this one
    models:
      - WB+sticky # the thesis's model, with inertia
      - WBB-sym+sticky # and with its confirmation bias
      - LIN+sticky # linear weights, which allow over-updating
      - LIN+report # from the last rating, with no inertia
      - LIN+report+sticky # each of the next three adds one thing to this
      - LIN+report+sticky+compress
      - LIN+report+sticky+compress+start
      - ASYM+report+sticky+compress+start
      - STEP+report+sticky # two heuristics, as rivals
      - DELTA+report+sticky
    noise: habits

planning: # a design that measures confirmation bias, and the sample that it needs
  model: WBB-sym
  parameters: [gamma, w_p, w_s]
  population:
    w_p: {mean: 0.98, sd: 0.02, jitter: 0.02}
    w_s: {mean: 0.87, sd: 0.14, jitter: 0.02}
    gamma: {low: 0, high: 1}
    sigma: 0.158
  design:
    ratings: 200
    ratios: [0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9]
    priors: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    max_draws: 10
    min_plausibility: 0.05 # no sequence whose colours would surprise someone who knew its jar
  sample:
    parameter: gamma
    true_r: 0.185 # between the true trait and the true parameter
