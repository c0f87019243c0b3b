"""The Widrow-Hoff rule over a long sequence, a block of steps at a time.

Within a block, an error depends on the earlier ones through the weights that they changed. So the errors solve one
triangular system, (I + lr tril(X'X, -1)) e = t - w X, and the result is that of going step by step.
"""

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.engine.batches import Series, even_parts
from nntoolbox.engine.scoring import Fit
from nntoolbox.functions.learning import learnwh
from nntoolbox.functions.transfer import purelin
from nntoolbox.training.patches import Patch

_BLOCK, _LEAST_STEPS, _PIECE = 32, 256, 40_000


def suits(series: Series, patches: list[Patch], fit: Fit) -> bool:
    """Whether this is one long sequence through a single linear layer that learns by `learnwh` alone."""
    stage, *others = fit.plan.layers
    linear = not others and stage.is_plain and stage.transfer is purelin and not fit.plan.states
    plain = fit.emphasis is None and all(patch.rule is learnwh for patch in patches)
    return linear and plain and series.group == 1 and series.steps >= _LEAST_STEPS


def adapt_in_blocks(series: Series, patches: list[Patch], fit: Fit) -> None:
    stage = fit.plan.layers[0]
    weights, targets = stage.matrix(series.bench.weights), fit.plan.in_layer_units(fit.targets)
    rates = np.zeros(stage.rows)
    for patch in patches:
        rates[patch.rows] = patch.numbers["lr"]
    for steps in even_parts(series.steps, max(_PIECE // stage.rows, _BLOCK)):
        count = steps.stop - steps.start
        # Steps of zeros fill the last block, and change nothing.
        x = np.zeros((count + -count % _BLOCK, stage.rows))
        x[:count, : fit.plan.feeds[0].rows.start if fit.plan.feeds else None] = 1
        for tap, feed in zip(fit.plan.feeds, series.feeds, strict=True):
            x[:count, tap.rows].reshape(count, *feed.shape[:2])[...] = feed[:, :, steps].transpose(2, 0, 1)
        errors = np.zeros((stage.size, len(x)))
        errors[:, :count] = targets[:, steps]
        _filter(weights, x.reshape(-1, _BLOCK, stage.rows), rates, errors.reshape(stage.size, -1, _BLOCK))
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
