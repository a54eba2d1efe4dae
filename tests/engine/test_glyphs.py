import numpy as np

from regtui.engine.experiments.glyphs import (
    AUGMENTATIONS,
    clean_glyph,
    glyph_sample,
    glyphs,
    read,
    shifted,
)


def drawn(image):
    return ["".join(".#"[int(pixel)] for pixel in row) for row in image]


def test_b_is_a_stem_with_a_bowl_and_d_is_its_mirror():
    b = ["........", *["..#....."] * 2, "..###...", "..#.#...", "..###...", *["........"] * 2]
    assert drawn(clean_glyph(0)) == b
    assert drawn(clean_glyph(1)) == [row[::-1] for row in b]


def test_without_noise_each_letter_appears_whole_in_nine_places():
    sample = glyph_sample(400, 0, np.random.default_rng(0))
    assert set(sample.x.sum(axis=(1, 2))) == {10}
    assert [len(np.unique(sample.x[sample.y == label], axis=0)) for label in (0, 1)] == [9, 9]


def test_shifting_makes_nine_different_images_under_the_same_label():
    made = shifted(glyph_sample(2, 0.3, np.random.default_rng(0)))
    assert len(np.unique(made.x, axis=0)) == 18
    assert made.y.tolist() == [0, 1] * 9


def test_on_every_seed_copies_do_nothing_shifts_help_and_mirroring_hurts():
    for seed in range(30):
        data = glyphs(0.3, np.random.default_rng(seed))
        score = {
            name: np.mean(read(augment(data.train), data.validation.x) == data.validation.y)
            for name, augment in AUGMENTATIONS.items()
        }
        assert score["mirror"] < score["none"] == score["copies"] < score["shift"]
