"""The network on screen as a script. scikit-learn has no dropout, so it is plain numpy."""

from regtui.concepts.networks import Run


def network_code(run: Run, epochs: int, left_on: float) -> str:
    """It prints the validation loss, with dropout still at the rate `left_on`."""
    recipe, (w1, b1) = run.recipe, run.opening_weights_code
    mask = f"(rng.random(h.shape) >= {recipe.dropout:g}) / (1 - {recipe.dropout:g})"
    in_use = f"rng = np.random.default_rng([{run.seed}, 1])\nh *= {mask}  # dropout is left on\n"
    return f"""\
import numpy as np
{run.data_code}
rng = np.random.default_rng({run.seed})
w1, b1 = {w1}, {b1}
w2, b2 = rng.normal(0, 1/8, 64), 0
for epoch in range({epochs}):
    h = np.tanh(X @ w1 + b1)
    mask = {mask}
    chance = (1 + np.tanh((h * mask @ w2 + b2) / 2)) / 2  # the sigmoid
    miss = (chance - y) / len(y)
    blame = miss[:, None] * w2 * (1 - h**2) * mask  # backpropagation
    w1 -= {recipe.rate:g} * (X.T @ blame + {recipe.decay:g} * w1)
    b1 -= {recipe.rate:g} * blame.sum(axis=0)
    w2 -= {recipe.rate:g} * (miss @ (h * mask) + {recipe.decay:g} * w2)
    b2 -= {recipe.rate:g} * miss.sum()
h = np.tanh(X_val @ w1 + b1)
{in_use if left_on else ""}z = h @ w2 + b2
print(np.mean(np.logaddexp(0, z) - y_val * z))  # the log loss"""
