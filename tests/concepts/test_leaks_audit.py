import json
from contextlib import suppress

import numpy as np
import pytest

from regtui.concepts.concept import Concept, Files, Request
from regtui.concepts.tabs.leaks import AUDIT
from regtui.data.tables.table import Selection
from regtui.errors import InputError
from regtui.render.theme import Theme
from regtui.render.views import view_lines
from tests.made_tables import table_of

LEAKS = Concept("leaks", "", [AUDIT])
RNG = np.random.default_rng(0)
A, B, C = RNG.integers(1, 500, (3, 300))
CLEAN = {"a": A, "b": B, "c": C, "y": A + RNG.normal(0, 90, 300)}


def scene_of(selection, **given):
    files = Files(selection)
    return LEAKS.build(Request(LEAKS.resolve(given, files, strict=True)[1], files))


def findings_of(cells):
    return " ".join(scene_of(Selection(table_of(**cells), "y")).values["findings"])


def leaky_selection():
    rows = np.r_[np.argsort(A + B), 0:20]
    cells = {
        "serial": np.arange(300),
        "casual": A,
        "registered": B,
        "refund": np.where(A + B > 700, C, np.nan),
        "shop": (A + B) // 40 * 7 % 25,
        "day": A + B + C // 9,
        "y": A + B,
    }
    train, test = ({n: v[part] for n, v in cells.items()} for part in (rows[40:], rows[:60]))
    return Selection(table_of(**train), "y", (), table_of(**test), "shop", "day")


def test_a_clean_table_is_told_what_no_table_can_show():
    scene = scene_of(Selection(table_of(**CLEAN), "y"))
    assert (scene.verdict.code, scene.values["suspects"]) == ("clean", [])
    assert "known at prediction time" in scene.verdict.text


@pytest.mark.parametrize(
    ("y", "formula"),
    [
        (A + B, "y = a + b,"),
        (2 * B - A + 7, "y = 2 × b − a + 7,"),
        (703 * A / B**2, "y = 703 × a / b^2,"),
        (A * B - 90 * C, "y = a × b − 90 × c,"),
    ],
)
def test_a_formula_is_written_out(y, formula):
    assert formula in findings_of({**CLEAN, "y": y})


@pytest.mark.parametrize("copies", [1, 2])
def test_telling_gaps_are_counted_as_they_stand_in_the_file(copies):
    y = np.array(["died", "lived"] * 150)
    body = np.where((y == "died") & (np.arange(300) < 100), C, np.nan)
    cells = {"a": A, "b": B, "body": body, "y": y}
    said = f"All {50 * copies} rows where body is filled in have y = died, against 40% of"
    assert said in findings_of({name: np.tile(v, copies) for name, v in cells.items()})


def test_a_duplicate_is_shown_by_its_line():
    assert "line 302 repeats line 9" in findings_of({n: np.r_[v, v[7]] for n, v in CLEAN.items()})


def test_every_finding_fits_a_small_view_and_is_in_the_figures():
    selection = leaky_selection()
    texts = scene_of(selection).values["findings"]
    assert len(texts) >= 9
    for place, text in enumerate(texts, 1):
        glance, detail = scene_of(selection, finding=place).views[:2]
        assert glance.focus == place - 1
        for paragraph in detail.paragraphs:
            assert (paragraph if isinstance(paragraph, str) else paragraph[0]) in text
        assert len([line for line in view_lines(detail, 39, 99, Theme.FULL) if line]) <= 15


def test_the_finding_control_stops_at_the_last_finding():
    selection = leaky_selection()
    count = len(scene_of(selection).values["findings"])
    assert LEAKS.resolve({"finding": 99}, Files(selection))[1]["finding"] == count


def awkward_column(rng, rows):
    values = [
        rng.normal(size=rows) * 10.0 ** rng.choice([0, 0, 29, -29, 300, -300]),
        rng.integers(0, rng.choice([1, 2, 3, 50]), rows),
        np.arange(rows),
        np.arange(rows) == 3,
        np.exp(rng.normal(0, 60, rows)),
    ][rng.integers(5)]
    gaps = rng.random(rows) < rng.choice([0, 0, 0, 0.1, 0.9, 1])
    if rng.random() < 0.25:
        return np.where(gaps, "", values.astype(str))
    return np.where(gaps, np.nan, values)


@pytest.mark.parametrize("seed", range(6))
def test_awkward_tables_give_a_finite_scene_or_a_refusal(seed):
    rng, built = np.random.default_rng(seed), 0
    for _ in range(50):
        rows, names = rng.choice([8, 9, 15, 60]), list("yabcd"[: rng.integers(1, 6)])
        cells = {name: awkward_column(rng, rows) for name in names}
        picked = rng.integers(0, rows, rows) if rng.random() < 0.3 else np.arange(rows)
        table = table_of(**{name: values[picked] for name, values in cells.items()})
        others = {name: np.r_[awkward_column(rng, 5)] for name in names}
        test = [None, table_of(**cells), table_of(**others)][rng.integers(3)]
        group, time = (str(rng.choice([""] * 8 + names)) for _ in range(2))
        with suppress(InputError):
            scene = scene_of(Selection(table, "y", (), test, group, time))
            json.dumps(scene.values, allow_nan=False)
            assert len(scene.verdict.text) <= 220
            built += 1
    assert built
