"""Small real trainings with random settings: PyTorch networks and XGBoost's boosted trees."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import torch
import xgboost
from sklearn.datasets import load_digits, make_classification, make_friedman1
from torch import nn

VALIDATION_ROWS, FRESH_ROWS = 200, 2000
torch.set_num_threads(1)


@dataclass(frozen=True)
class Plan:
    seed: int
    task: str
    boosted: bool
    rows: int
    size: int
    """Hidden units, or the depth of a tree."""
    rate: float
    checks: int
    adam: bool = True
    dropout: float = 0.0
    penalty: bool = False


def random_plan(seed, boosted):
    rng = np.random.default_rng(seed)

    def one_of(*options):
        return options[rng.integers(len(options))]

    data = seed, one_of("classes", "numbers", "digits"), boosted, one_of(100, 200, 400)
    if boosted:
        return Plan(*data, one_of(1, 4, 8), one_of(0.03, 0.3, 0.6), one_of(20, 50, 150))
    adam = one_of(True, True, False)
    rate = one_of(1e-5, 1e-3, 3e-3, 0.01, 0.03, 0.1) if adam else one_of(0.1, 0.4, 1.0)
    return Plan(*data, one_of(2, 8, 32, 128), rate, one_of(10, 20, 40, 80), adam)


CURES = {
    "dropout": lambda plan: replace(plan, dropout=0.3),
    "a penalty": lambda plan: replace(plan, penalty=True),
    "more data": lambda plan: replace(plan, rows=2 * plan.rows),
    "a lower rate": lambda plan: replace(plan, rate=plan.rate / (3 if plan.boosted else 10)),
    "longer training": lambda plan: replace(plan, checks=2 * plan.checks),
    "a larger model": lambda plan: replace(plan, size=plan.size * (2 if plan.boosted else 4)),
}


def _parts(plan):
    """Training, validation and fresh rows. More training rows leave the other two as they are."""
    count = 800 + VALIDATION_ROWS + FRESH_ROWS
    if plan.task == "classes":
        x, y = make_classification(count, n_informative=6, flip_y=0.1, random_state=plan.seed)
    elif plan.task == "numbers":
        x, y = make_friedman1(count, 15, noise=2, random_state=plan.seed)
        y = (y - y.mean()) / y.std()
    else:
        x, y = load_digits(return_X_y=True)
        order = np.random.default_rng(plan.seed).permutation(len(y))
        x, y = x[order] / 16, y[order] % 2
    x = ((x - x.mean(axis=0)) / x.std()).astype(np.float32)
    cuts = slice(plan.rows), slice(800, 800 + VALIDATION_ROWS), slice(800 + VALIDATION_ROWS, None)
    return [(x[cut], y[cut].astype(np.float32)) for cut in cuts]


def _boost(plan):
    names = "train", "validation", "fresh"
    sets = [xgboost.DMatrix(*part, nthread=1) for part in _parts(plan)]
    objective = "reg:squarederror" if plan.task == "numbers" else "binary:logistic"
    knobs = {"objective": objective, "max_depth": plan.size, "eta": plan.rate, "max_bin": 32}
    knobs |= {"lambda": 20 if plan.penalty else 1, "nthread": 1}
    found, watched = {}, list(zip(sets, names, strict=True))
    xgboost.train(
        knobs, sets[0], plan.checks, evals=watched, evals_result=found, verbose_eval=False
    )
    return np.array([next(iter(found[name].values())) for name in names])


def _descend(plan):
    torch.manual_seed(plan.seed)
    parts = [tuple(map(torch.from_numpy, part)) for part in _parts(plan)]
    (x, y), width = parts[0], plan.size
    hidden = [nn.ReLU(), nn.Dropout(plan.dropout)]
    layers = nn.Linear(x.shape[1], width), *hidden, nn.Linear(width, width), *hidden
    model = nn.Sequential(*layers, nn.Linear(width, 1), nn.Flatten(0))
    loss = nn.MSELoss() if plan.task == "numbers" else nn.BCEWithLogitsLoss()
    method = torch.optim.Adam if plan.adam else torch.optim.SGD
    options = {"weight_decay": 0.01 * plan.penalty} | ({} if plan.adam else {"momentum": 0.9})
    optimiser, curves = method(model.parameters(), plan.rate, **options), []
    for _ in range(plan.checks):
        model.train()
        batches = []
        for batch in torch.randperm(len(y)).split(50):
            optimiser.zero_grad()
            batches.append(loss(model(x[batch]), y[batch]))
            batches[-1].backward()
            optimiser.step()
        model.eval()
        with torch.no_grad():
            held_out = [loss(model(rows), targets) for rows, targets in parts[1:]]
            curves.append(torch.stack([torch.stack(batches).mean(), *held_out]).tolist())
    return np.array(curves).T


@cache
def train(plan):
    """The loss at each check on the training, the validation and the fresh rows."""
    return _boost(plan) if plan.boosted else _descend(plan)
