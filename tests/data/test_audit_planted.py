"""Leaks planted in real tables are found, and their honest look-alikes are left alone."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from regtui.data.audit import audit
from regtui.data.audit.nearness import MOST_SEARCHED
from regtui.data.tables.table import Selection
from regtui.engine.progress import Interrupted
from tests.benchmarks import audit as planting
from tests.made_tables import table_of

ROWS = 300
DAYS = np.datetime64("2023-01-01") + np.arange(ROWS)
NOISE = np.random.default_rng(0).normal(size=(8, ROWS))
WALK = pd.Series(100 + np.cumsum(NOISE[7]))
HONEST = {"a": NOISE[0], "b": NOISE[1], "c": NOISE[2], "y": NOISE[0] + NOISE[1] + 1.5 * NOISE[3]}


def rng():
    return np.random.default_rng(1)


@cache
def real(name):
    return planting.without_repeats(planting.bundled(name))


def planted(plant, name, strength):
    return audit(plant(real(name), strength, rng()).selection(), rng())


def audited(cells, test=None, **roles):
    test = test and table_of(**test)
    return audit(Selection(table_of(**cells), "y", test=test, **roles), rng())


def taken(cells, rows):
    return {name: np.asarray(values)[rows] for name, values in cells.items()}


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes"])
def test_a_sound_table_is_accused_of_nothing(name):
    result = audit(planting.bundled(name).selection(), rng())
    assert (result.lineup.flagged, result.groups, result.times) == ([], (), ())
    assert result.near is None and not result.copies.leaks


@pytest.mark.parametrize(
    ("plant", "strength", "made"),
    [(planting.jittered_copies, 0.03, 221), (planting.float32_copies, 0.1, 44)],
)
def test_near_copies_are_counted(plant, strength, made):
    near = planted(plant, "diabetes", strength).near
    assert (near.count, near.mixed, near.leaks) == (made, False, True)
    assert near.rows.min() >= 442 > near.sources.max()


def test_the_rows_that_smote_made_are_told_from_the_real_ones():
    near = planted(planting.smote, "wine", 0.5).near
    assert near.mixed and near.leaks
    assert 75 <= np.sum(near.rows >= 178) <= 89 and np.sum(near.rows < 178) <= 3


def test_one_length_in_three_units_is_not_taken_for_smote():
    a = NOISE[0]
    assert audited({"m": a, "cm": 100 * a, "in": 39.37 * a, "y": NOISE[1] > 0}).near is None


def test_near_copies_in_a_large_table_are_estimated_from_a_sample():
    x = rng().normal(size=(6, 2 * MOST_SEARCHED))
    x = np.c_[x, x[:, :2000] + rng().normal(0, 0.003, (6, 2000))]
    near = audited(dict(zip("abcdey", x, strict=True))).near
    assert near.count == pytest.approx(2000, rel=0.2)


def test_copies_that_differ_in_case_are_copies():
    copies = planted(planting.copies_in_capitals, "iris", 0.3).copies
    assert (copies.exact, len(copies.later), copies.leaks) == (0, 45, True)


def test_related_survey_answers_coincide_and_copied_ones_do_not():
    mood, draws = rng().normal(size=1000), np.random.default_rng(2).normal(size=(9, 1000))
    answers = np.clip(np.round(3 + mood + 0.4 * draws[:8]), 1, 5)
    survey = {**dict(zip("abcdefgh", answers, strict=True)), "y": mood + draws[8] > 0}
    copies = audited(survey).copies
    assert copies.exact > 150 and not copies.beyond_chance
    assert planted(planting.exact_copies, "iris", 0.1).copies.beyond_chance


def test_groups_are_found_and_a_trait_of_them_is_not_listed_again():
    base = planting.groups(real("diabetes"), 0.1, rng())
    born = base.named("born", base.columns[0].values.astype(int) // 2)
    (group,) = audit(born.selection(), rng()).groups
    assert (group.column, group.distinct, group.leaks) == ("made", 150, True)
    assert group.scores.leaky.value > 0.9 and group.scores.honest.value < 0.3


def test_groups_are_found_when_only_two_columns_tell_who_is_who():
    who = np.arange(ROWS) % 40
    age, height, luck = rng().normal(size=(3, 40))[:, who]
    visits = dict(zip("abcdef", NOISE, strict=False))
    cells = {**visits, "who": 1000 + who * 37 % 101, "age": age, "height": height}
    (group,) = audited({**cells, "y": NOISE[0] + luck + 0.3 * NOISE[6]}).groups
    assert (group.column, group.leaks) == ("who", True)


def test_a_drift_is_found_among_many_features():
    (time,) = planted(planting.drift, "diabetes", 2).times
    assert (time.column, time.leaks) == ("made", True)


def test_a_date_that_does_not_matter_and_a_row_number_after_sorting_are_no_times():
    in_order = taken(HONEST, np.argsort(HONEST["y"]))
    assert audited({**HONEST, "day": DAYS}).times == ()
    assert audited({**in_order, "row": np.arange(ROWS)}).times == ()


AREAS = pd.Series(HONEST["y"]).groupby(rng().integers(0, 60, ROWS))
SUMS, SIZES = AREAS.transform("sum"), AREAS.transform("size")
ENCODINGS = {
    "plain": ("mean", SUMS / SIZES),
    "smoothed": ("mean", (SUMS + 10 * HONEST["y"].mean()) / (SIZES + 10)),
    "rescaled": ("mean", 7 * SUMS / SIZES + 3),
    "left out": ("leave-one-out mean", (SUMS - HONEST["y"]) / (SIZES - 1).clip(1)),
    "median": ("median", AREAS.transform("median")),
}


@pytest.mark.parametrize("name", ENCODINGS)
def test_a_statistic_of_the_target_for_each_group_is_named_with_its_key(name):
    statistic, values = ENCODINGS[name]
    lineup = audited({**HONEST, "area": AREAS.ngroup(), "made": values.round(4)}).lineup
    (suspect,) = lineup.suspects
    assert (lineup.names, suspect.evidence.statistic) == (["made"], statistic)
    assert suspect.evidence.key == "area"


def test_a_group_mean_from_other_rows_is_honest():
    area = rng().integers(0, 30, ROWS)
    level, last_year = np.random.default_rng(2).normal(size=(2, 30))[:, area]
    cells = {**HONEST, "made": level + 0.5 * last_year, "y": HONEST["y"] + level}
    assert audited(cells).lineup.flagged == []


@pytest.mark.parametrize(("noise", "leaks"), [(0.27, True), (0.5, False)])
def test_a_noisy_copy_ranks_by_how_close_it_is(noise, leaks):
    lineup = planted(planting.noisy_copy, "diabetes", noise).lineup
    assert (lineup.flagged, bool(lineup.names)) == (["made"], leaks)


def test_two_noisy_copies_do_not_vouch_for_each_other():
    copies = {"one": HONEST["y"] + 0.6 * NOISE[4], "two": HONEST["y"] + 0.6 * NOISE[5]}
    assert set(audited({**HONEST, **copies}).lineup.flagged) == {"one", "two"}


@pytest.mark.parametrize("name", ["breast_cancer", "diabetes"])
def test_a_flag_set_after_the_outcome_is_flagged(name):
    assert planted(planting.late_flag, name, 0.8).lineup.flagged == ["made"]


def test_a_sum_with_a_fee_leaks_and_one_with_noise_is_a_check():
    fare, tip = rng().gamma(3, (3, 1), (ROWS, 2)).T.round(2)
    cells = {"fare": fare, "tip": tip, "riders": NOISE[0]}
    fee = audited({**cells, "y": fare + tip + np.where(NOISE[1] > 0, 0.5, 2)}).lineup
    noisy = audited({**cells, "y": fare + tip + NOISE[1] / 2}).lineup
    assert (fee.names, noisy.names, noisy.flagged) == (["fare", "tip"], [], ["fare", "tip"])
    assert audited({**cells, "y": 2 * fare + 3 * tip + 3 * NOISE[1]}).lineup.names == []


WINDOWS = {
    "yesterday": (WALK.shift(1), -1),
    "last week's mean": (WALK.shift(1).rolling(7).mean(), -1),
    "a fading mean of the past": (WALK.shift(1).ewm(span=10).mean(), -1),
    "a long mean of the past": (WALK.shift(1).rolling(60).mean(), -1),
    "a mean up to today": (WALK.rolling(7).mean(), 0),
    "today's change": (WALK.diff(), 0),
    "tomorrow": (WALK.shift(-1), 1),
    "a centred mean": (WALK.rolling(7, center=True).mean(), 3),
    "a long centred mean": (WALK.rolling(81, center=True).mean(), 40),
}


@pytest.mark.parametrize("name", WINDOWS)
def test_only_the_targets_past_is_honest(name):
    values, ahead = WINDOWS[name]
    cells = {"day": DAYS, "a": NOISE[0], "made": values.round(4), "y": WALK.round(4)}
    lineup = audited(taken(cells, rng().permutation(ROWS))).lineup
    assert [suspect.evidence.ahead for suspect in lineup.suspects] == [ahead] * (ahead >= 0)
    assert lineup.lags == ("made",) * (ahead < 0)


def test_a_lag_within_each_shop_is_honest():
    shop = np.arange(ROWS) % 10
    y = pd.Series(NOISE[0] + 20 * shop).groupby(shop).cumsum() / 100 + 9 * shop + NOISE[1]
    cells = {"day": DAYS[np.arange(ROWS) // 10], "shop": shop, "made": y.groupby(shop).shift()}
    assert "made" in audited({**cells, "y": y}).lineup.lags


def test_series_that_grow_together_are_no_suspects_but_a_log_of_the_target_is():
    people, output = np.exp(np.cumsum(0.01 + 0.006 * NOISE[:2], axis=1))
    cells = {"year": 1900 + np.arange(ROWS) // 4, "people": people, "y": output}
    lineup = audited({**cells, "made": np.log(output)}).lineup
    assert (lineup.flagged, set(lineup.trends)) == (["made"], {"year", "people"})


@pytest.mark.parametrize(
    "coarser",
    [np.float32, lambda x: x.round(3), lambda x: np.array([float(f"{v:.5g}") for v in x])],
)
def test_test_rows_are_shared_to_the_precision_of_the_coarser_file(coarser):
    test = {name: coarser(values) for name, values in taken(HONEST, slice(190, None)).items()}
    shared = audited(taken(HONEST, slice(200)), test).split.shared
    assert (shared.exact, shared.twins[:10].tolist()) == (10, list(range(190, 200)))


def test_jittered_test_rows_are_nearly_shared():
    cells = dict(zip("abcdey", NOISE, strict=False))
    test = {name: values[170:] + NOISE[7, 170:] / 200 for name, values in cells.items()}
    split = audited(taken(cells, slice(200)), test).split
    assert (split.shared.exact, split.near.seen.tolist()) == (0, list(range(30)))


def test_coarse_test_rows_match_by_chance():
    cells = dict(zip("abcy", NOISE.round(), strict=False))
    shared = audited(taken(cells, slice(200)), taken(cells, slice(200, None))).split.shared
    assert shared.exact > 70 and not shared.leaks


def test_a_cut_inside_one_day_still_puts_the_test_after_training():
    cells = {**HONEST, "day": DAYS[np.arange(ROWS) // 7]}
    early, late = taken(cells, slice(200)), taken(cells, slice(200, None))
    assert audited(early, late, time="day").split.test_after_train("day") is True
    assert audited(late, early, time="day").split.test_after_train("day") is False


def test_a_leak_is_found_in_the_last_of_many_columns():
    x = rng().normal(size=(220, 63))
    cells = {f"x{k}": values for k, values in enumerate(x[1:])}
    cells |= {"made": x[0] + NOISE[0, :63] / 50, "y": x[0]}
    assert audited(cells).lineup.flagged == ["made"]


def test_progress_never_falls_and_a_tick_can_cancel():
    selection, shares = planting.groups(real("iris"), 0.1, rng()).selection(), []
    audit(selection, rng(), tick=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares) and len(set(shares)) > 10 and shares[-1] <= 1

    def cancel(done, total):
        if done > total / 2:
            raise Interrupted

    with pytest.raises(Interrupted):
        audit(selection, rng(), tick=cancel)
