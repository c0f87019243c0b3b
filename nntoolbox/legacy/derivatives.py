"""The derivatives that had names of their own in versions 3 and 4. Those of transfer functions are beside them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, as_matrix, is_skipped
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, UnknownNameError
from nntoolbox.core.sequences import joined, map_matrices
from nntoolbox.core.struct import Struct
from nntoolbox.functions.performance import Performance, mae, mse, msereg, sse
from nntoolbox.functions.weighting import dotprod, netprod
from nntoolbox.model.network import Network


def _code(function: str, code: Any, *known: str) -> str:
    if not isinstance(code, str) or code.lower() not in known:
        raise UnknownNameError(f"{function}: the first argument must be {' or '.join(map(repr, known))}.")
    return code.lower()


def _derivative_of(function: Performance, example: str) -> Callable[..., Array | Cell]:
    name = f"d{function.name}"

    @np.errstate(all="ignore")
    def derivative(
        code: str, E: ArrayLike | Cell, X: ArrayLike | Network | None = None, perf: Any = None, PP: Struct | None = None
    ) -> Array | Cell:
        """The derivative of `{function}` by the errors or by the weights (version 4).

        Parameters
        ----------
        code : "e" or "x"
            Which of the two.
        E : matrix or Cell of matrices
            The errors.
        X : vector or Network, optional
            The weights and biases.
        perf, PP : float and Struct, optional
            The performance, on which the derivative does not depend, and the function's parameters.

        Returns
        -------
        d : in the form of E, or a column
            The derivative by each.

        Examples
        --------
        >>> d{function}("e", [1, -3])
        array({example})
        """
        measure = function.measure(function.merged(() if is_skipped(PP) else (PP,), {}), lambda: np.empty((0, 2)))
        if measure.error_scale is not None:
            raise ArgumentTypeError(f"{name} has no targets by which to normalise the errors.")
        if _code(name, code, "e", "x") == "x":
            weights = X.weight_vector() if isinstance(X, Network) else as_matrix(X, f"{name}: X")
            return measure.penalty_gradient(weights.reshape(-1, 1, order="F")) + 0.0
        share = measure.error_share(int(np.count_nonzero(~np.isnan(joined(E, f"{name}: E")))))
        result: Array | Cell = map_matrices(
            lambda e: np.where(np.isnan(e), 0, share * function.descent(e, e, e)), E, name
        )
        return result

    derivative.__name__ = derivative.__qualname__ = name
    derivative.__doc__ = (derivative.__doc__ or "").format(function=function.name, example=example)
    return toolbox_function("d")(derivative)


dmse, dsse = _derivative_of(mse, "[[ 1., -3.]]"), _derivative_of(sse, "[[ 2., -6.]]")
dmae, dmsereg = _derivative_of(mae, "[[ 0.5, -0.5]]"), _derivative_of(msereg, "[[ 0.9, -2.7]]")


@toolbox_function("d")
def ddotprod(code: str, W: ArrayLike, P: ArrayLike, Z: ArrayLike | None = None) -> Array | Cell:
    """The derivative of `dotprod` by its inputs or by its weights (version 4).

    Parameters
    ----------
    code : "p" or "w"
        Which of the two.
    W, P, Z : matrices; Z is optional
        The weights, the inputs and their product.

    Returns
    -------
    d : array
        W for "p", and P for "w".

    Examples
    --------
    >>> ddotprod("p", [[1, 2]], [[3], [4]])
    array([[1., 2.]])
    """
    return dotprod("dp" if _code("ddotprod", code, "p", "w") == "p" else "dw", W, P, Z)


@toolbox_function("d")
def dnetsum(Z: ArrayLike, N: ArrayLike) -> Array:
    """The derivative of `netsum` by one of its weighted inputs, which is 1 (version 4).

    Parameters
    ----------
    Z, N : S x Q matrices
        That weighted input, and the net input.

    Returns
    -------
    d : S x Q array
        Ones.

    Examples
    --------
    >>> dnetsum([1, 2], [4, 6])
    array([[1., 1.]])
    """
    return np.ones(netprod(Z, N).shape)


@toolbox_function("d")
@np.errstate(all="ignore")
def dnetprod(Z: ArrayLike, N: ArrayLike) -> Array:
    """The derivative of `netprod` by one of its weighted inputs, N / Z (version 4).

    Parameters
    ----------
    Z, N : S x Q matrices
        That weighted input, and the net input.

    Returns
    -------
    d : S x Q array
        The product of the other weighted inputs; NaN where Z is 0.

    Examples
    --------
    >>> dnetprod([1, 2], [4, 6])
    array([[4., 3.]])
    """
    return netprod(1 / as_matrix(Z, "dnetprod: Z"), N)
