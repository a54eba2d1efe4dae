"""On real trainings: is the verdict right, and does the first suggestion help?

python -m tests.benchmarks.advice [FIRST_SEED [RUNS]]

It needs PyTorch and XGBoost. regtui sees only the training and validation curves. Both questions
are settled on fresh rows, and a cure must beat stopping the first run at its best check.
"""

import sys
from collections import Counter, defaultdict

import numpy as np

from tests.benchmarks.trainings import CURES, random_plan, train
from tests.logs import made_log, studied

CODES = "overfit", "unstable", "diverged", "improving", "level", "unclear"


def true_shape(fresh):
    """What the fresh rows show, fifth by fifth, or None if that is open to doubt."""
    if not np.isfinite(fresh[-1]):
        return "ends in NaN"
    fifths = np.array([np.median(part) for part in np.array_split(fresh, 5)])
    rise, late_gain = fifths[-1] / fifths.min() - 1, 1 - fifths[-1] / fifths[-2]
    if rise > 0.1:
        return "ends over 10% worse"
    if rise == 0 and late_gain > 0.03:
        return "still gains over 3%"
    return "level within 1%" if rise < 0.01 and abs(late_gain) < 0.01 else None


def kept_loss(plan):
    """The fresh rows' loss at the check that validation picks."""
    _, validation, fresh = np.nan_to_num(train(plan), nan=np.inf, posinf=np.inf)
    return fresh[validation.argmin()]


def gain(plan, cure):
    return 1 - kept_loss(CURES[cure](plan)) / kept_loss(plan)


def main(first=3000, runs=300):
    named, gains = defaultdict(Counter), defaultdict(list)
    for seed in range(first, first + runs):
        plan = random_plan(seed, boosted=seed % 3 == 0)
        training, validation, fresh = train(plan)
        if not np.isfinite(validation).any():
            continue
        kind, framework = ("trees", "xgboost") if plan.boosted else ("network", "other")
        watched = studied(made_log(validation, training, framework)).watched
        code, cure = watched.diagnosis.code, watched.advice.cure.name
        named[true_shape(fresh) or "in between"][code] += 1
        if cure in CURES:
            gains[kind, code, cure].append(gain(plan, cure))
        if cure == "a penalty" and not plan.boosted:
            gains[kind, code, "(dropout instead)"].append(gain(plan, "dropout"))

    print(f"{'On fresh rows':22}" + "".join(f"{code:>10}" for code in CODES))
    for shape, counts in sorted(named.items()):
        print(f"{shape:22}" + "".join(f"{counts[code]:10}" for code in CODES))
    for (kind, code, cure), each in sorted(gains.items()):
        helped = f"{np.sum(np.array(each) > 0):3} of {len(each):3}"
        print(f"{kind:8}{code:10}{cure:18} helps {helped}, median gain {np.median(each):.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
