"""The controls of the tune tab."""

from regtui.controls import Choice, Number
from regtui.data.tuning.kinds import METRICS, MODELS

BEST = "best"
MODEL = Choice(
    "model", "The model to look at; best is whichever leads the ranking.", (BEST, *MODELS)
)
BEND = Number(
    "bend",
    "Steps along the model's knob from its best value: below 0 is stiffer.",
    0,
    -8,
    8,
    ends=("stiffer", "bendier"),
)
SCORE = Choice("score", "How a model is scored. The first suits the target.", tuple(METRICS))
NONE = "none"
LEAVE_OUT = Choice(
    "leave-out",
    "A column that the models may not see.",
    (NONE, "tip", "hour", "items", "distance", "age"),
)
SPLIT = Choice(
    "split", "Split the orders at random, or keep each customer's together.", ("shuffled", "group")
)
