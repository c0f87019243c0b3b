"""Hopfield's associative memory."""

from __future__ import annotations

import math

import numpy as np

from nntoolbox.constructors.parts import Data
from nntoolbox.core.arrays import as_finite
from nntoolbox.core.declarations import constructor
from nntoolbox.core.messages import warn
from nntoolbox.core.sequences import joined
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.model.network import Network, network

# Li, Michel and Porod's design, sampled every _STEP: it grows along the targets' span and decays across it.
_STEP, _DECAY = 0.15, 10


@constructor()
@one_blas_thread
def newhop(T: Data) -> Network:
    """A Hopfield network, which settles into the stored pattern nearest to where it starts.

    Each step is a <- satlins(LW a + b), with Li, Michel and Porod's weights. It has no inputs: give it a start as `Ai`,
    with ``sim(net, Q, [], Ai)`` for one step or ``sim(net, Cell([Q, TS]), [], Cell([Ai]))`` for TS steps. It may have
    stable states besides the patterns.

    Parameters
    ----------
    T : S x Q matrix
        The patterns to store, as columns of 1 and -1.

    Returns
    -------
    net : Network
        One recurrent layer of S neurons. It needs no training.

    Examples
    --------
    >>> net = newhop([[1, -1], [-1, 1]])
    >>> sim(net, Cell([1, 20]), [], Cell([[0.4, -0.1]]))[-1].T
    array([[ 1., -1.]])
    """
    targets = as_finite(joined(T, "newhop: T"), "newhop: T")
    if (np.abs(targets) != 1).any():
        warn("newhop: only patterns of 1 and -1 become stable states. For patterns of 0 and 1, pass 2 * T - 1.")
    differences = targets[:, :-1] - targets[:, -1:]
    directions, spreads, _ = np.linalg.svd(differences, full_matrices=False)
    span = directions[:, spreads > max(differences.shape) * np.spacing(spreads.max(initial=1))]
    along = span @ span.T
    across, decay = np.eye(len(targets)) - along, math.exp(-_DECAY * _STEP)
    net = network(0, 1, 1, None, 1, 1)
    net.name, net.layerWeights[0, 0].delays = "Hopfield Network", 1
    net.layers[0].size, net.layers[0].transferFcn = len(targets), "satlins"
    net.LW[0, 0] = math.exp(_STEP) * along + decay * across
    net.b[0] = (1 + 1 / _DECAY) * (1 - decay) * across @ targets[:, -1:]
    return net
