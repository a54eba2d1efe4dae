"""Arrows and Enter, pressed without reading, must not pass the core route."""

import random
from itertools import cycle, islice

import pytest

from regtui.lessons.grading.handin import make_handin
from regtui.lessons.grading.marking import Marker, points
from regtui.lessons.play.runner import open_runner
from regtui.ui.screens.concept import ConceptScreen
from tests.driving import play

PATIENCE = 24
HABITS = {
    "creep right": ["right", "enter"],
    "creep left": ["left", "enter"],
    "hold right": ["right"] * 5 + ["enter"],
    "every way": ["down", "right", "right", "enter", "up", "left", "enter"],
    "at random": random.Random(0).choices(["up", "down", "left", "right", "enter"], k=997),
}


def share_earned_by(habit):
    """It is given some help: menus are closed for it, and it skips a step that it is stuck on."""
    runner, keys = open_runner(), cycle(habit)

    async def script(learner):
        for step in runner.route:
            for key in islice(keys, PATIENCE):
                if step.kind == "explain" or runner.record.done:
                    break
                await learner.press(key)
                if not isinstance(learner.app.screen, ConceptScreen):
                    await learner.press("escape")
            assert runner.step is step
            await learner.press("n")

    play(script, runner=runner)
    assert runner.finished
    shares, _ = Marker(runner.lesson).mark(make_handin(runner.lesson, "", runner.store.progress))
    return points(runner.route, shares) / sum(step.worth for step in runner.route)


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.long
def test_a_script_that_reads_nothing_earns_under_a_third_of_the_core_route(habit):
    share = share_earned_by(HABITS[habit])
    print(f"{habit}: {share:.0%}")
    assert 0 < share < 1 / 3
