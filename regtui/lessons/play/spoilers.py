"""The built-in steps that would answer the question just before them, on paper.

In the app that question is over by then. These are the cases that no rule can see.
"""

BY_SCENE = frozenset(
    {
        "story-error",
        "fit-many-seeds",
        "fit-point",
        "knn-second-look",
        "bias-balance",
        "ridge-loss",
        "descent-wider",
        "tuning-folds",
        "classify-point",
    }
)
"""Their settings, charts or figures give it away, and are left out."""

BY_WORDS = frozenset(
    {
        "story-better-on-new",
        "bias-point",
        "data-split-first",
        "data-point",
        "lasso-keep-three",
        "descent-tame",
        "clinic-first-cure",
        "trees-boost",
        "trees-point",
        "classify-calibrate",
        "life-point",
        "tune-choose",
        "tune-test",
    }
)
"""They build on its answer, so they are printed apart, at the end."""
