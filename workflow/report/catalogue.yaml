# What the reports show, in order, by the folder that it is in. beadwork/plumbing/catalogue.py explains the keys.
shared:
  - figure: power
    module: shared
    tables: [power_curve, power]
    title: Power against sample size
    caption: Exact two-sided power for an observed correlation, and for the difference between two equal groups.
  - table: power
    title: Participants needed
    caption: The smallest total n that reaches the wanted power. The effect is an observed r, or Cohen's d.
  - figure: coherence
    module: shared
    tables: [coherence]
    title: Why gamma stays below 1
    caption: >-
      The chance that a true belief coheres with one's other beliefs, against its prior. Only with gamma below 1
      does it peak where one is undecided.

study:
  - figure: questionnaires
    module: behaviour
    tables: [traits, norms]
    needs: [any]
    absent: no analysed participant has a questionnaire
    title: Questionnaire scores
    caption: Scores of the analysed participants, with the population means that are known and the AQ cut-offs.
  - table: scales
    needs: [any]
    absent: no analysed participant has a questionnaire
    title: Internal consistency
    caption: Cronbach's alpha of each scale with its 95% interval, over the people who answered all of its items.
  - figure: final_confidence
    module: behaviour
    tables: [distributions]
    title: Final confidence
    caption: How far each sequence's last rating is from 0.5, for people and for plain Bayes (SB) on the same beads.
  - figure: update_sizes
    module: behaviour
    tables: [distributions]
    title: Update sizes
    caption: The absolute change in rating after a bead, for people and for plain Bayes. The first bar is no change.
  - figure: split_updates
    module: updates
    tables: [updates]
    absent: there are no two ratings in a row
    title: Updates by kind of bead
    caption: >-
      The mean change in rating toward the bead's jar, with its 95% interval over participants. A confirming bead favours
      the jar that the last rating did; a rating of 0.5 favours neither. Noise in that rating alone shrinks the updates
      after confirming beads and swells the others, so a bias is for the models to judge.
  - figure: inertia
    module: behaviour
    tables: [behaviour]
    title: Inertia
    caption: Each participant's share of informative beads after which the slider was left where it stood.
  - figure: prior_use
    module: behaviour
    tables: [prior_distributions]
    absent: no rating was taken before the first bead
    title: Use of the prior
    caption: How far the draw-0 rating is from the stated prior, and the size of the update after the first bead.
  - table: statistics
    title: Model-free statistics
    caption: >-
      Each participant counts once. In a t test the estimate is the value minus the reference, and low and high
      are its 95% interval.
  - table: closing_block
    needs: [closing]
    absent: the task had no closing block
    title: Averaging or combining
    caption: >-
      Each participant's distance, in the closing block, from the average of the prior and the beads' share, and
      from their combination by Bayes' rule.

