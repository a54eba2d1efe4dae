from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regtui.data.audit import audit
from regtui.data.audit.fingerprints import first_copies
from regtui.data.audit.scoring import MOST_ROWS, forward_splits, scored
from regtui.data.audit.task import Task
from regtui.data.tables.table import Selection
from regtui.errors import InputError
from tests.made_tables import table_of

RNG = np.random.default_rng(0)
CELLS = {
    "a": RNG.normal(size=200),
    "b": RNG.normal(size=200),
    "town": RNG.choice(["Ayr", "Ely", "Rye"], 200),
    "y": RNG.integers(0, 2, 200),
}


def audited(cells, **roles):
    return audit(Selection(table_of(**cells), "y", **roles), np.random.default_rng(0))


def taken(rows, names=CELLS):
    return {name: CELLS[name][rows] for name in names}


def subjects(count, each):
    rng = np.random.default_rng(1)
    who = rng.permutation(np.repeat(np.arange(count), each))
    traits = rng.normal(size=(6, count))[:, who] + rng.normal(0, 0.05, (6, len(who)))
    cells = {f"x{i}": values for i, values in enumerate(traits)}
    return {**cells, "who": who, "y": rng.integers(0, 2, count)[who]}


def test_gaps_and_signed_zeros_do_not_tell_rows_apart():
    columns = [np.array([0.0, -0.0, 1, 2, 0]), np.array([np.nan, -np.nan, 2, 1, 0])]
    assert first_copies(columns).tolist() == [0, 0, 2, 3, 4]


def test_copies_beyond_the_first_are_counted_and_flatter_the_score():
    copies = audited(taken(np.r_[0:200, 0:200, 0:5])).copies
    assert (copies.exact, copies.beyond_chance) == (205, True)
    assert copies.scores.leaky.value > 0.8 > 0.6 > copies.scores.honest.value


def test_a_copy_under_a_new_serial_number_is_found():
    result = audited({**taken(np.r_[0:200, 0:30]), "serial": np.arange(230)})
    assert (result.copies.exact, len(result.copies.later)) == (0, 30)
    assert result.case.identifiers == ("serial",)


def test_rows_of_few_values_repeat_by_chance():
    copies = audited(taken(slice(None), ["town", "y"])).copies
    assert (copies.exact, copies.beyond_chance) == (194, False)


@pytest.mark.parametrize("names", [["y", "town", "b", "a"], ["town", "a", "b"]])
def test_shared_rows_match_by_column_name_and_by_the_text_of_words(names):
    cells = taken(np.arange(199, 129, -1), names)
    test = table_of(**{name.upper(): values for name, values in cells.items()})
    assert audited(taken(slice(150)), test=test).split.shared.exact == 20


def test_shared_rows_flatter_the_test_score():
    scores = audited(taken(slice(150)), test=table_of(**taken(slice(100, 200)))).split.shared.scores
    assert scores.leaky.value == pytest.approx((50 + 50 * scores.honest.value) / 100)


def test_a_code_matches_whether_it_was_read_as_a_word_or_a_number():
    train = {**taken(slice(20)), "code": ["17", "A5"] * 10}
    test = table_of(**taken([0, 2]), code=[17, 18])
    assert audited(train, test=test).split.shared.twins.tolist() == [0, -1]


def test_an_empty_target_column_in_the_test_table_is_not_compared():
    test = table_of(**{**taken([3, 4]), "y": [np.nan, np.nan]})
    assert audited(CELLS, test=test).split.shared.exact == 2


def test_only_a_sorted_target_follows_the_row_order():
    assert audited(CELLS).order is None
    assert audited(taken(np.argsort(CELLS["y"]))).order.is_sorted


@pytest.mark.parametrize("count", [100, MOST_ROWS * 2])
def test_a_split_by_subject_takes_a_memoriser_back_to_guessing(count):
    group = audited(subjects(count, 5), group="who").groups[0]
    assert group.leaks
    assert group.scores.leaky.value > 0.95
    assert 0.35 < group.scores.honest.value < 0.65


def test_meaningless_groups_and_times_do_not_leak():
    cells = {**CELLS, "y": CELLS["a"] + CELLS["b"], "who": np.arange(200) % 20, "t": range(200)}
    result = audited(cells, group="who", time="t")
    assert not (result.groups[0].lower or result.times[0].lower)


@pytest.mark.parametrize("days", [300, MOST_ROWS * 5])
def test_a_random_walk_leaks_through_time(days):
    rng = np.random.default_rng(4)
    order = rng.permutation(days)
    cells = {"t": order, "y": np.cumsum(rng.normal(size=days))[order]}
    time = audited(cells, time="t").times[0]
    assert time.leaks
    assert time.scores.leaky.value > 0.9


def test_a_forward_split_never_trains_on_the_present_or_the_future():
    times = np.random.default_rng(0).integers(0, 30, 200).astype(float)
    splits = list(forward_splits(times))
    assert len(splits) == 5
    assert all(times[train].max() < times[held].min() for train, held in splits)


def test_the_score_is_that_of_scikit_learns_standardised_1_nn():
    task = Task(np.column_stack([CELLS["a"], 100 * CELLS["b"]]), CELLS["y"] + 0.0, True)
    splits = task.shuffled(np.random.default_rng(0))
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    said = cross_val_predict(model, task.features, task.targets, cv=splits)
    assert scored(task, splits).value == pytest.approx(np.mean(said == task.targets))


@pytest.mark.parametrize(
    ("roles", "cause"),
    [
        ({"group": "y"}, "y is the target"),
        ({"group": "same"}, "same needs at least two different values"),
        ({"time": "town"}, "must hold dates or numbers"),
        ({"test": replace(table_of(other=[1, 2]), name="t.csv")}, "t.csv has none of the features"),
    ],
)
def test_a_role_that_cannot_work_is_refused_with_the_cause(roles, cause):
    with pytest.raises(InputError, match=cause):
        audited({**CELLS, "same": np.ones(200)}, **roles)
