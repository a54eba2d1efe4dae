"""Numbers and names as a sentence writes them."""

import math


def number(value: float) -> str:
    """Four significant digits."""
    if not math.isfinite(value):
        return "not a number" if math.isnan(value) else "infinite"
    if value == 0:
        return "0"
    rounded = float(f"{value:.4g}")
    if 1e3 <= abs(rounded) < 1e9:
        return f"{rounded:,.0f}"
    return f"{value:#.4g}"


def percent(share: float) -> str:
    """A share as a percentage of at most four significant digits."""
    return f"{100 * share:.4g}%"


def times(ratio: float) -> str:
    """A ratio above 1, as in "33 times"."""
    if ratio >= 1e9:
        return "over a billion times"
    return f"{ratio:.2g} times" if ratio < 9.95 else f"{float(f'{ratio:.3g}'):,.0f} times"


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun: "1 row", "1,309 rows"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
