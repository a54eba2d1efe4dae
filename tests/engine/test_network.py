from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from regtui.engine.experiments.datasets import moons
from regtui.engine.models.network import (
    HIDDEN,
    Network,
    Recipe,
    dropout_mask,
    gradient,
    train_network,
    untrained_network,
)

DATA = moons()


def run(recipe, **options):
    return train_network(DATA.train, DATA.validation, recipe, np.random.default_rng(0), **options)


@pytest.mark.parametrize("rate", [0, 0.5])
@pytest.mark.parametrize("decay", [0, 0.1])
def test_gradients_agree_with_finite_differences(rate, decay):
    rng = np.random.default_rng(1)
    network = Network(*(rng.normal(0, 0.5, shape) for shape in [(2, HIDDEN), HIDDEN, HIDDEN]), 0.3)
    mask = dropout_mask((len(DATA.train), HIDDEN), rate, rng) if rate else None
    slopes = gradient(network, DATA.train, mask, decay)

    def cost(name, place, step):
        values = np.array(getattr(network, name))
        values[place] += step
        moved = replace(network, **{name: values})
        return moved.loss(DATA.train, mask) + decay / 2 * (
            np.sum(moved.w1**2) + np.sum(moved.w2**2)
        )

    for name in ("w1", "b1", "w2", "b2"):
        for place, slope in np.ndenumerate(getattr(slopes, name)):
            measured = (cost(name, place, 1e-5) - cost(name, place, -1e-5)) / 2e-5
            assert slope == pytest.approx(measured, abs=1e-8), (name, place)


@pytest.mark.parametrize("decay", [0, 0.05])
def test_training_follows_scikit_learn_epoch_by_epoch(decay):
    ours, train = run(Recipe(epochs=20, decay=decay)), DATA.train
    model = MLPClassifier(
        (HIDDEN,),
        "tanh",
        solver="sgd",
        alpha=decay * len(train),
        learning_rate_init=0.5,
        momentum=0,
    )
    model.partial_fit(train.x, train.y, classes=[0, 1])
    start = untrained_network(2, np.random.default_rng(0))
    model.coefs_, model.intercepts_ = [start.w1, start.w2[:, None]], [start.b1, np.zeros(1)]
    for epoch in range(20):
        for rows, losses in ((train, ours.train_loss), (DATA.validation, ours.validation_loss)):
            assert losses[epoch] == pytest.approx(log_loss(rows.y, model.predict_proba(rows.x)))
        model.partial_fit(train.x, train.y)


def test_losses_are_those_of_the_recorded_networks_with_dropout_off():
    training = run(Recipe(epochs=10, dropout=0.5, batch=7))
    losses = [network.loss(DATA.validation) for network in training.networks]
    np.testing.assert_allclose(training.validation_loss, losses)


def test_batches_follow_one_shuffle_drawn_after_the_weights():
    rng = np.random.default_rng(0)
    network = untrained_network(2, rng)
    for rows in rng.permutation(30).reshape(6, 5):
        network = network.moved(gradient(network, DATA.train[rows]), 0.2)
    np.testing.assert_allclose(run(Recipe(0.2, epochs=2, batch=5)).networks[1].w1, network.w1)


@pytest.mark.parametrize("rate", [0, 0.2, 0.9])
def test_dropout_silences_its_share_and_keeps_the_average(rate):
    mask = dropout_mask((2000, HIDDEN), rate, np.random.default_rng(0))
    assert np.mean(mask == 0) == pytest.approx(rate, abs=0.005)
    assert mask.mean() == pytest.approx(1, abs=0.03)


def test_a_tick_can_cancel_training():
    def tick(done, total):
        if done == 3:
            raise InterruptedError(total)

    with pytest.raises(InterruptedError, match="2000"):
        run(Recipe(), tick=tick)
