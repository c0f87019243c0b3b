"""Version 2's further ways to learn, some under names that later versions give other arguments."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import (
    Array,
    as_column,
    as_count,
    as_matrix,
    as_number,
    check_size,
    is_skipped,
    outputs,
)
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.registry import OlderForm
from nntoolbox.functions.learning import (
    LearningRule,
    learnh,
    learnhd,
    learnis,
    learnk,
    learnos,
    learnp,
    learnpn,
    learnwh,
)
from nntoolbox.functions.transfer import Transfer
from nntoolbox.legacy.bare_weights import (
    backpropagated,
)
from nntoolbox.legacy.version2 import initff, learnbp
from nntoolbox.processing.series import gadd, gmultiply
from nntoolbox.training.trainers.marquardt import trainlm


@overload
def trainbpa(*arguments: Any, nargout: Literal[1] = 1) -> Array: ...
@overload
def trainbpa(*arguments: Any, nargout: Literal[2, 3, 4, 5, 6, 7, 8]) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 ...")
def trainbpa(*arguments: Any, nargout: int = 1) -> Any:
    """Train a multilayer network by backpropagation, with an adaptive rate (version 2).

    Parameters
    ----------
    W1, B1, F1, ..., P, T
        As for `trainbp`.
    TP : row, optional
        As for `trainbp`, and then the factors by which the rate rises (1.05) and falls (0.7), and the largest ratio of
        new error to old that is accepted (1.04).

    Returns
    -------
    W1, B1, ..., epochs, errors
        As for `trainbpx`, as many as `nargout` asks for.

    Examples
    --------
    >>> trainbpa(0, 0, "purelin", [1], [2], [10, 1, 0, 0.25]).round(6)
    TRAINBPA: 0/1 epochs, SSE = 4.
    TRAINBPA: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    return backpropagated(
        "trainbpa", "traingda", arguments, nargout, lr=0.01, lr_inc=1.05, lr_dec=0.7, max_perf_inc=1.04
    )


