"""Files of format 2, as users keep them. Every later release must pass these tests unchanged."""

import shutil

from tests.lessons.labs import FIXTURES

FOLDER = FIXTURES.with_name("format-2")
LAB = FOLDER / "lab.toml"
# Half of 1 at the second try, 2 for a goal met within its tries, and 4 at the first try.
SHEET = "student,A lab of format 2,total\nAda L,6.5,6.5\n"


def test_the_hand_in_still_earns_its_marks(regtui):
    assert regtui("grade", "--tour", LAB, FOLDER / "handin.json")[:2] == (0, SHEET)


def test_the_progress_is_still_found_and_replaces_its_old_hand_in(regtui, state_folder, tmp_path):
    state_folder.mkdir()
    shutil.copy(next(FOLDER.glob("lab-second.*.json")), state_folder)
    out = shutil.copy(FOLDER / "handin.json", tmp_path)
    assert regtui("report", LAB, "--student", "Ada L", "--out", out)[0] == 0
    assert regtui("grade", "--tour", LAB, out)[:2] == (0, SHEET)
