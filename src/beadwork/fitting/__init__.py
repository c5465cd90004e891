"""Batched maximum likelihood, intervals and empirical Bayes."""
