import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regtui.concepts.concept import NO_FILES
from regtui.engine.progress import silent
from regtui.errors import InputError
from regtui.lessons.format.expressions import evaluate, fill, names_in, shortfall
from regtui.lessons.format.schema import Step
from regtui.lessons.play import stage as staging
from regtui.lessons.play.stage import Stage, position_of
from tests.lessons.labs import best_degree


def scope(tab="fit", seeds=0, changes=None, **given):
    step = Step(id="s", kind="explain", text="t", tab=tab, settings=given, seeds=seeds)
    stage = Stage(step, NO_FILES)
    return stage.scope(position_of(stage.session(changes)), silent)


@pytest.fixture(scope="module")
def line():
    """Degree 1, reached from degree 7. Their validation errors are 3.637376 and 121.1967."""
    return scope(scenario="delivery", degree=7, changes={"degree": 1})


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("2 + 0.1 * (3**2 + (-4)**2)", 4.5),
        ("min(3, 1) + max(1, 2) + abs(-1) + sqrt(9) + round(2.26, 1)", 9.3),
        ("val_error", 3.637376),
        ("before.val_error", 121.1967),
        ("at(degree=2).val_error", 9.353974),
        ("at(open_test=1).test_error", 5.573847),
        ("at", 3.5),
        ("1 if 3 < val_error <= 4 else 2", 1),
        ("scenario == 'delivery' and not degree != 1", True),
        ("test_error < 1e9 or test_error >= 1e9", False),
    ],
)
def test_expressions_do_sums_on_figures_and_controls(line, source, value):
    assert evaluate(source, line) == pytest.approx(value)


def test_lambda_is_a_name_and_a_dash_is_an_underscore():
    assert evaluate("lambda * 2", scope("ridge", **{"lambda": 0.5})) == 1
    assert evaluate("min_delta", scope("stop", scenario="example")) == 0
    assert names_in("at(lambda=1).x < at + before.y * abs(lambda)") == ["at", "lambda"]


def test_each_seed_of_a_count_is_compared_with_itself():
    many = scope(seeds=9, scenario="sine", degree=5)
    bests = [best_degree(seed) for seed in range(9)]
    assert evaluate("count(best_degree == 3)", many) == bests.count(3)
    assert evaluate("median(best_degree)", many) == sorted(bests)[4]
    assert evaluate("count(at(degree=5).val_error == val_error)", many) == 9
    assert evaluate("count(before.val_error == val_error)", many) == 9
    assert evaluate("median(seed)", many) == 4


def test_a_step_cannot_ask_for_unlimited_runs(monkeypatch):
    monkeypatch.setattr(staging, "MOST_RUNS", 25)
    greedy = "count(at(degree=2).val_error + at(degree=3).val_error > val_error)"
    with pytest.raises(InputError, match="over 25 runs"):
        evaluate(greedy, scope(seeds=10))


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os')",
        "open('made', 'w')",
        "val_error.__class__",
        "before.__class__",
        "[x for x in (1, 2)]",
        "(x := 1)",
        "f'{degree}'",
        "at(**scenario).degree",
        "1 or open('made', 'w')",
        "'a' * 999999999",
        "9**9**9**9",
        "1 << 999999999",
        "1e308 * 10",
        "round(1e299)" + " * round(1e299)" * 20,
        "(-1) ** 0.5",
        "1 / 0",
        "degree[0]",
        "scenario < 1",
        "count(count(degree))",
        "(" * 199 + "1" + ")" * 199 + "?",
        "1+" * 300 + "1",
        "",
        "\0",
    ],
)
def test_anything_else_is_refused(line, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        evaluate(source, line)
    assert not list(tmp_path.iterdir())


WORDS = "degree val_error scenario test_error before at ( ) . , = 0 1 2.5 1e299 'a' + - * / ** < "
WORDS += "== and not if else [ ] round min sqrt count median { } :% :.1f :times \\"


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_any_placeholder_gives_text_or_a_one_line_refusal(line, words):
    try:
        assert isinstance(fill("{" + " ".join(words) + "}", line), str)
    except InputError as error:
        assert "\n" not in str(error)


def test_placeholders_are_shown_as_the_screen_shows_them(line):
    text = "{val_error} {val_error:.1f} {1/4:.0%} {degree} {{x}} [bold]"
    assert fill(text, line) == "3.637 3.6 25% 1 {x} [bold]"


@pytest.mark.parametrize("text", ["a {degree", "degree} b", "{a {degree}}"])
def test_a_lone_brace_is_a_mistake(line, text):
    with pytest.raises(InputError, match="no partner"):
        fill(text, line)


@pytest.mark.parametrize(
    ("goal", "gap"),
    [
        ("val_error < 4", 0),
        ("val_error < 3", 0.637376 / 3.637376),
        ("4 < val_error < 9", 0.362624 / 4),
        ("val_error < 3 or val_error > 4", 0.362624 / 4),
        ("val_error < 3 and val_error > 4", 0.637376 / 3.637376),
        ("degree >= 2", math.inf),
        ("val_error == 3.6", math.inf),
        ("peeks > 0 and test_error / peeks < 9", math.inf),
        ("val_error < at(degree=1).val_error", math.inf),
        ("val_error < 4 and test_error < 9", math.inf),
    ],
)
def test_the_shortfall_is_the_relative_gap_in_the_worst_inequality(line, goal, gap):
    assert shortfall(goal, line) == pytest.approx(gap, rel=1e-4)
