"""A finding's code runs, and mends what it says. A mended split is confirmed."""

import json
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from regtui.cli import main
from regtui.concepts.concept import Files
from regtui.data.tables.read import read_table
from regtui.data.tables.table import select
from regtui.session import Session
from tests.driving import COMMAND

ODD = "it's \"[b]\\"
RNG = np.random.default_rng(0)
X = pd.DataFrame(RNG.normal(size=(240, 5)).round(6), columns=list("abcde"))
SOUND = X.assign(y=(2 * X.a + 2 * RNG.normal(size=240)).round(6))
WHO = RNG.permutation(240) % 60
VISITS = (SOUND.iloc[WHO] + RNG.normal(0, 0.2, (240, 6))).assign(**{ODD: [f"P{k}" for k in WHO]})
DAYS = pd.date_range("2023-01-01", periods=240)
WALK = X[["a"]].assign(day=DAYS, y=RNG.normal(size=240).cumsum())
NAMED = SOUND.assign(name=[f"Name {k % 100}" for k in range(240)])
JITTERED = SOUND + RNG.normal(0, 0.01, SOUND.shape)
AREA = RNG.integers(0, 80, 240)


@pytest.fixture
def audit(tmp_path):
    def run(table, test=None, **roles):
        """The scene, and the names that the first finding's script leaves behind."""
        tables = {}
        for name, frame in {"table": table, "test": test}.items():
            if frame is not None:
                frame.to_csv(tmp_path / f"{name}.csv", index=False)
                tables[name] = read_table(tmp_path / f"{name}.csv")
        files = Files(select(target="y", **tables, **roles))
        session, names = Session("leaks", files, own_first=True), {}
        exec(session.scenario.study(session.request()).worked_example().code, names)
        return session.scene(), names

    return run


LEAKY = {
    "gives it away": (SOUND.assign(**{ODD: 3 * SOUND.y}), None, {}),
    "40 duplicate rows": (pd.concat([SOUND, SOUND[:40]]), None, {}),
    "but for case": (pd.concat([NAMED, NAMED[:40].assign(name=NAMED.name.str.upper())]), None, {}),
    "40 near copies": (pd.concat([SOUND, JITTERED[:40]]), None, {}),
    "20 test rows in training": (SOUND[:180], SOUND[160:], {}),
    "30 test rows in training": (SOUND[:180], SOUND[150:].round(3), {}),
    "test rows nearly seen": (SOUND[:180], JITTERED[160:], {}),
    "groups in both tables": (VISITS[:180], VISITS[180:], {}),
    "Test is not after training": (WALK[::2], WALK[1::2], {"time": "day"}),
}


@pytest.mark.parametrize("headline", LEAKY)
def test_the_code_turns_a_leak_into_a_clean_audit(audit, headline):
    table, test, roles = LEAKY[headline]
    scene, mended = audit(table, test, **roles)
    assert scene.verdict.code == "leak"
    assert headline in scene.values["findings"][0].split(". ")[0]
    assert len(mended["table"]) >= 170
    assert audit(mended["table"], mended.get("test"), **roles)[0].verdict.code == "clean"


def test_the_code_for_a_centred_mean_leaves_an_honest_lag(audit):
    table = WALK.assign(smooth=WALK.y.rolling(5, center=True).mean()).sample(frac=1, random_state=0)
    scene, mended = audit(table)
    assert scene.values["suspects"] == ["smooth"]
    assert mended["table"].smooth.iloc[9] == pytest.approx(WALK.y[4:9].mean())
    assert audit(mended["table"])[0].values["flagged"] == []


def test_the_code_for_a_group_mean_gives_an_honest_score(audit):
    table = SOUND.assign(area=AREA, code=SOUND.y.groupby(AREA).transform("mean"))
    mended = audit(table)[1]
    model = make_pipeline(mended["encode"], Ridge())
    honest = cross_val_score(model, mended["table"].drop(columns="y"), table.y).mean()
    assert honest == pytest.approx(cross_val_score(Ridge(), X, table.y).mean(), abs=0.03)


def test_the_folds_in_the_code_keep_groups_whole_and_the_future_out(audit):
    for table, column, apart in (
        (VISITS, ODD, lambda train, held: set(train).isdisjoint(held)),
        (WALK.sample(frac=1, random_state=0), "day", lambda train, held: max(train) < min(held)),
    ):
        scene, names = audit(table)
        values = names["table"][column]
        assert scene.values["fix_columns"] == [column] and len(names["folds"]) == 5
        assert all(apart(values.iloc[train], values.iloc[held]) for train, held in names["folds"])


def test_the_code_for_smote_weighs_the_classes(audit):
    made = X[:100] + RNG.random((100, 1)) * (X[100:200].to_numpy() - X[:100]) / 5
    scene, names = audit(pd.concat([X.assign(y=X.index < 200), made.assign(y=True)]))
    assert "made by mixing" in scene.verdict.text and names["model"].class_weight == "balanced"


def test_a_sound_split_is_confirmed_in_the_figures(audit):
    by_group = audit(VISITS[WHO < 45], VISITS[WHO >= 45], group=ODD)[0]
    by_time = audit(WALK[:180], WALK[180:], time="day")[0]
    assert (by_group.verdict.code, by_group.values["shared_groups"]) == ("clean", 0)
    assert (by_time.verdict.code, by_time.values["test_after_train"]) == ("clean", True)


def test_a_near_miss_is_named_in_the_headline(audit):
    scene = audit(SOUND.assign(later=SOUND.y + 1.2 * X.b.to_numpy()[::-1]))[0]
    assert (scene.verdict.code, scene.values["flagged"]) == ("clean", ["later"])
    assert scene.verdict.headline == "1 thing to check" and "later" in scene.verdict.text


@pytest.fixture
def strict(tmp_path):
    SOUND.assign(pay=3 * SOUND.y).to_csv(tmp_path / "t.csv", index=False)
    return ["leaks", "--table", str(tmp_path / "t.csv"), "--target", "y", "--strict"]


def test_strict_prints_the_audit_and_exits_3_on_a_leak(strict, capsys):
    assert main([*strict, "--json"]) == 3
    assert json.loads(capsys.readouterr().out)["figures"]["suspects"] == ["pay"]
    assert (main(strict[:-1]), main([*strict, "--exclude", "pay"])) == (0, 0)
    assert "No leak found" in capsys.readouterr().out


def test_strict_needs_a_table(capsys):
    assert main(["leaks", "--strict"]) == 2
    assert "--strict needs --table FILE" in capsys.readouterr().err


def test_strict_exits_3_even_if_nobody_reads_on(strict):
    with subprocess.Popen([*COMMAND, *strict], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 3
