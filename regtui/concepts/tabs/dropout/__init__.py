"""Dropout: silence hidden units at random while training, and none of them afterwards."""

from dataclasses import replace

from regtui.concepts.concept import Concept, Scenario
from regtui.concepts.tabs.dropout.mask import FourUnits
from regtui.concepts.tabs.dropout.network import DroppedNetwork
from regtui.controls import SEED, Choice, Number, evenly, one_two_five

RATE = Number(
    "rate",
    "The chance that a hidden unit is silenced, each time it is used in training.",
    0.5,
    0.0,
    0.99,
    steps=(*evenly(0, 0.9, 0.1), 0.95),
    key="p",
)
DECAY = Number(
    "decay",
    "Weight decay: how hard each training step pulls the weights toward 0.",
    0.0,
    0.0,
    1.0,
    steps=(0.0, *one_two_five(0.001, 1)),
)
MODE = Choice(
    "mode", "eval lets every unit through; train leaves dropout switched on.", ("eval", "train")
)

CONCEPT = Concept(
    "dropout",
    "Dropout and weight decay: keep a network from memorising.",
    [
        Scenario(
            "network",
            "A network of 64 hidden units learns two noisy classes from 30 points.",
            DroppedNetwork,
            [RATE, DECAY, MODE, SEED],
            luck="saved",
        ),
        Scenario(
            "mask",
            "Four hidden units that each put out 1, so you can see what dropout does.",
            FourUnits,
            [RATE, replace(MODE, options=("train", "eval")), SEED],
            luck="total",
        ),
    ],
    main="rate",
)
