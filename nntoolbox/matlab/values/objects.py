"""Function handles and networks."""

import functools
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import numpy as np

from nntoolbox.core.declarations import matlab_name
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import TrainingParameters
from nntoolbox.matlab.values.model import ValueType, value_type
from nntoolbox.matlab.values.network_display import network_lines, parameter_lines, part_lines
from nntoolbox.matlab.values.structs import Structs
from nntoolbox.model.layers import Bias, Layer, Weight
from nntoolbox.model.network import Network
from nntoolbox.model.ports import Input, Output


@value_type(FunctionType, BuiltinFunctionType, MethodType, functools.partial, np.ufunc, Record, type)
class FunctionHandles(ValueType):
    def class_name(self, value: Any) -> str:
        return "function_handle"

    def lines(self, value: Any) -> list[str]:
        return [f"    {self.as_field(value)}"]

    def labelled_lines(self, value: Any) -> list[str]:
        return ["  function_handle with value:", "", *self.lines(value)]

    def as_field(self, value: Any) -> str:
        return "@" + function_text(value).removeprefix("@")

    as_cell = as_field


def function_text(function: Callable[..., Any]) -> str:
    """The name of a function, or the text of an anonymous one."""
    name = getattr(function, "__name__", type(function).__name__)
    return function.__doc__ or "@(...)" if name == "<lambda>" else matlab_name(name)


@value_type(Network)
class Networks(ValueType):
    def class_name(self, value: Any) -> str:
        return "network"

    def lines(self, value: Any) -> list[str]:
        return network_lines(value)


@value_type(Input, Output, Layer, Weight, Bias)
class NetworkParts(ValueType):
    def class_name(self, value: Any) -> str:
        return f"nnet{type(value).__name__}"

    def lines(self, value: Any) -> list[str]:
        return part_lines(value)


@value_type(TrainingParameters)
class TrainingParametersType(Structs):
    def lines(self, value: Any) -> list[str]:
        return parameter_lines(value, type(value).__function__)

    labelled_lines = lines


def is_network(value: Any) -> bool:
    return isinstance(value, Network)


# Graphics handles are bare numbers once they have been in a matrix. Each of these gives the object for one, or None.
object_finders: list[Callable[[float], Any]] = []
