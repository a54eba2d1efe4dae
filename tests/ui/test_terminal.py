"""The installed command, in a real pseudo-terminal."""

import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from regtui.concepts.tabs import TABS
from tests.driving import COMMAND, app_in_terminal, terminal_for
from tests.terminal import CTRL_C, CTRL_Z, DOWN, ENTER, ESCAPE, LEFT, RIGHT, SHIFT_TAB, TAB, UP

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the terminal driver needs /proc")
BRAILLE = re.compile("[\u2801-\u28ff]")
PATIENT = 60


def assert_restored(terminal):
    for mode, on, off in ((b"1049", b"h", b"l"), (b"25", b"l", b"h"), (b"7", b"l", b"h")):
        output, prefix = terminal.output, b"\x1b[?" + mode
        assert output.rindex(prefix + off) > output.rindex(prefix + on)
    flags = termios.tcgetattr(terminal._fd)[3]
    assert flags & termios.ECHO and flags & termios.ICANON and flags & termios.ISIG


def open_tab(terminal):
    assert terminal.process.poll() is None, terminal.text
    row = terminal.screen.buffer[0]
    return "".join(row[x].data for x in sorted(row) if row[x].reverse).strip()


def visit_every_tab(terminal):
    for name in [*list(TABS.values())[1:], "Fit"]:
        terminal.send(TAB)
        while open_tab(terminal) != name or "x cancel" in terminal.text:
            terminal.read_for(0.02)
        terminal.send("e")
        terminal.wait_for(f" {name}, ", PATIENT)
        terminal.wait_for("The idea", PATIENT)
        terminal.send(ENTER)


def test_a_key_changes_the_chart_for_few_bytes_and_q_quits():
    with app_in_terminal("fit") as terminal:
        terminal.settle()
        assert terminal.text.splitlines()[0].split() == [*list(TABS.values())[:11], "›"]
        assert open_tab(terminal) == "Fit"
        assert BRAILLE.search(terminal.text)
        terminal.send(RIGHT + "d")
        terminal.wait_for("validation 0.06505", PATIENT)
        assert "degree 3" in terminal.text
        assert terminal.settle().size < 1800
        terminal.send("q")
        assert terminal.wait_exit(PATIENT) == 0
        assert_restored(terminal)


@pytest.mark.parametrize("keys", ["", "5", "/fit", ENTER, "e"])
def test_idle_means_no_bytes_and_no_waking(keys):
    with app_in_terminal("fit") as terminal:
        terminal.send(keys)
        terminal.settle(1)
        spent = None
        while spent != (spent := terminal.cpu_seconds):  # the next tab is still being loaded
            terminal.settle(0.7)
        threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/status")
        statuses = list(threads)

        def switches():
            return [re.findall(r"ctxt_switches:\s+(\d+)", s.read_text()) for s in statuses]

        before = switches()
        assert terminal.read_for(1).size == 0
        assert switches() == before


@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {}), ([], {"LANG": "C"})])
@pytest.mark.long
def test_ascii_makes_every_byte_seven_bit(flags, env):
    with app_in_terminal("fit", *flags, **env) as terminal:
        visit_every_tab(terminal)
        terminal.send("t")
        terminal.wait_for("Walkthrough 1/", PATIENT)
        assert terminal.output.isascii()
        assert b"lambda" in terminal.output


@pytest.mark.long
def test_a_linux_console_gets_markers_that_it_has():
    with app_in_terminal("fit", TERM="linux") as terminal:
        visit_every_tab(terminal)
        assert set(terminal.output.decode()) - set(map(chr, range(128))) <= set(
            "─│┤└┬┌┐┘█▌▐░▒▓↑↓←→"
        )


@pytest.mark.long
def test_no_color_sends_no_colour():
    with app_in_terminal("fit", NO_COLOR="1") as terminal:
        visit_every_tab(terminal)
        codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.output)).split(b";")
        assert set(codes) <= {b"", b"0", b"1", b"2", b"7"}


def test_colours_are_the_terminals_own_and_the_background_is_left_alone():
    with app_in_terminal("fit") as terminal:
        codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.output)).split(b";")
        colours = {int(code) for code in codes if len(code) > 1}
        assert {31, 94} <= colours <= {*range(31, 37), 39, 94}


