"""The command line. Nothing heavy is imported until a command needs it."""

import errno
import os
import signal
import sys
from collections.abc import Sequence

from regtui.errors import InputError

_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run regtui and return its exit status: 0, or 2 for bad input."""
    # On a shared machine, BLAS threads fight over the cores. numpy reads this as it loads.
    for name in _BLAS_THREADS:
        os.environ.setdefault(name, "1")
    try:
        from regtui.cli.commands import run

        status = run(list(sys.argv[1:] if arguments is None else arguments))
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        from regtui.cli.console import complain

        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # the reader has all it wants
        _drop_output()
        return 0
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        _drop_output()
        print(f"regtui: cannot write the output: {error.strerror}", file=sys.stderr)
        return 2
    return status


def _drop_output() -> None:
    """Python flushes once more on exit, so give it a drain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
