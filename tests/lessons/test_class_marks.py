"""What grade says of a whole class: after a mend, in detail, and question by question."""

import json
import re
import shutil

import pytest

from regtui.engine.progress import silent
from regtui.lessons.play.progress import Record
from tests.lessons.labs import FIXTURES, best_degree, drawn_seed, reopened, step, write_lab
from tests.lessons.made_class import SUMS, cells, handin_of, made_lab, saved, totals, zip_in


def options(*names):
    """Those in capitals are right."""
    tables = (
        f'{{ id = "{n}", text = "Say {n}", why = "Why {n}.", right = {str(n.isupper()).lower()} }}'
        for n in names
    )
    return f"[{', '.join(tables)}]"


PICK = step("pick", options=options("A", "b", "c", "d"))
TICK = step("tick", options=options("A", "B", "C", "d"), select_all="true")
WHY = step("why", "write", points=2)


def test_a_mend_costs_no_hand_in_and_is_told_once(regtui, tmp_path):
    lab = made_lab(tmp_path, *SUMS, PICK, TICK, step("old", answer=1))
    work = {"one": "1", "two": "5", "pick": "d", "tick": "A,B,C", "old": "1"}
    download = zip_in(tmp_path, {f"{n}.json": handin_of(lab, f"s{n}", **work) for n in range(9)})
    fewer = step("pick", options=options("A", "b", "c"))
    ticks = step("tick", options=options("A", "B", "d"), select_all="true")
    made_lab(
        tmp_path, SUMS[0], step("two", answer=5, points=3), fewer, ticks, step("new", answer=1)
    )
    status, out, err = regtui("grade", "--tour", lab, download)
    assert (status, list(totals(out).values())) == (0, ["5"] * 9)
    assert re.findall(r"  (\w+): 9 hand-ins", err) == ["two", "pick", "tick"]
    for told in (
        "added since, marked 0: new",
        "nothing: old",
        "there is no option 'd'",
        "option 'C'",
    ):
        assert err.count(told) == 1


@pytest.mark.parametrize(("folder", "total"), [("format-1", "10"), ("format-2", "6.5")])
def test_an_older_hand_in_keeps_its_marks_after_a_mend(regtui, tmp_path, folder, total):
    copy = shutil.copytree(FIXTURES.with_name(folder), tmp_path / "old")
    lab = copy / "lab.toml"
    lab.write_text(re.sub(r'(?m)^(text = "+)', r"\1Mended. ", lab.read_text("utf-8")), "utf-8")
    status, out, err = regtui("grade", "--tour", lab, copy / "handin.json")
    assert (status, list(totals(out).values())) == (0, [total]) and "lab.toml has changed" in err


def test_a_mended_personal_step_is_graded_on_the_seed_that_was_seen(regtui, tmp_path):
    def lab(*facts):
        keys = {"settings": '{scenario = "sine"}', "personal": "true", "facts": json.dumps(facts)}
        return made_lab(tmp_path, step("one", answer='"best_degree"', **keys))

    seen = best_degree(drawn_seed("made", "Ada"))
    download = zip_in(
        tmp_path, {"a.json": handin_of(lab(), "Ada", one=Record([str(seen)], draw=0))}
    )
    out = regtui("grade", "--tour", lab(f"best_degree != {seen}"), download)[1]
    assert totals(out) == {"Ada": "1"}


def test_another_lab_with_the_id_is_refused_by_its_title(regtui, tmp_path):
    download = zip_in(tmp_path, {"a.json": handin_of(made_lab(tmp_path), "Ada", one="1")})
    status, _, err = regtui("grade", "--tour", write_lab(tmp_path, step("one", answer=7)), download)
    assert status == 2 and "another lab with the same id, 'Lab 1: sums'" in err


def test_detail_adds_the_file_each_step_and_written_answers_as_text(regtui, tmp_path):
    lab, text = made_lab(tmp_path, *SUMS, WHY), '=1+1,\n"so";@x\x1b[2J'
    saved(tmp_path, {"a.json": handin_of(lab, "Ada", two="9 2", why=Record([text]))})
    _, out, err = regtui("grade", "--tour", lab, path := tmp_path / "a.json")
    assert out == "student,Lab 1: sums,total\nAda,1.5,1.5\n"
    assert "1 written answer, worth up to 2" in err and "--detail" in err and "why:" not in err
    assert cells(regtui("grade", "--tour", lab, path, "--detail")[1]) == [
        ["student", "Lab 1: sums", "total", "file", "one", "two", "why"],
        ["Ada", "1.5", "1.5", str(path), "0", "1.5", "'=1+1, \"so\";'@x\\x1b[2J"],
    ]


