"""Tiny images of the letters b and d, and ways to make more images from a few."""

from collections.abc import Callable
from itertools import product

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.rows import Dataset, Sample
from regtui.engine.sweeps.neighbours import classify_in_batches

LETTERS = "bd"
SHIFTS = tuple(product((0, -1, 1), repeat=2))
"""Every move of at most a pixel each way, starting with no move."""


def clean_glyph(label: int) -> Matrix:
    """An 8×8 image of b (label 0) or of its mirror image, d (label 1)."""
    image = np.zeros((8, 8))
    image[1:6, 2] = image[3:6, 4] = image[[3, 5], 3] = 1
    return image[:, ::-1] if label else image


def glyph_sample(count: int, noise: float, rng: np.random.Generator) -> Sample:
    """b and d in turn, each shifted at random, with normal noise on every pixel."""
    moved = np.array([shifted(Sample(clean_glyph(n)[None], np.zeros(1))).x for n in (0, 1)])
    labels = np.arange(count) % 2
    images = moved[labels, rng.integers(len(SHIFTS), size=count)]
    return Sample(images + rng.normal(0, noise, images.shape), labels.astype(float))


def glyphs(noise: float, rng: np.random.Generator) -> Dataset:
    """Five of each letter to train on, and 400 images each to validate and test."""
    return Dataset(*(glyph_sample(count, noise, rng) for count in (10, 400, 400)))


def copied(sample: Sample) -> Sample:
    """Each image nine times: as many rows as shifting gives, with nothing new in them."""
    return sample[np.tile(np.arange(len(sample)), len(SHIFTS))]


def shifted(sample: Sample) -> Sample:
    """Each image in all nine places. A b that is moved is still a b."""
    images = [np.roll(sample.x, shift, axis=(1, 2)) for shift in SHIFTS]
    return Sample(np.concatenate(images), np.tile(sample.y, len(SHIFTS)))


def mirrored(sample: Sample) -> Sample:
    """Each image and its mirror image, under the same label, though a mirrored b is a d."""
    return sample + Sample(sample.x[:, :, ::-1], sample.y)


AUGMENTATIONS: dict[str, Callable[[Sample], Sample]] = {
    "none": lambda sample: sample,
    "copies": copied,
    "shift": shifted,
    "mirror": mirrored,
}
"""Each puts the given images first, then whole further rounds of them in the same order."""


def read(train: Sample, images: Matrix) -> Vector:
    """Give each image the label of the training image most like it."""
    return classify_in_batches(train.x, train.y, images, 1)
