"""Stop: end training when the validation loss stops improving, and keep the best epoch."""

from functools import partial

from regtui.concepts.concept import Concept, Part, Scenario
from regtui.concepts.networks import EPOCH, MISLABELLED, SHARP, Run
from regtui.concepts.tabs.stop.example import EXAMPLE_EPOCH, Example
from regtui.concepts.tabs.stop.log_scenario import LOG
from regtui.concepts.tabs.stop.network import NetworkRun
from regtui.concepts.tabs.stop.replay import MIN_DELTA, PATIENCE, RESTORE, SMOOTH
from regtui.controls import SEED
from regtui.engine.models.network import Recipe

CONCEPT = Concept(
    "stop",
    "Early stopping: when to end, and which epoch to keep.",
    [
        Scenario(
            "network",
            "A network learns two classes from 30 points. An epoch is one pass over them.",
            partial(NetworkRun, Run(Recipe())),
            [PATIENCE, RESTORE, MIN_DELTA, SMOOTH, SEED, EPOCH],
            plays=EPOCH,
            luck="best_at",
        ),
        Scenario(
            "noisy",
            "The same network, learning from 5 points at a time, so its loss jumps about.",
            partial(NetworkRun, Run(Recipe(rate=0.2, epochs=500, batch=5))),
            [PATIENCE.opening_at(5), RESTORE, MIN_DELTA, SMOOTH, SEED, EPOCH.up_to(499)],
            plays=EPOCH,
            luck="best_at",
        ),
        Scenario(
            "example",
            "Seven validation losses (lower is better), few enough to follow by hand.",
            Example,
            [PATIENCE.opening_at(2), RESTORE, MIN_DELTA, SMOOTH, EXAMPLE_EPOCH],
            plays=EPOCH,
        ),
        Scenario(
            "mislabelled",
            MISLABELLED,
            partial(NetworkRun, Run(SHARP, mislabelled=True)),
            [PATIENCE.opening_at(500), RESTORE, MIN_DELTA, SMOOTH, SEED, EPOCH],
            plays=EPOCH,
            luck="val_accuracy",
        ),
        LOG,
    ],
    part=Part.CURES,
)
