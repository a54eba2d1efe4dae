"""Text that was written for the screen, reworded for the ear and for typed commands."""

import re
import unicodedata

_LETTER = r"[a-z]\b(?!')"
_PRESS = r"\b([Pp]ress) (?:the )?"
_DOES = "acts|looks|shows|does|leaves|takes|opens|starts|fixes|applies|sets"
_KEYS = (
    # Sentences on how to point and select, which typing makes needless
    (r" ?\(Arrows choose, Enter answers\.\)", ""),
    (r"Up and Down pick a control, and ", "Type controls for the controls; "),
    (r" ?Up and Down (pick one|move between the two)\.", ""),
    (r" ?Enter closes that page, and Enter again goes on\.", ""),
    (r" ?Then press Down to reach the (\w+), and choose that in the same way\.", r" Then a \1."),
    (r"Point at (an? \w+) with Left and Right, and press Enter", r"Give \1"),
    (r" ?Left and Right point at [\w ]+[,;] (and )?Enter (gives it|trains the model again)\.", ""),
    (r"select (\w+) with Down, point at one with Right, and press Enter", r"type \1 and its name"),
    (r" with Right and Enter", ""),
    (r"Press g to grab a point(, and move it with the arrows)?\.", ""),
    (r"\bg grabs a point\b", "list gives the points"),
    (r" ?(The a|A)rrows move it, (and )?Tab takes the next(, and u undoes)?\.", ""),
    (r"Press v to enlarge a chart", "Type numbers for more of a chart"),
    (r"\bEnter checks it\b", "The command check spends a try"),
    # Capital letters, which sound the same as small ones
    *(
        rule
        for letter, command in {"F": "fix", "G": "glossary", "T": "summary", "X": "exam"}.items()
        for rule in (
            (rf"\bPress {letter}\b", f"Type {command}"),
            (rf"\b(press|type) {letter}\b", f"type {command}"),
            (rf"\b{letter}(?= ({_DOES})\b| in the app)", f"the command {command}"),
        )
    ),
    # Keys that have a command
    (r"\b([Pp]ress|[Uu]se|[Tt]ry|with) (←→|← ?(and|or|/) ?→)", r"\1 Left and Right"),
    (r"\b([Uu]se|with) the arrows?( keys)?\b", r"\1 Left and Right"),
    (r"Space (starts and pauses|plays and pauses)", "Space plays"),
    (r"\band arrows step\b", "and down and up step it"),
    (_PRESS + r"(Space\b( ?bar)?|space ?bar)", r"\1 play"),
    (_PRESS + r"(Left\b|←|left(?= arrow))( arrow)?( key)?", r"\1 down"),
    (_PRESS + r"(Right\b|→|right(?= arrow))( arrow)?( key)?", r"\1 up"),
    (_PRESS + r"Backspace\b", r"\1 reset"),
    (r"\bSpace plays\b", "the command play runs"),
    (r"\bSpace(?= (shows|draws|lets|starts)\b)", "the command play"),
    (r"\bLeft (and|or) Right\b", r"the commands down \1 up"),
    (
        r"\b[Tt]he Left arrow( key)?|(?<=[a-z,] )Left\b|\bLeft(?= (makes|goes)\b)",
        "the command down",
    ),
    (
        r"\b[Tt]he Right arrow( key)?|(?<=[a-z,] )Right\b(?!:)|\bRight(?= (makes|goes)\b)",
        "the command up",
    ),
    (r"(^|^- |[.?!] )the command", r"\1The command"),
    (rf"\bPress(?= (play|down|up|reset|the letter|{_LETTER})\b)", "Type"),
    (rf"\bpress(?= (play|down|up|reset|the letter|{_LETTER})\b)", "type"),
    (r"\bKeep pressing(?= [a-z]\b)", "Keep typing"),
    (r"\bthese keys work\b", "these letters work"),
    (r"\b([Yy]ou) ticked\b", r"\1 chose"),
    (r"\bWrong ticks\b", "Wrong choices"),
    (r"\bticking all\b", "choosing all"),
    (r"\bTick all\b", "Choose all"),
)
_ONE = r"\b([Ee]ach|[Ee]very|[Oo]ne|[Aa]) "
_MARKS = (
    (_ONE + "●", r"\1 dot"),
    (_ONE + "▲", r"\1 triangle"),
    (_ONE + "×(?= [a-z]{2}|[.,])", r"\1 cross"),
    (_ONE + r"\+(?= [a-z]{2})", r"\1 plus sign"),
    (r"\(×\)", "(crosses)"),
    (r"\(\+\)", "(plus signs)"),
    (r"\b([Tt]he) ×", r"\1 crosses"),
    (r"(\b[Tt]he )?◆", "the cursor"),
    ("●", "dots"),
    ("▲", "triangles"),
    ("▸ ?", "chosen: "),
    ("✓", "yes"),
    ("✗", "no"),
    (" ?→", ", then"),
    ("─+", "joined"),
    ("[\u2190-\u21ff\u2500-\u25ff\u2800-\u28ff]", ""),  # arrows, boxes, blocks, shapes and braille
    (r"^- (?=\D)", ""),
)
_SYMBOLS = (
    (r"λ \(lambda\)|lambda \(λ\)", "λ"),
    (r"\b([Ss]tep|Walkthrough|Exam|Lab) (\d+)/(\d+)", r"\1 \2 of \3"),
    (r"‖([^‖]+)‖", r" length of \1 "),
    (r"\^2\b", " squared "),
    (r"\^", " to the power "),
    (r"(?<![\w)%-])-(?=\.?\d)|(?<= )-(?= \d)", " minus "),
    (r"(?<=\d)–(?=\d)", " to "),
    (r"~0\b(?!\.\d)", "near 0"),
    (r"~(?=\d)", "about "),
    (" / ", " divided by "),
    (" <= ", " ≤ "),
    (" >= ", " ≥ "),
    (" < ", " less than "),
    (" > ", " more than "),
)
_NAMES = {
    **{"λ": "lambda", "π": "pi", "Σ": "sum of", "Π": "product of", "√": "root of", "½": "half"},
    **{"−": "minus", "×": "times", "·": "times", "÷": "divided by", "±": "plus or minus"},
    **{"≤": "at most", "≥": "at least", "≈": "about", "≠": "is not", "∞": "infinity"},
}
_SPELT = str.maketrans({sign: f" {name} " for sign, name in _NAMES.items()} | {"…": "..."})
_REWRITES = [(re.compile(pattern), words) for pattern, words in (*_KEYS, *_MARKS, *_SYMBOLS)]
_RAISED = re.compile("[⁻⁰¹²³⁴-⁹]+")


def _power(raised: re.Match[str]) -> str:
    return "^" + unicodedata.normalize("NFKC", raised[0]) + " "


def spoken(line: str) -> str:
    """The line with words for its marks and symbols, commands for its keys, and single spaces."""
    line = _RAISED.sub(_power, " ".join(line.split()))
    for pattern, words in _REWRITES:
        line = pattern.sub(words, line)
    line = " ".join(line.translate(_SPELT).split())
    return re.sub(r"(?<=[(“]) | (?=[)”]|[,.;:?](?: |$))", "", line)


def for_a_try(line: str) -> str:
    """Enter never spends a try here, since a stray one would."""
    return re.sub(
        r"\b([Pp])ress Enter\b", lambda m: f"{'T' if m[1] == 'P' else 't'}ype check", line
    )
