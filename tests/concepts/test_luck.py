import numpy as np
import pytest

from regtui.concepts import luck
from regtui.concepts.tabs.fit import Fit
from regtui.scene import Figure
from regtui.session import Session


def spread(values):
    return luck.spread([[Figure("score", value, "score")] for value in values], "score")


def test_degree_5_wins_on_seed_0_but_degree_3_wins_most_seeds(monkeypatch):
    for work in ("views", "verdict"):
        monkeypatch.setattr(Fit, work, pytest.fail)
    session = Session()
    runs = list(luck.runs(session.concept, session.request(), 200))
    text = luck.spread(runs, "best_degree").verdict.text
    assert "best degree 5, as on 31 of 200" in text
    assert "is 3, on 128" in text


@pytest.mark.parametrize(
    "values",
    [
        [0.3, 0.1, 0.7, 0.30000001, 0.2],
        [1e-4, 5.0, 3e7, 0.2],
        [-3.0, 0.0, 12.5],
        [0.0, 1.0, 2.0, 5.0, 4e11],
        [1e6 + 0.1, 1e6 + 0.2],
        [4, 4, 4],
        [1e-30, 1e-9, 1e-8, 1e12],
        [0.0, 0.5, 1e-3],
        list(range(0, 2000, 37)),
    ],
)
def test_the_histogram_holds_every_seed_and_marks_this_one(values):
    rows = spread(values).views[0].rows
    assert sum(bars[0].value for _, bars in rows) == len(values)
    assert sum(label.startswith("[") for label, _ in rows) == 1
    assert len(rows) <= 12


def test_the_sentence_ranks_this_seed():
    verdict = spread([99.5, *map(float, range(99))]).verdict
    assert verdict.code == "unusual"
    assert "99 of 100 seeds give less" in verdict.text


def labelled_counts(values):
    return {label.strip("[]"): bars[0].value for label, bars in spread(values).views[0].rows}


def test_a_zero_among_values_of_every_size_does_not_put_them_all_in_one_bin():
    counts = labelled_counts([0.0, *(10 ** (power / 10) for power in range(-50, 0))])
    assert counts["0 to 1e-5"] == 1
    assert max(counts.values()) == 5


def test_a_few_values_that_repeat_get_a_bar_each_whatever_their_rounding_dust():
    assert labelled_counts([0.1 + 0.2, 0.3, 0.3, 2.0]) == {"0.3000": 3, "2.000": 1}


def test_a_bin_is_named_by_both_its_ends_and_briefly():
    counts = labelled_counts([1.0, 2.0, 3.0, 2e6])
    assert (counts["1 to 10"], counts["10,000 to 1e5"], counts["1e6 to 1e7"]) == (3, 0, 1)


def test_the_median_of_whole_numbers_may_lie_between_two():
    assert "The median is 134.5," in spread([314, 3, 5, 264]).verdict.text


def test_a_figure_of_either_sign_has_its_gains_counted():
    assert spread([0.3, -0.1, 0.0, 0.2]).verdict.text.endswith("It is above 0 on 2 of them.")


def test_a_few_seeds_get_their_whole_range_and_no_commonest_answer():
    assert spread([314, 3, 5, 264, 70]).verdict.text == (
        "This seed: score 314; 4 of 5 seeds give less. The median is 70, and all lie from 3 to 314."
    )


def test_nine_in_ten_do_lie_in_the_stated_range():
    assert "nine in ten lie from 5 to 94" in spread(list(range(100))).verdict.text


@pytest.mark.parametrize("seed", range(5))
def test_each_bin_counts_the_values_between_the_ends_that_it_names(seed):
    rng = np.random.default_rng(seed)
    for _ in range(100):
        drawn = rng.normal(rng.integers(3), 1, 12)
        drawn = np.exp(rng.integers(1, 12) * drawn) if rng.integers(2) else drawn
        values = [float(f"{value:.2g}") for value in drawn * 10.0 ** rng.integers(-6, 7)]
        counts = labelled_counts(values)
        assert sum(counts.values()) == len(values)
        for label in (label for label in counts if " to " in label):
            low, high = map(float, label.replace(",", "").split(" to "))
            assert counts[label] == sum(low <= value < high for value in values)