def test_resizing_degrades_says_when_it_is_hopeless_and_recovers():
    with app_in_terminal("ridge") as terminal:
        terminal.settle()
        before = terminal.text
        terminal.resize(50, 16)
        terminal.wait_for("Minutes by distance", PATIENT)
        terminal.resize(20, 6)
        terminal.wait_for("40x12", PATIENT)
        terminal.resize(160, 48)
        terminal.wait_for("Size of weights", PATIENT)
        terminal.resize(80, 24)
        terminal.wait_for("q quit", PATIENT)
        terminal.settle(0.5)
        assert terminal.text == before


@pytest.mark.parametrize("redirect", ["TERM=dumb {}", "{} < /dev/null", "{} | cat", "{} <&-"])
def test_without_a_capable_terminal_on_both_ends_it_prints(redirect):
    with terminal_for(["bash", "-c", redirect.format(shlex.join([*COMMAND, "fit"]))]) as terminal:
        assert terminal.wait_exit(PATIENT) == 0
        assert b"Underfitting" in terminal.output
        assert b"\x1b" not in terminal.output


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), (CTRL_C, 0), (signal.SIGTERM, 143), (signal.SIGINT, 130)]
)
def test_every_exit_restores_the_terminal_even_while_training(ending, status):
    with app_in_terminal("stop") as terminal:
        terminal.wait_for("kept epoch", PATIENT)
        terminal.send("m")  # minutes of training
        terminal.wait_for("Over ", PATIENT)
        terminal.send(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
        assert terminal.wait_exit(20) == status
        assert b"Traceback" not in terminal.output
        assert_restored(terminal)


@pytest.mark.parametrize("prefix", ["", "trap '' HUP; ", "trap '' HUP; exec setsid -w "])
def test_a_hang_up_ends_the_process_and_keeps_the_progress(prefix):
    line = prefix + "exec " * ("setsid" not in prefix) + shlex.join(COMMAND)
    with terminal_for(["bash", "-c", line]) as terminal:
        terminal.wait_for("Walkthrough 1/", PATIENT)
        terminal.send("n")
        terminal.wait_for("Walkthrough 2/", PATIENT)
        terminal.hang_up()
        assert terminal.process.wait(20) == 129
    with app_in_terminal() as terminal:
        assert "Walkthrough 2/" in terminal.text


def test_a_terminal_that_stops_reading_does_not_block_an_exit():
    with app_in_terminal("fit", size=(200, 60)) as terminal:
        for _ in range(40):
            terminal.send(TAB)
            time.sleep(0.05)
        terminal.process.terminate()
        assert terminal.process.wait(20) == 143


def test_an_internal_error_restores_the_terminal_and_exits_non_zero():
    script = (
        "import sys; from regtui.cli import main; from regtui.session import Session;"
        "Session.choose = lambda *_: 1 / 0; sys.exit(main(['fit']))"
    )
    with terminal_for([sys.executable, "-c", script]) as terminal:
        terminal.wait_for("q quit", PATIENT)
        terminal.send("d")
        assert terminal.wait_exit(PATIENT) == 1
        assert terminal.output.index(b"ZeroDivisionError") > terminal.output.rindex(b"\x1b[?1049l")
        assert_restored(terminal)


def test_ctrl_z_gives_the_shell_back_and_fg_repaints():
    with terminal_for(["bash", "--norc", "-i"], PS1="ready> ", HISTFILE="/dev/null") as terminal:
        terminal.send(shlex.join([*COMMAND, "fit"]) + "\n")
        terminal.wait_for("q quit", PATIENT)
        terminal.send(CTRL_Z)
        terminal.wait_for("Stopped", PATIENT)
        terminal.send("bg; sleep 0.3; printf '\\033[2J\\033[H'; echo ok$((6 * 7))\n")
        terminal.wait_for("ok42", PATIENT)
        assert "UNDERFITTING" not in terminal.text
        terminal.send("fg\n")
        terminal.wait_for("UNDERFITTING", PATIENT)
        terminal.send("d")
        terminal.wait_for("degree 2", PATIENT)
        terminal.send("q")
        terminal.wait_for("ready>", PATIENT)


@pytest.mark.parametrize("first", ["", "bg; sleep 0.3; "])
def test_kill_ends_a_job_that_ctrl_z_stopped(first):
    with terminal_for(["bash", "--norc", "-i"], PS1="ready> ", HISTFILE="/dev/null") as terminal:
        terminal.send(shlex.join([*COMMAND, "fit"]) + "\n")
        terminal.wait_for("q quit", PATIENT)
        terminal.send(CTRL_Z)
        terminal.wait_for("Stopped", PATIENT)
        terminal.send(first + "kill %1; while kill -0 %1; do sleep 0.1; done; echo ok$((6 * 7))\n")
        terminal.wait_for("ok42", PATIENT)


def test_stray_bytes_pastes_and_split_arrows_do_no_harm():
    with app_in_terminal("fit", "--degree", 5) as terminal:
        for data in (b"\xe9", b"\x1b[M \xe9\xff", b"\x1b[200~ddd q\r\x1b[201~", b"please quit now"):
            terminal.send(data)
            terminal.read_for(0.2)
        terminal.send(DOWN)
        for piece in LEFT:
            terminal.read_for(0.2)
            terminal.send(piece)
        terminal.wait_for("points 10", PATIENT)
        assert "degree 5" in terminal.text


def test_escape_and_then_a_capital_p_leaves_the_keyboard_alive():
    with app_in_terminal("stop", "--scenario", "example") as terminal:
        for key, shown in (("e", "The idea"), (ESCAPE, "patience 2"), ("P", "patience 1")):
            terminal.send(key)
            terminal.wait_for(shown, PATIENT)
        terminal.send(ESCAPE + "q" + "p")  # Alt+q does not quit
        terminal.wait_for("patience 2", PATIENT)
        terminal.send("q")
        assert terminal.wait_exit(PATIENT) == 0


def test_the_mouse_is_taken_only_when_asked_and_is_given_back():
    with app_in_terminal("fit") as terminal:
        assert b"\x1b[?100" not in terminal.output
    with app_in_terminal("fit", "--mouse") as terminal:
        column = terminal.text.index("Ridge") + 1
        terminal.send(f"\x1b[<0;{column};1M\x1b[<0;{column};1m")
        terminal.wait_for("Error by λ", PATIENT)
        terminal.send("q")
        assert terminal.wait_exit(PATIENT) == 0
        assert terminal.output.rindex(b"\x1b[?1002l") > terminal.output.rindex(b"\x1b[?1002h")


@pytest.mark.parametrize(("term", "shaded"), [("xterm-256color", True), ("xterm", False)])
def test_a_map_is_shaded_only_where_there_are_256_colours(term, shaded):
    with app_in_terminal("knn", "--scenario", "moons", "--k", 5, TERM=term) as terminal:
        terminal.wait_for("▲", PATIENT)
        terminal.settle()
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert len({cell.bg for cell in cells} - {"default"}) == 5 * shaded
        assert ("░" in terminal.text) != shaded
        a, b = ({cell.fg for cell in cells if cell.data == mark} for mark in "●▲")
        assert a and b and not a & b


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_it_survives_detaching_from_tmux_and_reattaching_at_another_size(tmp_path):
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", str(tmp_path / "s")]
    try:
        with terminal_for([*tmux, "new", shlex.join([*COMMAND, "fit"])], (80, 25)) as terminal:
            terminal.wait_for("q quit", PATIENT)
            terminal.send("d")
            terminal.wait_for("degree 2", PATIENT)
            terminal.send("\x02d")
            assert terminal.wait_exit(PATIENT) == 0
        with terminal_for([*tmux, "attach"], (120, 40)) as terminal:
            terminal.wait_for("a map", PATIENT)
            terminal.send(RIGHT)
            terminal.wait_for("GOOD FIT", PATIENT)
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.long
def test_a_storm_of_keys_and_resizes_over_all_tabs(seed):
    rng = random.Random(seed)
    keys = [UP, DOWN, LEFT, RIGHT, RIGHT, ENTER, ESCAPE, "\x7f", *"dDlLpPsSkKrRvVemo?xc12.nbhua/"]
    with app_in_terminal("fit") as terminal:
        for _ in range(26):
            for key in rng.choices(keys, k=12):
                terminal.send(key)
                terminal.read_for(0.004)
            terminal.resize(rng.randint(1, 170), rng.randint(1, 50))
            terminal.send(ESCAPE + ESCAPE + rng.choice([TAB] * 6 + [SHIFT_TAB, "t"]))
            terminal.read_for(0.08)
        terminal.resize(80, 24)
        terminal.send(CTRL_C)
        status = terminal.wait_exit(PATIENT)
        assert status == 0, terminal.output[-3000:].decode(errors="replace")
