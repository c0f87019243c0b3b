"""Types for editors and type checkers alone, so that they can complete a network's parts and parameters."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from nntoolbox.core.cell import Cell
from nntoolbox.core.struct import Struct

Part = TypeVar("Part")


class Parts(Cell, Generic[Part]):
    def __getitem__(self, key: Any) -> Part:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Part]:
        raise NotImplementedError


class TrainParam(Struct):
    """The fields that the training functions have between them."""

    epochs: float
    goal: float
    time: float
    min_grad: float
    max_fail: float
    show: float
    showWindow: bool
    showCommandLine: bool
    lr: float
    lr_inc: float
    lr_dec: float
    max_perf_inc: float
    mc: float
    mu: float
    mu_dec: float
    mu_inc: float
    mu_max: float
    searchFcn: Any
