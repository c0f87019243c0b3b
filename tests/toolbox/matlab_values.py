"""Comparing with values that MATLAB printed."""

import numpy as np

from nntoolbox import Cell


def agrees(actual, expected, atol, rtol=0.0):
    """The same shape and numbers. `expected` is text, a number, rows, or {"cell": rows of those}."""
    if isinstance(expected, str):
        assert actual == expected
    elif isinstance(expected, dict):
        rows = expected["cell"]
        assert isinstance(actual, Cell)
        assert actual.shape == (len(rows), len(rows[0]))
        for i, j in np.ndindex(actual.shape):
            agrees(actual[i, j], rows[i][j], atol, rtol)
    elif np.size(expected) == 0:
        assert np.size(actual) == 0
    else:
        actual, expected = np.atleast_2d(actual, expected)
        assert actual.shape == expected.shape
        np.testing.assert_allclose(actual, expected, rtol=rtol, atol=atol * 1.001)
