"""Analyses: each takes tables and returns tables."""
