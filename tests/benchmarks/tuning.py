"""The tune tab, measured. Run each part alone.

python -m tests.benchmarks.tuning speed     the whole ranking, beside GridSearchCV on the same grids
python -m tests.benchmarks.tuning advice    how often it calls noise skill, and misses real skill
"""

import sys
import time
import warnings

import numpy as np
from sklearn.datasets import make_classification, make_friedman1
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

import regtui
from regtui.data.tables.frames import as_table
from regtui.data.tables.table import select
from regtui.data.tuning.curves import curve_of
from regtui.data.tuning.families import family_of, preparation
from regtui.data.tuning.kinds import METRICS, MODELS
from regtui.data.tuning.problem import problem_of

TABLES = 60


def speed():
    tables = {
        "r2": make_friedman1(1000, 20, noise=1, random_state=0),
        "auc": make_classification(1000, 20, n_informative=6, random_state=0),
    }
    for score, (x, y) in tables.items():
        problem = problem_of(select(as_table(dict(enumerate(x.T), y=y)), "y"), METRICS[score], 0)
        ours = theirs = gap = 0.0
        for family in (family_of(model, problem) for model in MODELS):
            start = time.process_time()
            curve = curve_of(problem, family)
            middle = time.process_time()
            search = GridSearchCV(
                Pipeline([("prepare", preparation(problem)), ("model", family.estimator)]),
                {f"model__{family.parameter}": family.values},
                scoring=problem.metric.scoring,
                cv=problem.turns,
                refit=False,
            )
            with warnings.catch_warnings(action="ignore"):
                search.fit(problem.rows.x, problem.rows.y)
            ours, theirs = ours + middle - start, theirs + time.process_time() - middle
            gap = max(gap, np.abs(search.cv_results_["mean_test_score"] - curve.held.mean).max())
        print(f"{score}: {ours:.1f} s against {theirs:.1f} s, {ours / theirs:.2f}; gap {gap:.1g}")


def advice():
    for name, strength in (("pure noise", 0.0), ("a third of the variance", 0.7)):
        poor = 0
        for seed in range(100, 100 + TABLES):
            rng = np.random.default_rng(seed)
            x = rng.normal(size=(200, 5))
            y = strength * x[:, 0] + rng.normal(size=200)
            table = dict(enumerate(x.T), y=y > 0 if seed % 2 else y)
            poor += regtui.tune(table, "y").verdict["code"] == "poor"
        print(f"{name}: nothing sure learnt in {poor} of {TABLES}")


if __name__ == "__main__":
    with threadpool_limits(1):
        {"speed": speed, "advice": advice}[sys.argv[1]]()