def test_the_analysis_counts_each_outcome_and_names_what_drew_the_class(regtui, tmp_path):
    slip = step("sum", answer=4, slips='[{ answer = 8, why = "That doubles it." }]')
    lab = made_lab(tmp_path, PICK, TICK, slip, WHY, step("long" * 15, answer=1))
    work = [
        {"pick": "A", "tick": "A,B,C", "sum": "8", "why": "Because"},
        {"pick": "c A", "tick": "A,B", "sum": "8.0 4"},
        {"pick": "c b", "tick": "A,B,d", "sum": "3"},
        {"pick": "b c", "sum": "6/2"},
        {"pick": Record(skipped=True), "sum": "77"},
        {},
    ]
    files = {f"{n}.json": handin_of(lab, f"s{n}", **steps) for n, steps in enumerate(work)}
    status, out, _ = regtui("grade", "--tour", lab, zip_in(tmp_path, files), "--analysis")
    assert status == 0 and max(map(len, out.splitlines())) < 80
    assert (
        "right partly wrong skipped stopped not reached "
        "pick 1 1 2 1 0 1 About pick. 2 chose option 3: Say c 1 chose option 2: Say b "
        "tick 1 1 1 0 1 2 About tick. 2 left out option 3: Say C 1 ticked option 4: Say d "
        "sum 0 1 4 0 0 1 About sum. 2 made the slip 8: That doubles it. 2 typed 3 "
        "why - - - 0 0 5 About why. 1 wrote an answer"
    ) in " ".join(out.split())
    _, sheet, beside = regtui("grade", "--tour", lab, tmp_path, "--analysis", "--detail")
    assert len(cells(sheet)) == 7 and out.strip() in beside


def test_a_students_summary_shows_their_ticks_and_their_written_answer(regtui, tmp_path):
    runner = reopened(lab := made_lab(tmp_path, TICK, WHY))
    runner.answer("A,B,d")
    runner.go_to(runner.lesson.steps[1])
    runner.answer("It memorises.")
    out = regtui("report", lab, "--student", "Ada", "--out", tmp_path / "a.json")[1]
    for told in ("left out: Say C. Why C.", "ticked: Say d.", "up to 2 more", "wrote: It memo"):
        assert told in out


def test_report_leaves_an_older_hand_in_for_another_lab_with_the_id(regtui, tmp_path):
    old = json.loads(handin_of(made_lab(tmp_path), "Ada", one="1")) | {"format": 2, "lab": None}
    (path := tmp_path / "a.json").write_text(json.dumps(old))
    reopened(other := write_lab(tmp_path, step("one", answer=7))).answer("7")
    status, _, err = regtui("report", other, "--student", "Ada", "--out", path)
    assert status == 2 and "another lab" in err and json.loads(path.read_text()) == old


def test_a_fact_that_a_mend_adds_is_named_where_it_is_false(regtui, tmp_path):
    def lab(*facts):
        keys = {"settings": '{scenario = "sine"}', "personal": "true", "facts": json.dumps(facts)}
        return made_lab(tmp_path, step("one", "predict", options=options("A", "b"), **keys))

    files = {f"{n}.json": handin_of(lab(), n, one=Record(["b"], draw=0)) for n in ("Ada", "Bo")}
    fact = f"seed != {drawn_seed('made', 'Bo')}"
    err = regtui("grade", "--tour", lab(fact), zip_in(tmp_path, files))[2]
    assert f"{fact!r} is false on the data of 1 student, whose marks may be wrong: Bo." in err


def test_fewer_tries_cost_nobody_a_try_that_they_were_allowed(regtui, tmp_path):
    def lab(tries):
        keys = {"settings": "{degree = 7}", "controls": '["degree"]', "goal": '"degree == 2"'}
        return made_lab(tmp_path, step("one", "challenge", tries=tries, **keys))

    runner = reopened(lab(2))
    for degree in (9, 2):
        runner.session.choose("degree", degree)
        runner.try_job()(silent)()
    unnoted = Record(settings={"degree": 2}, tries=runner.record.tries)  # as in format 2
    records = {"Ada": runner.record, "Bo": unnoted}
    files = {f"{n}.json": handin_of(lab(2), n, one=record) for n, record in records.items()}
    _, out, err = regtui("grade", "--tour", lab(1), zip_in(tmp_path, files))
    assert totals(out) == {"Ada": "1", "Bo": "0"}
    assert "it allows 1 try, so later ones are left out of the mark of Bo." in err


@pytest.mark.parametrize("names", [("a_1_8_x.json", "a_1_9_y.json"), ("a.json", "a (1).json")])
def test_the_file_that_counts_for_a_damaged_one_is_named(regtui, tmp_path, names):
    whole = handin_of(lab := made_lab(tmp_path), "Ada", one="1")
    download = zip_in(tmp_path, dict(zip(names, (whole, whole[:90]), strict=True)))
    said = regtui("grade", "--tour", lab, download)[2].partition("though it may be older: ")[2]
    assert said.splitlines()[0].endswith(names[0])


def test_a_progress_file_is_named_as_one(regtui, tmp_path):
    runner = reopened(lab := made_lab(tmp_path))
    runner.answer("1")
    assert "it is a progress file" in regtui("grade", "--tour", lab, runner.store.path)[2]
