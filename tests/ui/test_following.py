"""The app follows a log while its job writes it."""

import pytest

from regtui.concepts.concept import Files
from regtui.data.logs.read import read_logs
from regtui.session import Session
from tests.driving import app_in_terminal, play

LOSSES = [1.0, 0.8, 0.6, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9]


class Job:
    """Writes its epochs, counted from 1, as a training loop prints them."""

    def __init__(self, path, epochs):
        self.path, self.done = path, 0
        self.run_to(epochs)

    def run_to(self, last):
        with self.path.open("a") as file:
            for epoch in range(self.done + 1, last + 1):
                print(
                    f"Epoch {epoch}: loss {1 / epoch:.4f} val_loss {LOSSES[epoch - 1]}", file=file
                )
        self.done = last


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr("regtui.ui.follower.LOOK_SECONDS", 0.01)


def following(*paths, **settings):
    session = Session("stop", Files(log=read_logs(paths)), own_first=True)
    session.start("stop", settings)
    return session


def test_new_epochs_appear_under_the_settings_that_were_chosen(tmp_path):
    job = Job(tmp_path / "slurm.out", 4)

    async def script(learner):
        assert "live" not in await learner.press("left", "left")
        job.run_to(6)
        text = await learner.sees("live at epoch 6")
        assert "strikes 2 of 3" in text and "ran out" not in text
        job.run_to(7)
        text = " ".join((await learner.sees("Patience 3 ran out at epoch 7")).split())
        assert "keep epoch 4" in text

        await learner.press("down")
        job.run_to(9)
        assert "Early stopping would end" not in await learner.sees("live at epoch 9")

    play(script, session=following(job.path))


def test_patience_running_out_is_told_on_another_tab_and_for_a_run_that_is_not_selected(tmp_path):
    first, second = Job(tmp_path / "a.out", 4), Job(tmp_path / "b.out", 4)

    async def script(learner):
        await learner.press("tab")
        first.run_to(6)
        await learner.sees("a.out: Patience 2 ran out at epoch 6")
        await learner.press("shift+tab")
        assert learner.explorer.session.settings["run"] == "b.out"

    play(script, session=following(first.path, second.path, patience=2))


def test_a_job_that_starts_again_replaces_its_old_curve(tmp_path):
    job = Job(tmp_path / "slurm.out", 12)

    async def script(learner):
        job.path.write_text("")
        Job(job.path, 3)
        await learner.sees("live at epoch 3")
        assert learner.explorer.scene.values["checks"] == 3

    play(script, session=following(job.path))


def test_nothing_is_sent_while_no_curve_changes(tmp_path):
    job = Job(tmp_path / "slurm.out", 4)
    with app_in_terminal("stop", "--log", job.path) as terminal:
        job.run_to(5)
        terminal.wait_for("live at epoch 5", 30)
        terminal.settle()
        with job.path.open("a") as file:
            file.write("Saving a checkpoint\n")
        assert terminal.read_for(2.2).size == 0
