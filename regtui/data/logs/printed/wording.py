"""What one printed line says: its counters, and its named values.

A line is first reduced to its shape, with # for each number. A log has few shapes and many lines,
so each shape is worked out once.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from regtui.data.logs import names
from regtui.data.logs.printed.vocabulary import has_side, is_held_out, is_measure, is_side
from regtui.data.logs.run_log import Framework

NUMBER = re.compile(
    r"""(?=[-+.\dnNiI])
    # The digits in a name, such as F1, top-5 or mAP@0.5:0.95, are no number.
    (?: (?<![\w@.]) (?<!\w-) (?<!@0\.5:) (?<![Tt]op\ ) | (?<=[Ee]poch) )
    ( [-+]? (?: [1-9]\d{0,2} (?:,\d{3})++ (?![\d.])
              | (?: \d++ (?:\.\d++)? | \.\d++ ) (?:[eE][-+]?\d++)?
              | (?i:nan|inf(?:inity)?) \b ) )""",
    re.VERBOSE,
)
_COUNTER = re.compile(
    r"""(?<![\w-]) (?=[a-z])
    (?P<mention> (?:at|after|for|from|of|on|in|to|until)\ )?
    (?: (?P<epoch> epoch(?:\(\w++\))?|ep|(?:cur|current|train)_epoch
                 | epochs (?=[: ]++\#[ |,].{0,40}loss) | train (?=:\ \#\ \[) )
      | (?P<step> (?:global[_ ]|train_)?step|iter|itr|iters|iteration|round|num_updates )
      | (?P<batch> batch ) )
    ['".]?+ \ *+ [:=-]?+ [\ \t\['"(]*+ \# (?![%a-z]) (?P<total> \ *+(?:/|of)\ *+\# )? \]?""",
    re.VERBOSE | re.IGNORECASE,
)
_EPOCHS_SO_FAR = re.compile(r"after # epochs?(?= ?(?:is|:|=) #)", re.IGNORECASE)
_BARE_COUNTER = re.compile(
    r"\[(?P<step>#)\]\t|^ *+\[ *+(?P<first>#)\] |^ *+(?P<colon>#):\s"
    r"|^ *+(?P<leading>#)[ ,\t]++(?=(?i:train|val|loss)[\w/]*+(?i: loss| acc)?[:= ]++#)"
    r"|\[ *+(?P<epoch>#)(?: *+/ *+#|, *+(?P<within>#))\]"
)
_POSITION = re.compile(r"# *+/ *+#")
_BAR = re.compile(r"#%\||#(?:it/s|s/it)|\[#:#(?::#)?<")
# Matched against the text before a number, reversed: a wrapper (tensor, array, np.float64 or
# tf.Tensor), then a mark (->, =>, :, =, is or -), then the name.
_BEFORE = re.compile(
    r"""['"\[ ]*+ (?: \( (?:rosnet|yarra|\d\d taolf\.pn|rosneT\.ft) )? \s*+
    (?P<mark> >-++ | >= | [:=：] | si\  | -\  )? \s*+ ['"]?
    (?P<name> (?: [\w@./'-] | (?<=\d): | \)[\w/]++\( | \)%\( | \ (?!\ ) )*+ )""",
    re.VERBOSE,
)
_UNIT = re.compile(r"[^\W\d]|[:,.]#|\.\d|-\d| ?(?:ms|s|secs?|seconds|min|[KMG]i?B)\b(?! ?[:=])")
_WORD = re.compile(r"(?<![\w./-])[A-Za-z]++(?![\w/-]|\.\w)")
_FILE = re.compile(r"(?<!\S)\S*?\.(?:ckpt|pth?|h5|hdf5|keras|safetensors|pkl|py)\b")
_BEST = re.compile(
    r"\b(?:best|final|lowest|highest|prev(?:ious)?|(?:load|restor|resum)(?:ed|ing))\b(?![-/])",
    re.IGNORECASE,
)
_RECALL = re.compile(r"\bbest(?: so far)?:\s*+[a-z]", re.IGNORECASE)
_ENDING = re.compile(
    r"train_runtime|training (?:is |has )?(?:complete|finished|done|ended)|finished training"
    r"|fit` stopped|epochs completed",
    re.IGNORECASE,
)
_DONE = re.compile(r"\b(?:done|finished|completed?|end(?:ed)?|took)\b", re.IGNORECASE)
_PROSE = re.compile(
    r"an?|the|and|or|with|of|at|on|in|to|from|by|for|after|than|is|was|not|got|reached|improved?"
    r"|(in|de)creased|info|debug|warning|[-./']+",
    re.IGNORECASE,
)
_SIGNS: dict[Framework, str] = {
    "lightgbm": r"\[#\]\s++\S++(?<='s) ",
    "xgboost": r"\[#\]\s++\w++-\S+?:#",
    "catboost": r"^#:\s++(?:learn|test): #",
    "transformers": r"\{'(?:loss|eval_\w++)': .*'epoch': ",
    "lightning": r"v_num=|^Validation DataLoader #|^`Trainer.fit`",
    "keras": r"(?:#[mu]?s/(?:step|sample|epoch)|#s) - \w++: #",
}
_FRAMEWORKS = {name: re.compile(sign) for name, sign in _SIGNS.items()}
_NAME_LENGTH = 80
_LATEST = 1e15


@dataclass
class Said:
    """What a line says."""

    values: dict[str, float] = field(default_factory=dict)
    epoch: float | None = None
    step: float | None = None
    bare: bool = False
    """Whether the counter has no name, as in [3/50]."""
    position: float | None = None
    """How far the epoch or the bar has come, as in 200/500."""
    bar: bool = False
    aside: bool = False
    """Whether the counter is only mentioned in a sentence."""
    side: str = ""
    """The last word on the line that is like train or Validation."""
    heading: bool = False
    """Whether the line ends in a colon, and so speaks of the next."""
    best: bool = False
    """Whether the line recalls the best values, rather than giving new ones."""
    ending: bool = False
    """Whether the line says that training is over."""
    done: bool = False
    """Whether the line says that something, such as its epoch, is finished."""
    lent: tuple[str, ...] = ()
    """The names that have their side only from the name of the value before them."""
    framework: Framework | None = None
    shape: str = ""


@dataclass(frozen=True)
class _Slot:
    """Where a named value stands among the numbers of a line."""

    name: str
    place: int
    needs_point: bool = False
    """Whether a whole number here is more likely a count, as in "Found 3 files"."""
    out_of: int = 0
    """For 9833/10000, what the ratio is multiplied by."""


def read_line(line: str, side: str = "") -> Said:
    """`side` is a word such as Validation from a heading above the line."""
    parts = NUMBER.split(line.replace("#", " ").replace("\1", " ").rstrip())
    numbers = [number.replace(",", "") for number in parts[1::2]]
    blank, places, slots = _plan("#".join(parts[::2]), side)
    said = Said(**vars(blank))
    said.values = {}
    for slot in slots:
        number = numbers[slot.place]
        if slot.out_of and (total := float(numbers[slot.place + 1])):
            said.values[slot.name] = slot.out_of * float(number) / total
        elif not (slot.needs_point and number.isdecimal()):
            said.values[slot.name] = float(number)
    for counter, place in places.items():
        # A setting such as "step = 0.1", or the "epoch = 3.0" of a summary, counts nothing.
        number = numbers[place]
        may_be_fraction = said.values and counter == "epoch" and not said.bare
        if (number.isdecimal() or may_be_fraction) and 0 <= float(number) < _LATEST:
            setattr(said, counter, float(number))
    return said


@lru_cache(maxsize=512)
def _plan(shape: str, side: str) -> tuple[Said, dict[str, int], list[_Slot]]:
    """What all lines of this shape have in common, and the places of their counters and values."""
    said = Said(shape=shape, bar=bool(_BAR.search(shape)), ending=bool(_ENDING.search(shape)))
    said.heading, said.done = shape.endswith(":"), bool(_DONE.search(shape))
    signs = (name for name, sign in _FRAMEWORKS.items() if sign.search(shape, 0, 500))
    said.framework = next(signs, None)
    places, rest = _counters(_FILE.sub(lambda name: _blanked(name[0]), shape), said)
    if phase := re.search(r"Epoch\((\w++)\)", shape):
        side = phase[1] if is_side(phase[1]) else side
    slots = _slots(rest, side, said, averaged=said.bare or "position" in places)
    if best := _BEST.search(shape):
        before = _count(shape, best.start())
        firsts = [places[key] for key in ("epoch", "step") if key in places]
        said.best = before <= min(firsts or [slot.place for slot in slots], default=before)
    return said, places, slots


def _blanked(text: str) -> str:
    """Text that is used up: \\1 stands for each of its numbers, and \\0 for the rest."""
    return "\1".join("\0" * len(part) for part in text.split("#"))


def _count(shape: str, end: int) -> int:
    """How many numbers stand before this place."""
    return shape.count("#", 0, end) + shape.count("\1", 0, end)


def _counters(shape: str, said: Said) -> tuple[dict[str, int], str]:
    """The places of the counters, and the shape with them blanked."""
    places: dict[str, int] = {}
    rest = shape

    def take(match: re.Match[str], **groups: int | str) -> None:
        nonlocal rest
        for counter, group in groups.items():
            places[counter] = _count(shape, match.start(group))
        start, end = match.span()
        rest = rest[:start] + _blanked(match[0]) + rest[end:]

    for match in _COUNTER.finditer(shape):
        before = "".join(shape[max(match.start() - 20, 0) : match.start()].casefold().split()[-1:])
        # "Val step 10/50" counts the batches of one check.
        in_check = match["step"] and match["total"] and is_held_out(before) and is_side(before)
        counter = (
            "epoch" if match["epoch"] else "position" if match["batch"] or in_check else "step"
        )
        if counter not in places and before not in ("per", "max", "total", "every", "warmup"):
            take(match, **{counter: 0})
            said.aside |= bool(
                match["mention"] or re.match(r"[:,]? [a-z_']+ ", rest[match.end() :])
            )
    if "epoch" not in places and (so_far := _EPOCHS_SO_FAR.search(rest)):
        take(so_far, epoch=0)
    if not {"epoch", "step"} & set(places) and (bare := _BARE_COUNTER.search(rest)):
        said.bare = True
        groups = [name for name, text in bare.groupdict().items() if text]
        take(bare, **{"epoch" if group == "epoch" else "step": group for group in groups})
    if "position" not in places and (position := _POSITION.search(rest)):
        name, _ = _name(rest[: position.start()])
        if is_side(name) or not is_measure(name):
            take(position, position=0)
    return places, rest


def _name(before: str) -> tuple[str, bool]:
    """The name that this text ends with, and whether a mark such as = follows it."""
    backwards = before[-_NAME_LENGTH:].replace("\0", "").replace("\1", "")[::-1]
    match = _BEFORE.match(backwards)
    assert match  # every part of it is optional
    words: list[str] = []
    for word in match["name"][::-1].split()[::-1][:4]:
        if _PROSE.fullmatch(word) or (words and word.endswith(".") and not is_side(word)):
            break
        words.insert(0, word.strip("'-"))
        if has_side(word) and len(names.words(word)) > 1 and word[0] != "(":
            break  # val_loss is a whole name
    name = " ".join(words).rstrip(".")
    return name if any(map(str.isalpha, name)) else "", bool(match["mark"])


def _slots(rest: str, side: str, said: Said, averaged: bool) -> list[_Slot]:
    """The named values. A word such as train or Val applies to those after it that have none."""
    slots: dict[str, _Slot] = {}
    gaps = rest.split("#")
    place, quantity, lends = -1, "", False
    for k, gap in enumerate(gaps):
        place += 1 + gap.count("\1")
        if not any(map(str.isalpha, gap)) and "\1" not in gap:
            continue
        side = next(filter(is_side, _WORD.findall(gap)[::-1]), side)
        if k + 1 == len(gaps) or _RECALL.search(gap):
            break
        name, marked = _name(gap)
        after = "#".join(gaps[k + 1 : k + 4])
        if not name or _BEST.search(" ".join(names.words(name))) or _UNIT.match(after):
            continue
        if re.match(r"%? ?/ ?#", after) and (pair := _pair(name)):
            slots |= {one: _Slot(one, place + second) for second, one in enumerate(pair)}
            continue
        if any(map(is_side, name.split())) and names.direction(name.split()[-1]) is None:
            # In "Loss: train 0.5, val 0.6" and "Accuracy on test set: 91%" the measure comes first.
            quantity = next(filter(names.direction, _WORD.findall(gap)), quantity)
            if quantity not in name and name.split()[-1] in (side, "set", "data"):
                name = f"{name} {quantity}"
        if side and not has_side(name) and is_measure(name) and _with_side(side, name) not in slots:
            name = _with_side(side, name)
            said.lent += (name,) * lends
        else:
            lends = has_side(name)
        if is_measure(name) and not is_side(name) and after.startswith("/#"):
            slot = _Slot(name, place, out_of=100 if re.match(r"/# ?\(#%", after) else 1)
        elif averaged and re.match(r" \( *#\)", after):
            slot = _Slot(name, place + 1)  # this batch, and in brackets the mean so far
        else:
            slot = _Slot(name, place, is_side(name) or not (marked or is_measure(name)))
        slots.setdefault(name, slot)
    said.side = side
    return list(slots.values())


def _with_side(side: str, name: str) -> str:
    """A name that pairs with its twin: "Validating … Avg loss" gives "Validation loss"."""
    return side.replace("ating", "ation") + " " + re.sub(r"(?i)^(?:average|avg\.?) ", "", name)


def _pair(name: str) -> list[str]:
    """The two names in "Train/Val loss"."""
    for word in name.split():
        sides = word.strip("()").split("/")
        if len(sides) == 2 and all(map(is_side, sides)):
            return [" ".join([side, *name.replace(word, "").split()]) for side in sides]
    return []
