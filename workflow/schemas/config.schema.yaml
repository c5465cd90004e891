# Every setting, with its type, default and meaning. docs/config.md is generated from this file.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  name: &name
    pattern: '^[A-Za-z0-9][A-Za-z0-9_-]{0,59}$'
    message: may hold only letters, digits, - and _, and starts with a letter or digit
  colour: &colour
    type: string
    pattern: '^(\w[\w -]{0,39}|-\d+)$'
    message: is not a usable colour; use letters, digits, spaces and hyphens
  text: &text {type: [string, number, boolean]}
  count: &count {type: integer, minimum: 0}
  share: &share {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  field: &field
    type: [string, object]
    shape: field
    required: [column]
    additionalProperties: false
    properties:
      column: {type: string}
      pattern: {type: string}
      out_of: {type: number, exclusiveMinimum: 0}
  rows: &rows
    type: object
    shape: rows
    additionalProperties: {type: [string, number, boolean, array], items: *text}
  items: &items {type: [string, array], shape: items, items: {type: string}}
  jar: &jar
    type: object
    shape: "{colour: beads}"
    minProperties: 2
    propertyNames: *colour
    additionalProperties: {type: number, exclusiveMinimum: 0}
  spread: &spread
    type: [number, object]
    additionalProperties: false
    minProperties: 2
    properties:
      mean: {type: number}
      sd: {type: number, minimum: 0}
      jitter: {type: number, minimum: 0}
      low: {type: number}
      high: {type: number}
    dependentRequired: {mean: [sd], sd: [mean], jitter: [mean], low: [high], high: [low]}
  population: &population {type: object, shape: "{name: spread}", additionalProperties: *spread}
  noise: &noise {enum: [gaussian, logit, slider, habits]}
  norm: &norm
    type: object
    shape: "{general, clinical}"
    additionalProperties: false
    properties: {general: {type: number}, clinical: {type: number}}
  majority: &majority {type: number, exclusiveMinimum: 0.5, exclusiveMaximum: 1}

type: object
additionalProperties: false
properties:
  seed: {<<: *count, default: 2023, description: Seeds every simulation. Fits do not depend on it.}
  rules: {type: string, description: A Python file with your own update rules.}

  studies:
    description: Your studies, by name.
    type: object
    default: {}
    propertyNames: *name
    additionalProperties:
      type: object
      required: [jars, responses]
      additionalProperties: false
      properties:
        jars:
          description: The two jars. Both list the same colours.
          type: object
          required: [a, b]
          additionalProperties: false
          properties:
            a: {<<: *jar, description: "Beads of each colour in jar A, whose probability a belief is."}
            b: {<<: *jar, description: Beads of each colour in jar B.}
        responses:
          description: Where the task's data are, and how to read them.
          type: object
          required: [path, participant, bead, rating, slider]
          additionalProperties: false
          properties:
            path: {type: string, description: "A folder of exports, or one file with everybody in it."}
            keep: {<<: *rows, description: The rows that are ratings. Without it every row is.}
            participant: {<<: *field, description: The participant's id.}
            bead: {<<: *field, description: The bead's colour. A kept row with none is a draw-0 rating.}
            rating: {<<: *field, description: The slider's value.}
            prior: {<<: *field, description: The stated probability of jar A. Without it the prior is 0.5.}
            majority: {<<: *field, description: "Each jar's main colour's share, where it varies by sequence."}
            sequence: {<<: *field, description: A label that changes when a new sequence starts.}
            session: {<<: *field, description: A label that tells one person's runs apart within a file.}
            rt: {<<: *field, description: "Response time, in any unit."}
            slider:
              description: The slider's scale.
              type: object
              required: [sure_a, sure_b]
              additionalProperties: false
              properties:
                sure_a: {type: number, description: The end that means sure of jar A.}
                sure_b: {type: number, description: The end that means sure of jar B.}
                step: {type: number, exclusiveMinimum: 0, description: One step. A hundredth of the range if left out.}
            draws: {type: integer, minimum: 1, description: Beads in a sequence. A session with a shorter one is incomplete.}
            sequences: {type: integer, minimum: 1, description: A session with fewer real sequences is incomplete.}
            practice_sequences: {<<: *count, default: 0, description: Sequences dropped from the start.}
            finished: {<<: *rows, description: A session with no such row is incomplete.}
            closing:
              description: The closing block. It is set for you if `experiment` has one.
              type: object
              required: [keep, beads]
              additionalProperties: false
              properties:
                keep: {<<: *rows, description: Its rows.}
                beads: {<<: *field, description: "The colours shown together, joined by a vertical bar."}
        questionnaires:
          description: The Qualtrics export.
          type: object
          required: [path, participant]
          additionalProperties: false
          properties:
            path: {type: string, description: "An export, or a folder of them."}
            participant: {<<: *field, description: The id that the task also has.}
            aq:
              description: The AQ-50.
              type: object
              required: [items]
              additionalProperties: false
              properties:
                items: {<<: *items, description: Its 50 columns.}
                answers:
                  description: What codes or translated answers mean. It need only cover those that occur.
                  type: object
                  shape: "{value: answer}"
                  additionalProperties:
                    enum: [definitely agree, slightly agree, slightly disagree, definitely disagree]
            pdi:
              description: The PDI-21.
              type: object
              required: [items]
              additionalProperties: false
              properties:
                items: {<<: *items, description: Its 21 yes/no columns.}
                distress: {<<: *items, description: The 21 distress ratings.}
                preoccupation: {<<: *items, description: The 21 preoccupation ratings.}
                conviction: {<<: *items, description: The 21 conviction ratings.}
                answers:
                  description: What codes or translated answers mean.
                  type: object
                  shape: "{value: yes or no}"
                  additionalProperties: {enum: ["yes", "no"]}
                ratings:
                  description: What rating labels mean, where they do not start with their number.
                  type: object
                  shape: "{label: 1 to 5}"
                  additionalProperties: {type: integer, minimum: 1, maximum: 5}
            covariates:
              description: Columns to carry into traits.csv and adjust trait tests for. Numbers or categories.
              type: [object, array]
              shape: "{name: column} or list"
              items: {type: string, <<: *name}
              propertyNames: *name
              additionalProperties: {type: string}
        exclude:
          description: Rules that exclude a participant.
          type: object
          default: {}
          additionalProperties: false
          properties:
            withdrawn: {type: string, description: "A file of ids, one a line. Keep it under private/. If left out, every list in the folder applies."}
            min_answered: {type: number, minimum: 0, maximum: 1, default: 0, description: The share of beads that must have a rating.}
            min_median_rt: {type: number, minimum: 0, description: "The lowest median response time, in the unit of `rt`."}
            task_checks:
              description: Attention checks in the task. They are set for you if `experiment` has some.
              type: object
              required: [keep, answer, correct]
              additionalProperties: false
              properties:
                keep: {<<: *rows, description: Their rows.}
                answer: {<<: *field, description: The answer given.}
                correct: {<<: *field, type: [string, number, object], shape: "value or {column}", description: The right answer.}
                tolerance: {type: number, minimum: 0, default: 0, description: How far off a number may be.}
            questionnaire_checks: {<<: *rows, shape: "{column: right answer}", description: Attention checks in the questionnaire.}
            max_failed_checks: {<<: *count, default: 0, description: "Checks that may be failed, in the task and in the questionnaire each."}
        experiment:
          description: The browser task that `snakemake experiment` builds.
          type: object
          additionalProperties: false
          properties:
            stated_prior: {type: boolean, default: true, description: Show ten jars and take a rating before the first bead.}
            design: {type: string, description: "A design.csv to take the sequences from, in place of random ones."}
            design_sequences: {type: integer, minimum: 1, maximum: 1000, description: "Use only the design's first so many. If it has fewer, it starts again."}
            sequences: {type: integer, minimum: 1, maximum: 1000, default: 20, description: Random sequences.}
            draws: {type: integer, minimum: 1, maximum: 100, default: 10, description: Beads in a random sequence.}
            practice_sequences: {<<: *count, maximum: 20, default: 2, description: Random sequences before the real ones.}
            draw_ms: {<<: *count, default: 800, description: "How long the drawing of a bead takes, in ms."}
            ask_for_every_bead: {type: boolean, default: false, description: The instructions ask for a fresh rating after every bead.}
            require_touch: {type: boolean, default: false, description: The slider must be touched before going on.}
            attention_checks: {<<: *count, maximum: 20, default: 0, description: Screens that ask for the slider at one end.}
            closing_block: {<<: *count, maximum: 100, default: 0, description: Closing screens with a prior and five beads at once.}
            id_parameter: {type: string, default: participant, description: The link's parameter that holds the id.}
            title: {type: string, default: Beads task, description: The page's title.}
            welcome: {type: string, default: "", description: Plain text for the first screen.}
            redirect:
              description: Where to go after the upload. `{id}` stands for the participant's id.
              type: string
              pattern: '^https?://\S+$'
              message: must start with https:// or http:// and hold no spaces
        simulate:
          description: Simulate this study's exports into simulated/NAME/. Its figures and report say so.
          type: object
          required: [participants, population]
          additionalProperties: false
          properties:
            participants: {type: integer, minimum: 1, maximum: 10000, description: People with a complete session.}
            model: {type: string, default: WB+sticky, description: "The model that they follow, under `slider` noise."}
            population: {<<: *population, description: "Each parameter's spread, and optionally those of aq and pdi."}
            correlations:
              description: Correlations between two of those.
              type: array
              shape: list of [name, name, r]
              default: []
              items: {type: array, minItems: 3, maxItems: 3, prefixItems: [{type: string}, {type: string}, {type: number}]}

  analyses:
    description: Analyses by name. Each runs on every study.
    type: object
    minProperties: 1
    propertyNames: *name
    default:
      thesis: {models: [SB, SBB, WB, WBB], noise: gaussian, focus: WB, chunks: 1}
      extended:
        models:
          - WB+sticky
          - WBB-sym+sticky
          - LIN+sticky
          - LIN+report
          - LIN+report+sticky
          - LIN+report+sticky+compress
          - LIN+report+sticky+compress+start
          - ASYM+report+sticky+compress+start
          - STEP+report+sticky
          - DELTA+report+sticky
        noise: habits
    additionalProperties:
      type: object
      required: [models]
      additionalProperties: false
      properties:
        models: {type: array, minItems: 1, maxItems: 40, items: {type: string}, description: "Rules with any of +report, +start, +compress, +sticky and +round."}
        noise: {<<: *noise, default: gaussian, description: The noise model that they share.}
        focus: {type: string, description: The model whose parameters are analysed. The best by group BIC if left out.}
        estimates: {enum: [ml, hierarchical], default: ml, description: "Maximum likelihood or empirical Bayes, for intervals, trait tests and their recovery."}
        simulations: {type: integer, minimum: 10, maximum: 10000, default: 200, description: Simulated people per model in recovery.}
        jitter: {type: number, minimum: 0, default: 0.02, description: SD of the noise added to their parameters.}
        chunks: {type: integer, minimum: 1, maximum: 100, default: 3, description: Jobs that each heavy step is split into. Results do not depend on it.}

  trait_tests:
    description: Thresholds of the trait tests.
    type: object
    default: {}
    additionalProperties: false
    properties:
      high_aq: {type: integer, minimum: 1, maximum: 50, default: 26, description: The lowest AQ of the high group.}
      equivalence_r: {<<: *share, default: 0.2, description: The smallest correlation that would matter.}
      poor_recovery_r: {<<: *share, default: 0.7, description: A parameter that recovers below this is marked.}

  norms:
    description: Population means. A score with no general norm is not tested against one.
    type: object
    default: {}
    additionalProperties: false
    properties:
      aq: {<<: *norm, default: {general: 16.94, clinical: 35.19}, description: The default is from Ruzich et al. (2015).}
      pdi: {<<: *norm, default: {general: 6.7}, description: The yes count. The default is from Peters et al. (2004).}
      pdi_distress: {<<: *norm, description: The distress sum.}
      pdi_preoccupation: {<<: *norm, description: The preoccupation sum.}
      pdi_conviction: {<<: *norm, description: The conviction sum.}
      pdi_total: {<<: *norm, description: The total.}

  power:
    description: The closed-form power analysis.
    type: object
    default: {}
    additionalProperties: false
    properties:
      r: {type: number, minimum: 0.01, maximum: 0.99, default: 0.185, description: The observed correlation to detect.}
      d: {type: number, minimum: 0.02, maximum: 5, description: The group difference. The one that matches `r` if left out.}
      alpha: {<<: *share, default: 0.05, description: Two-sided.}
      power: {<<: *share, default: 0.8, description: The power wanted.}

  planning:
    description: Plan a design and a sample size. It needs no data.
    type: object
    additionalProperties: false
    properties:
      model: {type: string, default: WBB-sym, description: The model to measure.}
      noise: {<<: *noise, default: gaussian, description: Its noise model.}
      parameters: {type: array, minItems: 1, uniqueItems: true, items: {type: string}, description: The parameters that matter. All of the rule's if left out.}
      population: {<<: *population, default: {}, description: The spread of each parameter and of sigma. It overrides the pilot's.}
      pilot:
        description: Take the spread from a study's fits of the same model.
        type: object
        required: [study, analysis]
        additionalProperties: false
        properties:
          study: {type: string, description: The study.}
          analysis: {type: string, description: The analysis that fits the model.}
      design:
        description: Limits on the design.
        type: object
        default: {}
        additionalProperties: false
        properties:
          ratings: {type: integer, minimum: 2, maximum: 2000, default: 200, description: The budget of ratings after a bead.}
          ratios: {type: array, minItems: 1, items: *majority, default: [0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9], description: The main colour's allowed shares.}
          priors: {type: array, minItems: 1, items: *share, default: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], description: The allowed priors. Each needs its mirror image.}
          min_draws: {type: integer, minimum: 1, maximum: 30, default: 1, description: The shortest sequence.}
          max_draws: {type: integer, minimum: 1, maximum: 30, default: 10, description: The longest sequence.}
          min_plausibility: {type: number, minimum: 0, maximum: 1, default: 0.05, description: The lowest two-sided binomial p of a sequence's colour count under its jar.}
          colours: {type: array, minItems: 2, maxItems: 2, uniqueItems: true, items: *colour, default: [red, green], description: The main colours of jars A and B.}
      people: {type: integer, minimum: 100, maximum: 50000, default: 2000, description: Fresh simulated people behind each recovery r and each power curve.}
      sample:
        description: The sample-size simulation.
        type: object
        default: {}
        additionalProperties: false
        properties:
          parameter: {type: string, description: The parameter that the trait goes with. The first of `parameters` if left out.}
          true_r: {type: number, minimum: 0, maximum: 0.99, default: 0.185, description: The correlation of the true trait with the true parameter.}
          trait_reliability: {type: number, exclusiveMinimum: 0, maximum: 1, default: 0.8, description: The share of the questionnaire score's variance that is true.}
          high_share: {<<: *share, default: 0.5, description: The share of the population in the high group.}
          attrition: {type: number, minimum: 0, maximum: 0.95, default: 0.1, description: The share of recruits who are lost or excluded.}
          alpha: {<<: *share, default: 0.05, description: "Two-sided, for the whole family of tests."}
          tests: {type: integer, minimum: 1, default: 3, description: Tests in the family. Alpha is divided by it.}
          power: {<<: *share, default: 0.8, description: The power wanted.}
          sequences: {type: array, minItems: 1, maxItems: 12, uniqueItems: true, items: {type: integer, minimum: 2, maximum: 500, multipleOf: 2}, default: [4, 8, 12, 20, 30, 40], description: "Session lengths to compare. Even, since sequences come in mirrored pairs."}
          max_participants: {type: integer, minimum: 20, maximum: 10000, default: 1500, description: The largest sample considered.}
          studies: {type: integer, minimum: 100, maximum: 100000, default: 2000, description: Simulated studies behind each point.}
          fixed_minutes: {type: number, minimum: 0, default: 15, description: "Each recruit's time for consent, questionnaires and instructions."}
          seconds_per_rating: {type: number, exclusiveMinimum: 0, default: 4, description: "The time of each rating, draw 0 included."}
