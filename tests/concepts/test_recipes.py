"""Every explain page opens on a short recipe that runs as it stands."""

import tomllib
import warnings
from pathlib import Path

import pytest

from regtui.concepts import tabs
from regtui.concepts.explain import EXACT, RECIPE, explanation
from regtui.session import Session

RECIPES = [
    pytest.param(tab, recipe, id=" ".join([tab, *recipe.get("scenarios", [])[:1]]))
    for tab in tabs.TABS
    for recipe in tomllib.loads(Path(*tabs.__path__, tab, "recipes.toml").read_text())["recipe"]
]


@pytest.mark.parametrize(("tab", "recipe"), RECIPES)
def test_a_recipe_is_short_and_runs_without_a_warning(tab, recipe, capsys):
    lines = recipe["code"].splitlines()
    assert len(lines) <= 13
    assert all(line.isascii() and len(line) <= 76 for line in lines)
    assert set(recipe.get("scenarios", [])) <= {s.name for s in tabs.concept_named(tab).scenarios}
    if "import torch" in recipe["code"]:
        pytest.importorskip("torch")
    with warnings.catch_warnings(action="error"):
        exec(recipe["code"], {})
    printed = capsys.readouterr().out
    assert any(map(str.isdigit, printed))
    assert "nan" not in printed


@pytest.mark.parametrize(
    ("tab", "settings", "usual", "exact"),
    [
        ("fit", {}, "LinearRegression()", "np.arange(1 + 1)"),
        ("split", {"scenario": "search"}, "GridSearchCV", "print("),
        ("dropout", {"scenario": "network", "epoch": 3}, "nn.Dropout", "range(3)"),
    ],
)
def test_the_recipe_leads_and_the_exact_script_follows(tab, settings, usual, exact):
    session = Session()
    session.start(tab, settings)
    first, *others = explanation(session.concept, session.request())
    assert first.heading == RECIPE
    assert usual in "".join(first.parts)
    assert exact in "".join(next(s for s in others if s.heading == EXACT).parts)
