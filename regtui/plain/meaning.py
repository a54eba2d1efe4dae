"""What a typed line means: an answer, a setting or a command."""

import re

from regtui.concepts.tabs import TABS
from regtui.controls import Choice, Control, Listed, label_of
from regtui.errors import InputError
from regtui.plain import answering, options, route, setting, writing
from regtui.plain.commands import BY_ALIAS, BY_NAME, TOPICS, Command
from regtui.plain.names import folded, meant
from regtui.plain.narrator import Narrator
from regtui.plain.numerals import in_digits

_NUMBER = re.compile(r"(minus )?[-−+(.\s]*\d")
_LETTERED = re.compile(r"[adA-F][.)]?|[aA] .*")
"""An option by its letter. The small b, c, e and f stay commands, as lessons name them."""
_WHILE_WRITING = [*TOPICS["lessons"], *TOPICS["reading"], BY_ALIAS["t"]]
_OWN_FILE = (
    "a file is given as regtui starts. Quit, and run regtui tune --table FILE --plain for a "
    "table, or regtui stop --log FILE --plain for a training log"
)


def obey(narrator: Narrator, line: str) -> None:
    explorer, card = narrator.explorer, narrator.explorer.card
    if not line and card and card.wants_text and card.written:
        narrator.say("Type next when you have finished.")  # pasted paragraphs have empty lines
    elif not line and explorer.guide:
        route.go_on(narrator)
    elif not line:
        narrator.say("Type help for the commands.")
    elif card and card.wants_text and not _is_command_while_writing(narrator, line):
        writing.add_line(narrator, line)
    elif _NUMBER.match(in_digits(line)) and not (card and _names_option(narrator, line)):
        _bare_number(narrator, line)
    elif card and _names_option(narrator, line):
        answering.answer(narrator, line)
    elif card and card.options and _LETTERED.fullmatch(line) and not _unlocked(narrator, line):
        raise InputError(f"the options go by number, from 1 to {len(card.options)}")
    else:
        _run(narrator, line)


def _command(word: str) -> Command | None:
    """The command that this is the whole name of, or another word for."""
    return BY_ALIAS.get(word) or BY_ALIAS.get(word.lower()) or BY_NAME.get(word.lower())


def _settable(narrator: Narrator) -> list[Control]:
    return [c for c in narrator.explorer.session.controls if not isinstance(c, Listed)]


def _control(controls: list[Control], line: str) -> tuple[Control, str] | None:
    """The control whose whole name or letter opens the line, and what follows that."""
    names = {name: c for c in controls for name in (c.key, label_of(c), c.name) if name}
    for name in sorted(names, key=len, reverse=True):
        pattern = r"[\s_-]+".join(map(re.escape, folded(name).split()))
        if found := re.fullmatch(rf"{pattern}(?:\s*=\s*|\s+|$)(.*)", line, re.IGNORECASE):
            step = ("up" if line.islower() else "down") * (name == names[name].key)
            return names[name], found[1] or step
    return None


def _unlocked(narrator: Narrator, line: str) -> bool:
    return bool(_control([*narrator.explorer.adjustable], line))


def _is_command_while_writing(narrator: Narrator, line: str) -> bool:
    """Only a command that is whole and exact. Anything else is the learner's own words."""
    word, *rest = line.split()
    if word == "answer" or (len(rest) < 2 and _unlocked(narrator, line)):
        return True
    command = _command(word)
    if command not in _WHILE_WRITING or word.lower() in ("option", "try"):
        return False
    match command.usage.split()[1:], rest:
        case _, []:
            return True
        case ["NUMBER"], [number]:
            return number.isdecimal()
        case ["TOPIC"], [topic]:
            return topic in TOPICS or topic in BY_NAME
    return command.name == "glossary"


def _names_option(narrator: Narrator, line: str) -> bool:
    """Whether it is a place such as "third", or the words that an option starts with."""
    offered = narrator.explorer.card.options if narrator.explorer.card else []
    if not offered or _command(line) or _unlocked(narrator, line):
        return False
    if options.are_numbers(line):
        return not _NUMBER.match(in_digits(line))
    return bool(options.opening_with(offered, line))


def _bare_number(narrator: Narrator, line: str) -> None:
    """It answers the question or, as in the app, sets the control in use."""
    card, control = narrator.explorer.card, narrator.explorer.selected
    if card and (card.options or card.wants_number):
        options.require_clear(card.options, in_digits(line))
        answering.answer(narrator, line)
    elif control:
        setting.set_control(narrator, control, line)
    else:
        raise InputError("there is no question to answer here, and no control to set")


def _owners(narrator: Narrator, line: str) -> list[Choice]:
    """The unlocked controls that have this line as an option."""
    choices = (c for c in narrator.explorer.adjustable if isinstance(c, Choice))
    return [choice for choice in choices if folded(line) in map(folded, choice.options)]


def _run(narrator: Narrator, line: str) -> None:
    line = line.removeprefix("--")
    word, rest = [*re.split(r"\s*=\s*|\s+", line, maxsplit=1), ""][:2]
    controls = _settable(narrator)
    named = _control(controls, line)
    owners = [] if _command(line) or (named and not named[1]) else _owners(narrator, line)
    if len(owners) == 1:
        setting.set_control(narrator, owners[0], line)
    elif owners:
        raise InputError(f"type {' or '.join(f'{c.name} {line}' for c in owners)}")
    elif named:
        setting.set_control(narrator, *named)
    elif word.lower() in ("open", "load", "import") and rest and not _is_test(rest):
        raise InputError(_OWN_FILE)
    elif command := _command(word):
        _call(narrator, command, rest)
    elif word.lower() in TABS:
        raise InputError(f"type tab {word.lower()} to open that tab")
    else:
        _run_by_prefix(narrator, {control.name: control for control in controls}, word, rest)


def _run_by_prefix(narrator: Narrator, controls: dict[str, Control], word: str, rest: str) -> None:
    name = meant(word, dict.fromkeys([*controls, *BY_NAME]), "command or control", list_all=False)
    if name in controls:
        setting.set_control(narrator, controls[name], rest)
    elif BY_NAME[name].costs:
        raise InputError(f"type {name} in full, if you mean that")
    else:
        _call(narrator, BY_NAME[name], rest)


def _is_test(words: str) -> bool:
    return folded(words) in ("test", "test set")


def _call(narrator: Narrator, command: Command, rest: str) -> None:
    if command.usage != command.name:
        command.run(narrator, rest)
    elif rest and not (command.name == "test" and _is_test(rest)):
        raise InputError(f"type {command.name} with nothing after it")
    else:
        command.run(narrator)
