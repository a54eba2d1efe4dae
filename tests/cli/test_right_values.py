"""Values worked out apart from regtui, held against its JSON."""

import json
import shlex
import statistics
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"
BUILT_IN = json.loads(Path(__file__).with_name("right_values.json").read_text())
RELEASED = json.loads(Path(__file__).with_name("released_values.json").read_text())


def assert_agrees(got, want, tolerance):
    if isinstance(want, dict) and "between" in want:
        assert want["between"][0] <= got <= want["between"][1]
    elif isinstance(want, dict):
        assert set(want.get("has", ())) <= set(got)
        assert not set(want.get("lacks", ())) & set(got)
    elif isinstance(want, list):
        for one, other in zip(got, want, strict=True):
            assert_agrees(one, other, tolerance)
    elif isinstance(want, float):
        assert got == pytest.approx(want, rel=tolerance, abs=0 if want else 1e-8)
    else:
        assert got == want


def hold(case, regtui):
    status, out, err = regtui(*shlex.split(case["args"]), "--json")
    assert (status, err) == (0, "")
    scene, tolerance = json.loads(out), case.get("tolerance", 1e-4)
    for name, want in case.get("figures", {}).items():
        assert_agrees(scene["figures"].get(name), want, tolerance)
    for name, want in case.get("medians", {}).items():
        assert_agrees(statistics.median(scene["repeats"][name]), want, tolerance)
    if "verdict" in case:
        code, want = scene["verdict"]["code"], case["verdict"]
        assert_agrees([code] if isinstance(want, dict) else code, want, tolerance)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[pytest.mark.long] * ("--repeat" in case["args"]))
        for case in BUILT_IN
    ],
    ids=lambda case: case["args"],
)
def test_built_in_scenes_give_the_right_values(case, regtui):
    hold(case, regtui)


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: case["args"])
def test_released_flags_defaults_and_figures_stay(case, regtui):
    hold(case, regtui)


@pytest.mark.skipif(not SHARED.exists(), reason="the public files are not beside the checkout")
@pytest.mark.parametrize("cases", ["files", pytest.param("tables", marks=pytest.mark.long)])
def test_public_files_give_the_published_values(cases, regtui, monkeypatch):
    monkeypatch.chdir(SHARED)
    for case in json.loads((SHARED / "cases" / f"{cases}.json").read_text()):
        hold(case, regtui)
