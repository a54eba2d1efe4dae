"""Leaks: ways for a score to know more than the model will know in use.

Each experiment runs a leaky pipeline and an honest one, and returns their `Scores` with the rows
that show why they differ.
"""
