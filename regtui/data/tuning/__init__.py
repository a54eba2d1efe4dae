"""Choosing and tuning a model for a user's table, with scikit-learn.

`problem.py` picks the rows and splits them, `families.py` lists the models, `curves.py` scores
them, and `script.py` writes the same work as an ordinary script.
"""
