"""Tables that are very wide, or whose numbers are very small or large."""

import json
import tracemalloc

import numpy as np
import pytest
from sklearn.linear_model import LassoLars, Ridge
from sklearn.preprocessing import scale

from regtui.cli.json_scene import scene_json
from regtui.concepts.concept import Files
from regtui.data.tables.table import Column, DataTable, Selection
from regtui.engine.rows import Sample
from regtui.engine.sweeps.lasso_table import fit_lasso, fit_ridge
from regtui.engine.sweeps.moments import gather
from regtui.engine.validation.histogram import histogram
from regtui.errors import InputError
from regtui.render.lines import plain
from regtui.render.page import printed_scene
from regtui.render.scales import Scale
from regtui.render.svg import svg_text
from regtui.render.theme import Theme
from regtui.scene import Axis
from tests.opened_tabs import files_of, scene_of, session_on

RNG = np.random.default_rng(0)


def files_with(y, columns):
    table = DataTable("wide.csv", (Column("y", "number", y), *columns), np.arange(len(y)))
    return Files(Selection(table, "y"))


def peak_megabytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("tab", "name", "model"), [("lasso", "l1_weights", LassoLars), ("ridge", "weights", Ridge)]
)
def test_far_more_columns_than_rows_agree_with_scikit_learn(tab, name, model):
    x = np.random.default_rng(1).normal(size=(63, 2308))
    y = x[:, :2] @ [3, -2] + np.random.default_rng(2).normal(size=63)
    files = files_with(y, [Column(f"g{j}", "number", gene) for j, gene in enumerate(x.T)])
    scene = scene_of(tab, files, scenario="table")
    wanted = model(alpha=scene.values["alpha"]).fit(scale(x), y).coef_
    assert scene.values[name] == pytest.approx(wanted, abs=1e-7)


def test_a_wide_table_never_makes_the_products_of_every_pair_of_columns():
    rows = Sample(RNG.normal(size=(20, 2000)), RNG.normal(size=20))
    for fit in (fit_lasso, fit_ridge):
        _, peak = peak_megabytes(lambda fit=fit: fit(gather(rows, np.arange(20))))
        assert peak < 8, "those products would take 32 MB"


@pytest.mark.parametrize("tab", ["knn", "lasso", "ridge"])
def test_words_that_make_too_many_features_are_refused_before_any_is_made(tab):
    words, places = tuple(f"w{j}" for j in range(30)), np.arange(3000.0) % 30
    columns = [Column(f"c{j}", "word", places, words) for j in range(200)]
    files = files_with(np.sin(np.arange(3000)), columns)

    def refused():
        with pytest.raises(InputError, match=r"6,000 features, past .* for 3,000 rows"):
            scene_of(tab, files, scenario="table")

    assert peak_megabytes(refused)[1] < 20


PLAIN = RNG.normal(size=24)
EXTREMES = {
    "least": RNG.integers(0, 9, 24) * 5e-324,
    "least beside one": np.append(RNG.integers(0, 9, 23) * 5e-324, 1),
    "largest": np.clip(PLAIN, -1, 1) * 1e60,
}


@pytest.mark.parametrize("extreme", EXTREMES)
@pytest.mark.parametrize("tab", ["fit", "split", "data", "knn", "ridge", "lasso"])
def test_extreme_values_are_shown_as_text_json_and_svg(tab, extreme):
    values = EXTREMES[extreme]
    # The last row has no target, so the rows used and the file's column differ in size.
    files = files_of(np.append(values[:0:-1], np.nan), x=values)
    session = session_on(tab, files, scenario="table-kfold" if tab == "split" else "table")
    scene = session.scene()
    figures = json.loads(scene_json(session, scene, []))["figures"]
    assert {name for name, value in figures.items() if value is None} <= {"auc"}
    assert "not a number" not in plain(printed_scene(scene, 80, Theme.FULL))
    assert "nan" not in svg_text("", "", scene.views, "")


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    "ends", [(5e-324, 2e-323), (0, 5e-324), (5e-324, 1.7e308), (-1e308, 1e308)]
)
def test_any_finite_axis_has_a_scale(ends, log):
    for upright in (False, True):
        assert np.isfinite(Scale(Axis(*ends, log=log), 20, upright).place(ends)).all()


@pytest.mark.parametrize("values", [[1.0, 1 + 1e-11, 1 + 2e-11], [-5e-324, 5e-324]])
def test_values_that_hardly_differ_have_a_histogram(values):
    assert sum(histogram(values).values()) == len(values)
