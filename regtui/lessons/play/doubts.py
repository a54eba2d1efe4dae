"""What works in a step, but may cost a right student their marks. A check warns of it."""

from regtui.engine.progress import Tick
from regtui.lessons.play.stage import Stage
from regtui.lessons.play.tries import scoreless_views


def doubts(stage: Stage, tick: Tick) -> list[str]:
    """Those that show on this stage's seed. The wording does not depend on the seed."""
    step = stage.step
    taken_on_trust = any(option.right is True for option in step.options) and not step.facts
    rounded = stage.number_key(tick).rounded(step.answer)
    found = {
        "each student has other data, but `right = true` is the same for all; make `right` a "
        'condition, such as "val_error > before.val_error"; giving that in `facts` also '
        "serves before students start, but only `right` repairs marks already given": (
            step.personal and step.kind == "predict" and taken_on_trust
        ),
        "an option has no `id`, so answers are saved by place, and reordering the options would "
        "change marks; ids a, b, c, ... in today's order keep saved answers": any(
            option.id is None for option in step.options
        ),
        "several options are right, and any one earns full marks; to ask for them all, write "
        "`select_all = true`": not step.select_all and len(stage.right_options(tick)) > 1,
        "worked out from the rounded figures on screen, the answer equals a slip and is marked "
        "wrong; show more digits, as in {val_error:.3f}": any(
            not stage.is_right(repr(number), tick) for number in rounded
        ),
        "with `tries`, its charts may give the score away; list those to show in `views`, "
        "or write `views = []`": (
            bool(step.tries)
            and step.views is None
            and not scoreless_views(stage.scene(stage.start, False, tick))
        ),
    }
    return [doubt for doubt, holds in found.items() if holds]
