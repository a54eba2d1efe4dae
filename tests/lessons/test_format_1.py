"""Files of format 1, as users keep them. Every later release must pass these tests unchanged."""

import json
import shutil

from tests.lessons.labs import FIXTURES, LAB

# Out of 1, 4 and 2: a wrong guess, a near miss, a goal met.
# Out of 2, 2 and 3: right at the second try, then twice at the first.
SHEET = "student,Curves,Sums,total\nZoë,4,6,10\n"
WALKTHROUGH = FIXTURES.with_name("release-1")


def holds(new, old):
    """Whether all of `old` is in `new`, which may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return new == old


def test_the_lab_still_passes_its_check(regtui):
    status, out, _ = regtui("tour", LAB, "--check")
    assert status == 0 and "7 steps" in out


def test_the_hand_in_still_earns_its_marks(regtui):
    assert regtui("grade", "--tour", LAB, FIXTURES / "handin.json")[:2] == (0, SHEET)


def test_the_progress_is_still_found_and_opens_whole(regtui, state_folder, tmp_path):
    state_folder.mkdir()
    shutil.copy(FIXTURES / "progress.json", state_folder / "lab-first.zo-c6a1269858.json")
    assert regtui("report", LAB, "--student", "Zoë", "--out", tmp_path / "new.json")[0] == 0
    new, old = (
        json.loads(path.read_bytes()) for path in (tmp_path / "new.json", FIXTURES / "handin.json")
    )
    assert holds(new, {key: old[key] for key in ("student", "steps", "restarts")})
    assert regtui("grade", "--tour", LAB, tmp_path / "new.json")[:2] == (0, SHEET)


def total(regtui, handin):
    status, out, _ = regtui("grade", handin)
    assert status == 0
    return float(out.splitlines()[1].rpartition(",")[2])


def test_the_walkthroughs_hand_in_still_earns_its_marks(regtui):
    assert total(regtui, WALKTHROUGH / "walkthrough-handin.json") == 27.5


def test_the_walkthroughs_progress_still_opens_whole(regtui, state_folder, tmp_path):
    state_folder.mkdir()
    shutil.copy(WALKTHROUGH / "walkthrough.s01-fb173a948c.json", state_folder)
    assert regtui("report", "--student", "s01", "--out", tmp_path / "new.json")[0] == 0
    old = json.loads((WALKTHROUGH / "walkthrough-handin.json").read_bytes())
    assert holds(json.loads((tmp_path / "new.json").read_bytes())["steps"], old["steps"])
    assert total(regtui, tmp_path / "new.json") == 27.5