@overload
def trainbpm(*arguments: Any, nargout: Literal[1] = 1) -> Array: ...
@overload
def trainbpm(*arguments: Any, nargout: Literal[2, 3, 4, 5, 6, 7, 8]) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 ...")
def trainbpm(*arguments: Any, nargout: int = 1) -> Any:
    """Train a multilayer network by backpropagation, with momentum (version 2).

    Parameters
    ----------
    W1, B1, F1, ..., P, T
        As for `trainbp`.
    TP : row, optional
        As for `trainbp`, and then the momentum (0.9), and the largest ratio of new error to old that is accepted
        (1.04).

    Returns
    -------
    W1, B1, ..., epochs, errors
        As for `trainbpx`, as many as `nargout` asks for.

    Examples
    --------
    >>> trainbpm(0, 0, "purelin", [1], [2], [10, 1, 0, 0.25]).round(6)
    TRAINBPM: 0/1 epochs, SSE = 4.
    TRAINBPM: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    return backpropagated(
        "trainbpm", "traingdx", arguments, nargout, lr=0.01, mc=0.9, max_perf_inc=1.04, lr_inc=1, lr_dec=1
    )


def _trainlm(*arguments: Any, nargout: int = 2) -> Any:
    """In version 2 it is called as `trainbp` is, and by default gives W1 and B1.

    After the goal, TP holds the least gradient (0.0001), mu (0.001), the factors by which that rises (10) and falls
    (0.1), and its limit (1e10).
    """
    own = {"min_grad": 1e-4, "mu": 0.001, "mu_inc": 10, "mu_dec": 0.1, "mu_max": 1e10}
    return backpropagated("trainlm", "trainlm", arguments, nargout, **own)


trainlm.older_form = OlderForm(
    lambda arguments: len(arguments) > 4 and isinstance(arguments[2], str | Transfer), _trainlm
)


def _by_position(rule: LearningRule, names: str) -> None:
    order = names.split(", ")

    def change(*arguments: Any, nargout: int = 1) -> Any:
        named = dict(zip(order, arguments, strict=True))
        if "e" not in named:
            return outputs(rule.name, nargout, rule(**named))
        inputs = as_matrix(named["p"], f"{rule.name}: p")
        # A bias is a weight on an input of 1, which learnpn has in its length already.
        scale = np.sqrt(1 + np.square(inputs).sum(axis=0)) if rule is learnpn else 1
        dW = rule(**named)
        dB = (as_number(named.get("lr", 1), f"{rule.name}: lr") * as_matrix(named["e"], "e") / scale).sum(axis=1)
        return outputs(rule.name, nargout, dW, dB[:, None])

    change.__doc__ = f"In version 2 it is ``{'dW, dB' if 'e' in order else 'dW'} = {rule.name}({names})``."
    rule.older_form = OlderForm(lambda given: len(given) == len(order) and not any(map(is_skipped, given)), change)


_by_position(learnp, "p, e")
_by_position(learnpn, "p, e")
_by_position(learnwh, "p, e, lr")
_by_position(learnh, "w, p, a, lr")
_by_position(learnhd, "w, p, a, lr, dr")
_by_position(learnis, "w, p, a, lr")
_by_position(learnos, "w, p, a, lr")
_by_position(learnk, "w, p, a, lr")


@overload
def learnbpm(
    P: ArrayLike, D: ArrayLike, lr: float, mc: float, dW: ArrayLike, dB: ArrayLike = 0, *, nargout: Literal[1] = 1
) -> Array: ...
@overload
def learnbpm(
    P: ArrayLike, D: ArrayLike, lr: float, mc: float, dW: ArrayLike, dB: ArrayLike = 0, *, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@toolbox_function("dW dB")
def learnbpm(
    P: ArrayLike, D: ArrayLike, lr: float, mc: float, dW: ArrayLike, dB: ArrayLike = 0, *, nargout: int = 1
) -> Any:
    """The changes of `learnbp` with momentum, dW = mc dW + (1 - mc) lr D P' (version 2).

    Parameters
    ----------
    P, D, lr
        As for `learnbp`.
    mc : float
        The momentum.
    dW, dB : S x R matrix, and S x 1 column with the default 0
        The last changes.

    Returns
    -------
    dW, dB : arrays
        The change to the weights and, with ``nargout=2``, to the biases.

    Examples
    --------
    >>> learnbpm(1, 2, 1, 0.5, 4)
    array([[3.]])
    """
    momentum, changes = as_number(mc, "learnbpm: mc"), zip(learnbp(P, D, lr, nargout=2), (dW, dB), strict=True)
    mixed = (
        gadd((1 - momentum) * new, gmultiply(momentum, as_column(old, "learnbpm: a change"))) for new, old in changes
    )
    return outputs("learnbpm", nargout, *mixed)


@overload
def nwlog(S: int, R: int, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def nwlog(S: int, R: int, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("W B", is_random=True)
def nwlog(S: int, R: int, *, nargout: int = 1) -> Any:
    """Nguyen-Widrow weights for a `logsig` layer whose inputs run from -1 to 1 (version 2).

    Parameters
    ----------
    S, R : int
        The numbers of neurons and of inputs.

    Returns
    -------
    W, B : S x R and S x 1 arrays
        The weights and, with ``nargout=2``, the biases.

    Examples
    --------
    >>> abs(nwlog(2, 1)).T
    array([[5.6, 5.6]])
    """
    return _spread("nwlog", "logsig", S, R, nargout)


@overload
def nwtan(S: int, R: int, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def nwtan(S: int, R: int, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("W B", is_random=True)
def nwtan(S: int, R: int, *, nargout: int = 1) -> Any:
    """Nguyen-Widrow weights for a `tansig` layer whose inputs run from -1 to 1 (version 2).

    Parameters
    ----------
    S, R : int
        The numbers of neurons and of inputs.

    Returns
    -------
    W, B : S x R and S x 1 arrays
        The weights and, with ``nargout=2``, the biases.

    Examples
    --------
    >>> abs(nwtan(2, 1)).T
    array([[2.8, 2.8]])
    """
    return _spread("nwtan", "tansig", S, R, nargout)


def _spread(function: str, transfer: str, S: int, R: int, nargout: int) -> Any:
    check_size(shape := (as_count(S, f"{function}: S", 1), as_count(R, f"{function}: R", 1)), f"{function}: W")
    return outputs(function, nargout, *initff(np.tile([-1, 1], (shape[1], 1)), shape[0], transfer, nargout=2))
