"""Choosing the design and the sample size of a study that has not run yet."""
