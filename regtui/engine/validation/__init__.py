"""Judging a model: splits, scores, stopping, the error curve and its diagnosis."""
