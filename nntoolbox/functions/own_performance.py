"""Performance functions that users write."""

from collections.abc import Callable
from typing import Any

from nntoolbox.core.arrays import Array
from nntoolbox.core.struct import Struct
from nntoolbox.functions.performance import Performance


class WholePerformance(Performance):
    """One that takes all the errors and weights at once, and so need not be a sum over the elements."""

    value: Callable[[Array, Array, Array, Struct], float]  # from the errors, outputs, weights and parameters
    slopes: Callable[[Array, Array, Array, Struct], tuple[Array, Any]]  # by the errors, and by the weights
