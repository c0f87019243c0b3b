"""Transfer functions that users wrote as ``.m`` files, in the convention of any version of the toolbox.

==========  =====================================================================================================
version 4   ``f(n)``, ``f('output')``, ``f('active')``, and ``f('deriv')``, which names the file ``df(n, a)``
version 6   the same with the parameters last, but the derivative is ``f('dn', n, a, fp)``
version 8   a folder ``+f`` with ``apply``, ``da_dn``, ``outputRange``, ``activeInputRange`` and ``parameterInfo``
==========  =====================================================================================================
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from nntoolbox.core.arrays import Array, as_matrix, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.function_files import FunctionFiles
from nntoolbox.core.registry import from_files
from nntoolbox.core.struct import Struct
from nntoolbox.functions.transfer import Interval, Transfer, UserTransfer


@from_files(Transfer.kind)
class FileTransfer(UserTransfer):
    """It runs its files only when a value, a range or a derivative is wanted."""

    def __init__(self, files: FunctionFiles, changed: Struct | None = None) -> None:
        self._changed = Struct(changed)
        self.files, self.defaults, self.meanings, self._docstring = files, {}, {}, f"Your own, in {files.main}."
        self.name = self.__name__ = files.name
        self.write = self.quick = self._write
        self.formula, self.da_dn = self._refuse_export, self._slopes

    def __reduce__(self) -> tuple[Any, ...]:
        return FileTransfer, (self.files, self._changed)

    def _refuse_export(self, n: Array) -> NoReturn:
        raise ValueError("it is a file of MATLAB code, and exporting runs no file")

    @cached_property
    def settings(self) -> Struct:
        return Struct(self.files.parameters() | vars(self._changed))

    @cached_property
    def _named_derivative(self) -> Callable[..., Any] | None:
        return self.files.named_derivative()

    def _range(self, question: str, part: str) -> Interval:
        files = self.files
        answer = files.call(part, self.settings) if files.is_package else files.asked(question, self.settings)
        if answer is None or np.shape(answer) != (1, 2):
            asked = f"{self.name}.{part}" if files.is_package else f"{self.name}({question!r})"
            raise ArgumentError(f"As a transfer function, {asked} must give a range, such as [-1 1].")
        return float(answer[0, 0]), float(answer[0, 1])

    @cached_property
    def output_range(self) -> Interval:  # type: ignore[override]
        return self._range("output", "outputRange")

    @cached_property
    def active_range(self) -> Interval:  # type: ignore[override]
        return self._range("active", "activeInputRange")

    def _like(self, n: Array, value: Any, what: str) -> Array:
        if (matrix := as_matrix(value, f"{self.name}'s {what}")).shape not in (np.atleast_2d(n).shape, (1, 1)):
            raise SizeError(
                f"{self.name}'s {what} is {shape_text(matrix.shape)} for a net input of {shape_text(n.shape)}."
            )
        return matrix.reshape(n.shape if matrix.size == n.size else ())

    def _write(self, n: Array, a: Array) -> None:
        # In a file that has no parameters, a second argument may be version 2's bias.
        settings = [self.settings] if self.files.is_package or len(self.settings) else []
        a[...] = self._like(n, self.files.call(self.files.main.stem, n, *settings), "output")

    def _slopes(self, n: Array, a: Array) -> Any:
        """A slope for each element or, where the neurons are coupled, a cell array with a matrix for each sample."""
        if self.files.is_package:
            found = self.files.call("da_dn", n, a, self.settings)
        elif self._named_derivative:
            found = self._named_derivative(n, a)
        else:
            found = self.files.call(self.name, "dn", n, a, self.settings)
        return found if isinstance(found, Cell) else self._like(n, found, "derivative")

    def backward(self, n: Array, a: Array, delta: Array) -> None:
        if not isinstance(slopes := self._slopes(n, a), Cell):
            delta *= slopes
            return
        matrices = slopes.to_signals(f"{self.name}'s derivative")[0]
        if matrices.shape != (len(n), n.shape[1], len(n)):
            raise SizeError(f"{self.name}'s derivative must hold a {len(n)} x {len(n)} matrix for each sample.")
        delta[...] = np.einsum("...aq,aqn->...nq", delta, matrices)


@toolbox_function("info")
def nnetParamInfo(fieldName: str, title: str, type: str, default: Any, description: str = "") -> Struct:
    """Describe a parameter, in the ``parameterInfo.m`` of your own function's package.

    Parameters
    ----------
    fieldName : str
        Its name in the struct of parameters.
    title, type, description : str, of which the last is "" by default
        Words for people to read.
    default : anything
        Its value unless it is set.

    Returns
    -------
    info : Struct
        With those five fields.

    Examples
    --------
    >>> nnetParamInfo("alpha", "Slope", "nntype.pos_scalar", 2).default
    2
    """
    return Struct(fieldName=fieldName, title=title, type=type, default=default, description=description)
