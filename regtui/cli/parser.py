"""argparse, made to refuse bad input as the rest of regtui does."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn

from regtui.errors import InputError

_NEGATIVE = re.compile(r"-(\d|\.\d|inf|nan)", re.IGNORECASE)


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, usage: str | None = None, epilog: str = ""):
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog, usage, description, epilog, formatter_class=layout, allow_abbrev=False
        )
        self.flags: list[str] = []

    def flag(self, name: str, about: str, metavar: str = "", repeated: bool = False) -> None:
        """Add --name, a switch unless it has a `metavar`. Its value is kept under `name`."""
        self.flags.append(f"--{name}")
        about = about.replace("λ", "lambda").replace("%", "%%").encode("ascii", "replace").decode()
        if metavar:
            action = "append" if repeated else "store"
            self.add_argument(f"--{name}", dest=name, action=action, metavar=metavar, help=about)
        else:
            self.add_argument(f"--{name}", dest=name, action="store_true", help=about)

    def files_flag(self, name: str, about: str, metavar: str) -> None:
        """As a repeated flag, but it also takes all the names that a shell makes of a pattern."""
        self.flags.append(f"--{name}")
        self.add_argument(f"--{name}", action="extend", nargs="+", metavar=metavar, help=about)

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        words: list[str] = []
        for word in arguments:
            # argparse would take a value such as -1e-3 for a flag.
            if words and words[-1] in self.flags and _NEGATIVE.match(word):
                words[-1] += f"={word}"
            else:
                words.append(word)
        parsed, unknown = self.parse_known_args(words)
        if unknown:
            allowed = ", ".join(self.flags)
            raise InputError(f"this command does not take {unknown[0]!r}; it takes {allowed}")
        return parsed

    def error(self, message: str) -> NoReturn:
        raise InputError(message)
