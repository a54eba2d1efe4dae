"""How often a verdict is false, by the true risk of its model.

    python -m tests.benchmarks.verdicts [FIRST_SEED [SEEDS]]

Each false verdict goes to stderr. The exit status is 1 if the target is missed.
"""

import sys

from threadpoolctl import threadpool_limits

from tests.verdicts.claims import SWEEPS, TARGET


def main(first: int = 5000, seeds: int = 60) -> int:
    false = total = 0
    for sweep in SWEEPS:
        claims = [claim for seed in range(first, first + seeds) for claim in sweep(seed)]
        wrong = [(settings, code) for settings, code, true in claims if not true]
        for settings, code in wrong:
            print(sweep.__name__, code, settings, file=sys.stderr)
        print(f"{sweep.__name__:22}{len(wrong):5,} of {len(claims):6,}", flush=True)
        false, total = false + len(wrong), total + len(claims)
    print(f"{'all':22}{false:5,} of {total:6,}: {200 * false / total:.2f} in 200 (target: under 1)")
    return int(false / total >= TARGET)


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(main(*map(int, sys.argv[1:])))
