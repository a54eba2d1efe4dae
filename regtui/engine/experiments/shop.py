"""A shop's orders, with two traps: customers who come back, and a column that comes too late."""

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Vector

CUSTOMERS, ORDERS_EACH = 60, 5
HABIT, NOISE = 7.0, 4.0
"""The spread of what no column explains: a customer's own habit, and one order's luck."""
SHAPES = ("straight", "bent", "stepped")


@dataclass(frozen=True, eq=False)
class Orders:
    customer: Vector
    columns: dict[str, Vector]
    """Age and distance belong to the customer, and the others to the order."""
    spend: Vector
    expected: Vector
    """The truth: the mean spend of all orders that have these columns."""


def shape_of(seed: int) -> str:
    return SHAPES[(seed + 1) % len(SHAPES)]


def shop_orders(shape: str, rng: np.random.Generator, customers: int = CUSTOMERS) -> Orders:
    who, rows = np.repeat(np.arange(customers), ORDERS_EACH), customers * ORDERS_EACH
    age, distance = (
        rng.integers(18, 80, customers)[who],
        rng.uniform(1, 20, customers).round(1)[who],
    )
    items, hour = rng.integers(1, 10, rows), rng.integers(8, 23, rows)
    match shape:
        case "straight":
            expected = 20 + 4 * items + 0.2 * age
        case "bent":
            expected = 55 + 2 * items - 0.6 * (hour - 15) ** 2
        case _:
            expected = 30 + 25 * ((items > 4) & (hour > 14))
    spend = (expected + rng.normal(0, HABIT, customers)[who] + rng.normal(0, NOISE, rows)).round(2)
    tip = (0.1 * spend + rng.normal(0, 0.1, rows)).round(2)
    columns = {"age": age, "distance": distance, "items": items, "hour": hour, "tip": tip}
    as_floats = {name: values.astype(float) for name, values in columns.items()}
    return Orders(who.astype(float), as_floats, spend, expected.astype(float))
