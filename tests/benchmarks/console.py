"""How reading console output scales: python -m tests.benchmarks.console [MEGABYTES]

Each kind of text is read at a tenth of the size and at the whole size (100 MB unless told), in a
process of its own. Times are of the processor. It exits with 1 if a ratio is over its limit.
"""

import itertools
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from regtui.data.logs.console import ConsoleReader

GROWTH_LIMIT = 13
PIECE = 2**20

KINDS = {
    "a check on every line": lambda k: f"Epoch {k}/9999999 - loss: 0.{k:07} - val_loss: 0.{k:07}\n",
    "steps between checks": lambda k: (
        f"iter {k}: loss 0.{k:07}, time 227.98ms\n" + f"step {k}: val loss 0.5\n" * (k % 200 == 0)
    ),
    "a bar, with no line feed": lambda k: (
        f"\rEpoch {k // 999}: 50%|█████     | {k % 999}/999 [00:01<00:01, 9.10it/s, loss=0.{k:07}]"
    ),
    "endless distinct names": lambda k: f"Epoch {k // 999} val_loss_{k}: 0.5 {'. ' * 20}\n",
    "long lines of values": lambda k: f"step {k} " + "a=1 [ (" * 1400 + "\n",
    "one line of values": lambda k: "val_loss: 0.5 " * 999,
    "one line of digits": lambda k: "7" * 9999,
    "one line of spaces": lambda k: " " * 9999,
    "only line feeds": lambda k: "\n" * 9999,
}


def cost(kind, megabytes):
    """The seconds spent in the reader, and the process's peak of memory in MB."""
    reader, seconds = ConsoleReader("job.out"), 0.0
    parts = map(KINDS[kind], itertools.count())
    text = ""
    for _ in range(megabytes):
        more, length = [text], len(text)
        while length < PIECE:
            more.append(next(parts))
            length += len(more[-1])
        text = "".join(more)
        start = time.process_time()
        reader.feed(text[:PIECE])
        seconds += time.process_time() - start
        text = text[PIECE:]
    start = time.process_time()
    reader.records()
    seconds += time.process_time() - start
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main(megabytes):
    over = False
    print(f"{f'{megabytes} MB of':28}{'seconds':>9}{'peak MB':>9}   for 10× the text: time, memory")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for kind in KINDS:
            small, large = pool.map(cost, [kind] * 2, [megabytes // 10, megabytes])
            ratios = [b / a for a, b in zip(small, large, strict=True)]
            failed = max(ratios) > GROWTH_LIMIT
            over |= failed
            growth = f"{ratios[0]:26.1f}{ratios[1]:8.1f}{'   OVER' * failed}"
            print(f"{kind:28}{large[0]:9.2f}{large[1]:9.0f}{growth}", flush=True)
    return int(over)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100))
