"""Training a linear network on a few samples that stand for many."""

import math

import numpy as np

from nntoolbox.engine.batches import Samples, Series
from nntoolbox.engine.loss import Loss
from nntoolbox.functions.linear import compressed
from nntoolbox.functions.transfer import purelin


def compressed_loss(loss: Loss) -> Loss:
    """For a linear network with squared errors, a few samples that stand for many.

    Its performance and derivatives depend on the data's mean and scatter alone. Points that lie either side of the
    mean along each row of the scatter's QR factor have the same, once each counts for its share of the samples.
    """
    plan, batch = loss.plan, loss.batch
    rows = sum(feed.shape[0] * feed.shape[1] for feed in batch.feeds) + len(loss.targets)
    if (
        batch.columns < max(500, 8 * rows)
        or loss.error_weights is not None
        or not loss.function.squared
        or not all(spec.is_plain and spec.transfer is purelin for spec in plan.layers)
        or (isinstance(batch, Series) and batch.has_memory)
    ):
        return loss
    data = np.concatenate([*(delayed for feed in batch.feeds for delayed in feed), loss.targets])
    mean = data.mean(axis=1, keepdims=True)
    data -= mean
    spread = compressed(data) * math.sqrt(rows / batch.columns)
    points = np.hstack([mean + spread, mean - spread])
    *parts, targets = np.split(points, np.cumsum([feed.shape[0] * feed.shape[1] for feed in batch.feeds]))
    feeds = [part.reshape(*feed.shape[:2], 2 * rows) for part, feed in zip(parts, batch.feeds, strict=True)]
    error_weights = np.full(targets.shape, batch.columns / (2 * rows))
    return Loss(Samples(batch.buffers, feeds, 2 * rows), targets, error_weights, loss.count, loss.measure)
