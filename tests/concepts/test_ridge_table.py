import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge
from sklearn.preprocessing import scale

from regtui.concepts.concept import Files
from regtui.data.tables.table import Selection
from regtui.engine.experiments import datasets
from regtui.session import Session
from tests.made_tables import table_of
from tests.opened_tabs import scene_of

X, Y = load_diabetes(return_X_y=True, scaled=False)
TABLE = table_of(y=Y, **{f"c{j}": column for j, column in enumerate(X.T)})


@pytest.mark.parametrize("penalty", [0, 10, 1234.5])
def test_alpha_gives_scikit_learn_the_same_weights(penalty):
    files = Files(Selection(TABLE, "y"))
    values = scene_of("ridge", files, scenario="table", **{"lambda": penalty}).values
    model = Ridge(alpha=values["alpha"]).fit(scale(X), Y)
    assert values["rows"] == 442
    assert values["weights"] == pytest.approx(model.coef_)
    assert values["train_error"] == pytest.approx(np.mean((model.predict(scale(X)) - Y) ** 2))


def test_alpha_gives_scikit_learn_the_same_curve():
    values, rows = scene_of("ridge", **{"lambda": 0.3}).values, datasets.delivery().train
    powers = ((rows.x[:, None] - 12) / 10) ** np.arange(1, 8)
    weights = Ridge(alpha=values["alpha"]).fit(powers, rows.y).coef_
    assert values["weight_norm"] == pytest.approx(np.linalg.norm(weights))


@pytest.mark.parametrize(
    ("features", "scenario"),
    [((), "table-weights"), (("c2",), "table"), (("c2", "c3"), "table-weights")],
)
def test_one_feature_is_a_curve_and_any_other_number_gets_weights(features, scenario):
    session = Session("ridge", Files(Selection(TABLE, "y", features)), own_first=True)
    assert (session.scenario.name, session.scenario.unchosen(session.files)) == (scenario, "")
    assert ("table" in session.controls[0].options) == (scenario == "table")


def test_the_feature_of_the_curve_does_not_limit_the_weights():
    scene = scene_of("ridge", Files(Selection(TABLE, "y", ("c2",))), scenario="table-weights")
    assert len(scene.values["weights"]) == 10
    assert "curve in c2" in scene.notes[0]