analysis:
  - figure: model_comparison
    module: models
    tables: [comparison, best_models]
    title: Model comparison
    caption: >-
      Summed BIC and AIC above the best model's; each participant's best model and its AIC minus that of the
      group's best; held-out nll per rating above the best model's.
  - table: comparison
    title: Model scores
    caption: >-
      Lower AIC, BIC and nll are better. cv_nll holds out participants under shared parameters, and cv_nll_within
      holds out a person's own sequences. Frequency and pxp, the protected exceedance probability, are from
      random-effects selection on BIC. Held parameters are those that this design cannot measure; they can make a
      model the same as another.
  - figure: prediction_heatmap
    module: models
    tables: [prediction_bins]
    title: Predictions against ratings
    caption: The focal model's belief against the rating given, in 20 by 20 bins. Each column sums to 1.
  - figure: predictive_checks
    module: models
    tables: [predictive_checks, predictive_distributions]
    title: Predictive checks
    caption: >-
      People beside 40 simulations of the whole study from each model's fits. Top: means over participants, with
      the simulations' 95% range. Bottom: the distributions.
  - figure: predictive_updates
    module: updates
    tables: [predictive_checks]
    title: Predictive checks by kind of bead
    caption: >-
      The mean update toward the bead's jar, for people (black) and for the same simulations, with their 95% range.
  - figure: trajectories
    module: trajectories
    tables: [prediction_errors, predictions]
    title: Trajectories
    caption: >-
      Ratings and the focal model's beliefs for up to six participants, evenly spaced from the best fitted to the
      worst. figures/all_trajectories.pdf has everybody.
  - figure: parameters
    module: parameters
    tables: [estimates, parameter_recovery]
    absent: no model has a free parameter
    title: Parameters
    caption: The focal model's estimates with their 95% intervals, with participants in order of the estimate.
  - table: statistics
    absent: the focal model has no free parameter
    title: Parameter statistics
    caption: The focal model's parameters, and tests of one against another, with 95% intervals for the tests.
  - figure: parameter_recovery
    module: parameters
    tables: [parameter_recovery, recovered, recovered_correlations]
    absent: no model has a free parameter
    title: Parameter recovery
    caption: >-
      True against recovered values for people simulated from the focal model on this study's sequences, and the
      correlations between the recovered parameters.
  - table: parameter_recovery
    absent: no model has a free parameter
    title: Recovery of every model's parameters
    caption: >-
      Coverage is the share of 95% intervals that hold the true value, among the n_interior simulated people
      whose true value is away from the bounds.
  - table: recovered_correlations
    absent: no model has a free parameter
    title: Correlations between recovered parameters
    caption: >-
      The true values are drawn independently, so a correlation between their estimates shows a trade-off in fitting.
  - figure: model_recovery
    module: parameters
    tables: [model_recovery]
    title: Model recovery
    caption: >-
      Left: how often AIC selects each model for a simulated model's data; rows sum to 1. Right: which model made
      the data when one is selected; columns sum to 1.
  - table: reliability
    absent: it needs a free parameter and two sequences a person
    title: Split-half reliability
    caption: Fits to odd against even sequences. Reliability is the Spearman-Brown estimate for the whole session.
  - table: halves
    absent: it needs two sequences a person
    title: First and second half
    caption: Every model refitted to the first and to the second half of each participant's sequences.
  - figure: traits_by_model
    module: models
    tables: [study/traits, best_models]
    needs: [aq, pdi]
    absent: it needs both the AQ and the PDI
    title: Traits by best model
    caption: Each participant's AQ and PDI yes count, marked by the model with the lowest AIC for that person.
  - table: trait_correlations
    needs: [any]
    absent: it needs a questionnaire and a free parameter
    title: Parameters and traits
    caption: >-
      Pearson, rank and covariate-adjusted correlations with 95% intervals; Holm's correction is within each
      method. A p_equivalence below 0.05 rules out a correlation as large as the bound given in the methods.
  - table: group_differences
    needs: [aq]
    absent: it needs the AQ and a free parameter
    title: High against low AQ
    caption: The difference in medians with a bootstrap 95% interval, and the Mann-Whitney test.
  - table: group_models
    needs: [aq]
    absent: it needs the AQ
    title: Models in each AQ group
    caption: Each model's summed scores among the participants with a high AQ and among those with a low one.

planning:
  - figure: design
    module: planning
    tables: [design]
    title: The recommended design
    caption: Each row is a sequence, with its bead ratio and prior. Every sequence is followed by its mirror image.
  - figure: design_recovery
    module: planning
    tables: [design_recovery]
    title: Recovery by design
    caption: >-
      The correlation of true with fitted parameters in fresh simulated people, under the recommended design,
      under one that may use unlikely sequences, and under the thesis's two tasks.
  - table: design_recovery
    title: Recovery by design
    caption: The same simulations in numbers.
  - figure: sample_size
    module: planning
    tables: [power_curves, sample_size]
    title: Power against participants
    caption: Simulated power for each number of sequences, with 95% Monte Carlo intervals.
  - table: sample_size
    title: Participants to recruit
    caption: >-
      The number to recruit for the wanted power, with its Monte Carlo interval, and its cost in participant hours.
      observed_r is what the true correlation shrinks to through error in the trait and the parameter.
