"""The Widrow-Hoff rule over a long sequence, a block of steps at a time.

Within a block, an error depends on the earlier ones through the weights that they changed. So the errors solve one
triangular system, (I + lr tril(X'X, -1)) e = t - w X, and the result is that of going step by step.
"""

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.threads import even_parts
from nntoolbox.engine.batches import Series
from nntoolbox.engine.loss import Loss
from nntoolbox.functions.learning import learnwh
from nntoolbox.functions.transfer import purelin
from nntoolbox.training.weight_groups import WeightGroup

_BLOCK, _LEAST_STEPS, _PIECE = 32, 256, 40_000


def suits(series: Series, groups: list[WeightGroup], loss: Loss) -> bool:
    """Whether this is one long sequence through a single linear layer that learns by `learnwh` alone."""
    spec, *others = loss.plan.layers
    linear = not others and spec.is_plain and spec.transfer is purelin and not loss.plan.states
    plain = loss.error_weights is None and all(group.rule is learnwh for group in groups)
    return linear and plain and series.step_width == 1 and series.steps >= _LEAST_STEPS


def adapt_in_blocks(series: Series, groups: list[WeightGroup], loss: Loss) -> None:
    spec = loss.plan.layers[0]
    weights, targets = spec.matrix(series.buffers.weights), loss.plan.in_layer_units(loss.targets)
    rates = np.zeros(spec.rows)
    for group in groups:
        rates[group.rows] = group.numbers["lr"]
    for steps in even_parts(series.steps, max(_PIECE // spec.rows, _BLOCK)):
        count = steps.stop - steps.start
        # Steps of zeros fill the last block, and change nothing.
        x = np.zeros((count + -count % _BLOCK, spec.rows))
        x[:count, : loss.plan.feeds[0].rows.start if loss.plan.feeds else None] = 1
        for tap, feed in zip(loss.plan.feeds, series.feeds, strict=True):
            x[:count, tap.rows].reshape(count, *feed.shape[:2])[...] = feed[:, :, steps].transpose(2, 0, 1)
        errors = np.zeros((spec.size, len(x)))
        errors[:, :count] = targets[:, steps]
        _filter(weights, x.reshape(-1, _BLOCK, spec.rows), rates, errors.reshape(spec.size, -1, _BLOCK))
        series.records[0][:, steps] = targets[:, steps] - errors[:, :count]


def _filter(weights: Array, blocks: Array, rates: Array, errors: Array) -> None:
    """Adapt each neuron's weights in place, and turn its targets into its errors."""
    from scipy.linalg.blas import dgemv, dtrsv

    scaled = blocks * rates
    couplings = (scaled @ blocks.swapaxes(1, 2)).swapaxes(1, 2)
    for row, own_errors in zip(weights, errors, strict=True):
        w = row.copy()
        # The transposes are in Fortran's order, so that BLAS works in place. The numbers are its positional options.
        for x, change, coupling, e in zip(
            blocks.swapaxes(1, 2), scaled.swapaxes(1, 2), couplings, own_errors, strict=True
        ):
            dgemv(-1.0, x, w, 1.0, e, 0, 1, 0, 1, 1, 1)
            dtrsv(coupling, e, 1, 0, 1, 0, 1, 1)
            dgemv(1.0, change, e, 1.0, w, 0, 1, 0, 1, 0, 1)
        row[...] = w
