"""The verdicts that made-up logs of a known shape get, by their length and noise.

python -m tests.benchmarks.diagnosis [FIRST_SEED [CURVES]]
"""

import sys
from collections import Counter

import numpy as np

from regtui.concepts.tabs.stop.diagnosis import judge_run
from regtui.concepts.tabs.stop.replay import Recording

CHECKS = (5, 10, 20, 40, 100, 300)
CODES = ("overfit", "unstable", "improving", "level", "unclear")


def lingering(rng, checks):
    """Noise of deviation 1 in which each value keeps 0.8 of the one before."""
    return np.convolve(rng.normal(size=checks + 59), 0.8 ** np.arange(60), "valid") * 0.6


NOISES = {
    "1%": lambda rng, checks: 0.01 * rng.normal(size=checks),
    "5%": lambda rng, checks: 0.05 * rng.normal(size=checks),
    "15%": lambda rng, checks: 0.15 * rng.normal(size=checks),
    "3%, spiky": lambda rng, checks: 0.03 * rng.standard_t(3, checks),
    "3%, lingering": lambda rng, checks: 0.03 * lingering(rng, checks),
}
"""As a share of the curve's median."""


def collapse(rng, t):
    """An accuracy, negated, that nears 0.86 and is 0.10 for the last 10% to 40% of the run."""
    accuracy = 0.86 - 0.4 * np.exp(-8 * t)
    accuracy[-max(round(len(t) * rng.uniform(0.1, 0.4)), 2) :] = 0.1
    return -accuracy


SHAPES = {
    "flat": lambda rng, t: 0.5 + 0 * t,
    "falls, then flat": lambda rng, t: 0.5 + np.exp(-15 * t),
    "7.0 to 1.9, straight": lambda rng, t: 7 - 5.1 * t,
    "7.0 to 1.9, slowing": lambda rng, t: 1.1 + 5.9 * np.exp(-2 * t),
    "U, ends 50% worse": lambda rng, t: 0.4 + np.exp(-12 * t) + 0.45 * t,
    "accuracy collapses": collapse,
}


def verdict(shape, noise, checks, seed):
    """With no training curve, so that validation's shape alone decides."""
    rng = np.random.default_rng(seed)
    curve = shape(rng, np.linspace(0, 1, checks))
    losses = curve + abs(np.median(curve)) * noise(rng, checks)
    return judge_run(Recording(np.arange(checks), losses), None, True, held_out=True).code


def main(first=5000, curves=300):
    print(f"In 100 logs: {' / '.join(CODES)}")
    print(" " * 16 + "".join(f"{f'{checks} checks':>21}" for checks in CHECKS))
    for name, shape in SHAPES.items():
        print(name)
        for label, noise in NOISES.items():
            cells = []
            for checks in CHECKS:
                seen = Counter(verdict(shape, noise, checks, first + k) for k in range(curves))
                cells.append("/".join(f"{100 * seen[code] / curves:.0f}" for code in CODES))
            print(f"  {label:14}" + "".join(f"{cell:>21}" for cell in cells), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
