import numpy as np
import pytest

from regtui.data.tables.columns import holds_classes, in_safe_units, is_identifier, spelled
from tests.made_tables import column

RNG = np.random.default_rng(0)
IDENTIFIERS = {
    "a counter": np.arange(1, 21),
    "a shuffled counter": RNG.permutation(200) + 5000,
    "a counter with rows removed": RNG.choice(3000, 500, replace=False),
    "long codes": RNG.integers(10**9, 10**10, 50),
    "names": [f"person {i}" for i in range(30)],
}
MEASUREMENTS = {
    "distinct fractions": RNG.normal(size=200),
    "whole prices": RNG.integers(200_000, 900_000, 300),
    "ages": RNG.integers(18, 90, 300),
    "a few sorted doses": [1, 2, 5, 10, 20, 50, 100, 200, 500],
    "tags that few rows have": np.r_[np.arange(20), np.full(80, np.nan)],
    "colours": ["red", "green", "blue"] * 10,
}


@pytest.mark.parametrize("name", IDENTIFIERS)
def test_values_that_are_handed_out_are_identifiers(name):
    assert is_identifier(column("x", IDENTIFIERS[name]))


@pytest.mark.parametrize("name", MEASUREMENTS)
def test_measurements_are_not_identifiers_even_when_called_id(name):
    assert not is_identifier(column("id", MEASUREMENTS[name]))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["a", "b", "c"] * 4, True),
        ([0.5, 1.5] * 4, True),
        ([0, 1, 2] * 10, True),
        ([0.1, 0.2, 0.3] * 10, False),
        (range(9), False),
        (list(range(40)) * 10, False),
    ],
)
def test_classes_are_words_or_a_few_recurring_numbers(cells, expected):
    assert holds_classes(column("y", cells)) is expected


def test_a_date_is_spelled_as_a_date():
    assert spelled(column("d", np.array(["1970-01-01"], "datetime64[D]")), 365.0) == "1971-01-01"


@pytest.mark.parametrize(("unit", "power"), [(1.0, 0), (1e300, 300), (1e-300, -300)])
def test_only_extreme_values_change_their_unit(unit, power):
    values, found = in_safe_units(np.array([1.0, -2.0, 3.0]) * unit)
    assert found == power
    assert values == pytest.approx([1, -2, 3])
