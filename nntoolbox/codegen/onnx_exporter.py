"""A network as an ONNX graph. Samples are rows there, so a column of the description lies along the last axis."""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from nntoolbox.codegen.description import Computation, Port, Stage, names, sizes, state_name
from nntoolbox.codegen.expression import Expression, typed_operands, variable
from nntoolbox.core.extras import library
from nntoolbox.engine.plan import consecutive

_OPSET, _IR_VERSION = 18, 8
NODES = {
    "add": "Add", "subtract": "Sub", "multiply": "Mul", "divide": "Div", "power": "Pow", "negative": "Neg",
    "maximum": "Max", "minimum": "Min", "absolute": "Abs", "exp": "Exp", "log": "Log", "sqrt": "Sqrt",
    "sin": "Sin", "cos": "Cos", "tanh": "Tanh", "isnan": "IsNaN", "where": "Where",
    "equal": "Equal", "less": "Less", "less_equal": "LessOrEqual", "greater": "Greater",
    "greater_equal": "GreaterOrEqual", "bitwise_and": "And", "bitwise_or": "Or", "invert": "Not",
}  # fmt: skip


def _log1p(x: Any) -> Any:
    """Kahan's correction for the rounding of 1 + x."""
    u = 1 + x
    return np.where(u == 1, x, np.where(x > 1, np.log(u), np.log(u) * x / (u - 1)))


def _arcsinh(x: Any) -> Any:
    size = abs(x)
    return np.sign(x) * np.where(
        size > 1e8, np.log(size) + np.log(2), np.log1p(size + x * x / (1 + np.sqrt(1 + x * x)))
    )


def _arctan(x: Any) -> Any:
    """From a guess within 0.12, each step of a - tan(a - arctan x) cubes the error."""
    x = np.clip(x, -1e18, 1e18)
    angle = np.pi / 2 * x / (1 + abs(x))
    for _ in range(3):
        sine, cosine = np.sin(angle), np.cos(angle)
        angle = angle - (sine - x * cosine) / (cosine + x * sine)
    return angle


# What ONNX lacks, or onnxruntime has only in single precision, in terms of the rest.
REWRITES: dict[str, Callable[..., Any]] = {
    "not_equal": lambda a, b: ~(a == b),
    "sign": lambda x: np.where(x > 0, 1, np.where(x < 0, -1, x)),
    "heaviside": lambda x, at_zero: np.where(x > 0, 1, np.where(x < 0, 0, np.where(x == 0, at_zero, x))),
    "tan": lambda x: np.sin(x) / np.cos(x),
    "cosh": lambda x: (np.exp(x) + np.exp(-x)) / 2,
    "sinh": lambda x: np.tanh(x) * np.cosh(x),
    "expm1": lambda x: np.tanh(x / 2) * (np.exp(x) + 1),
    "log1p": _log1p,
    "arcsinh": _arcsinh,
    "arctan": _arctan,
}


class OnnxExporter:
    def __init__(self, computation: Computation, single: bool) -> None:
        self.onnx = library("genFunction", "onnx")
        self.computation, self.real = computation.pruned(), np.dtype(np.float32 if single else np.float64)
        self.memory = self.computation.memory()
        self.nodes: list[Any] = []
        self.constants: dict[str, Any] = {}
        self.tensors: dict[tuple[str, int], str] = {}  # the signals, by name and delay
        self.numbers = count(1)

    def model(self, name: str) -> bytes:
        whole, helper = self.computation, self.onnx.helper
        inputs = [self._declared("x", sum(sizes(whole.inputs)))] if whole.inputs or not self.memory else []
        inputs += [self._declared(state_name(port.name, "i"), depth, port.size) for port, depth in self.memory]
        outputs = [self._declared("y", sum(sizes(whole.outputs)))]
        outputs += [self._declared(state_name(port.name, "f"), depth, port.size) for port, depth in self.memory]
        self.first_input = inputs[0].name
        self._one_step()
        graph = helper.make_graph(self.nodes, name, inputs, outputs, list(self.constants.values()))
        opsets = [helper.make_opsetid("", _OPSET)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION, producer_name="nntoolbox")
        return bytes(model.SerializeToString())

    def _declared(self, name: str, *shape: int) -> Any:
        helper = self.onnx.helper
        return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(self.real), ["samples", *shape])

    def _one_step(self) -> None:
        whole = self.computation
        for port, depth in self.memory:
            for delay in set(whole.delays_of(port)) - {0}:
                past = state_name(port.name, "i")
                self.tensors[port.name, delay] = self._node("Gather", past, self._whole(depth - delay), axis=1)
        for port, rows in zip(whole.inputs, consecutive(sizes(whole.inputs)), strict=True):
            self.tensors[port.name, 0] = "x" if len(whole.inputs) == 1 else self._slice("x", rows.start, rows.stop)
            for delay in whole.delays_of(port):
                self._stages(port.stages, delay)
        self._stages(whole.stages_after_inputs, 0)
        self._node("Concat", *(self.tensors[name, 0] for name in names(whole.outputs)), axis=1, named="y")
        for port, depth in self.memory:
            self._remember(port, depth)

    def _remember(self, port: Port, depth: int) -> None:
        newest = self._node("Unsqueeze", self.tensors[port.name, 0], self._whole([1]))
        older = [self._slice(state_name(port.name, "i"), 1, depth)] if depth > 1 else []
        self._node("Concat", *older, newest, axis=1, named=state_name(port.name, "f"))

    def _stages(self, stages: list[Stage], delay: int) -> None:
        for stage in stages:
            self.tensors[stage.name, delay] = self._tensor(stage.value, {}, delay)

    def _node(self, kind: str, *inputs: str, named: str = "", **attributes: Any) -> str:
        name = named or f"{kind}_{next(self.numbers)}"
        self.nodes.append(self.onnx.helper.make_node(kind, inputs, [name], **attributes))
        return name

    def _constant(self, array: Any, name: str = "") -> str:
        name = name or f"number_{next(self.numbers)}"
        self.constants[name] = self.onnx.numpy_helper.from_array(array, name)
        return name

    def _whole(self, numbers: Any) -> str:
        return self._constant(np.array(numbers, np.int64))

    def _slice(self, tensor: str, start: int, stop: int) -> str:
        return self._node("Slice", tensor, self._whole([start]), self._whole([stop]), self._whole([1]))

    def _tensor(self, part: Expression, made: dict[int, tuple[Expression, str]], delay: int = 0) -> str:
        """`made` holds on to each part beside its tensor, so that no later part can get its id."""
        if id(part) not in made:
            if part.operation in ("matmul", "per_neuron"):
                W, x = part.operands
                weights = self._constant(W.value.array.astype(self.real), W.value.name)
                operands = [weights, self._tensor(x, made, delay)]
            else:
                operands = [self._tensor(operand, made, delay) for operand in typed_operands(part)]
            made[id(part)] = part, self._computed(part, operands, delay)
        return made[id(part)][1]

    def _formula(self, formula: Callable[..., Any], *tensors: str) -> str:
        return self._tensor(formula(*map(variable, tensors)), {})

    def _computed(self, part: Expression, operands: list[str], delay: int) -> str:
        match part.operation:
            case "variable":
                return str(part.value)
            case "number":
                return self._constant(np.array(part.value, self.real))
            case "constant":
                return self._constant(part.value.array[:, 0].astype(self.real), part.value.name)
            case "signal":
                taps = [self.tensors[part.value.name, delay + more] for more in part.value.delays]
                return taps[0] if len(taps) == 1 else self._node("Concat", *taps, axis=1)
            case "take":
                return self._node("Gather", *operands, self._whole(part.value), axis=-1)
            case "spread":
                samples = self._node("Shape", self.first_input, end=1)
                return self._node("Expand", *operands, self._node("Concat", samples, self._whole([1]), axis=0))
            case "matmul":
                # onnxruntime would fold a factor beside a MatMul into it, in single precision.
                return self._node("Gemm", *operands[::-1], transB=1)
            case "per_neuron":
                _, w, p, body = part.value
                bound = {id(w): (w, operands[0]), id(p): (p, self._node("Unsqueeze", operands[1], self._whole([1])))}
                return self._node("Squeeze", self._tensor(body, bound), self._whole([-1]))
            case "column_cumsum":
                return self._node("CumSum", *operands, self._whole(-1))
            case "column_sum":
                return self._node("ReduceSum", *operands, self._whole([-1]))
            case "column_max" | "column_min":
                extreme = self._node(f"Reduce{part.operation[-3:].title()}", *operands, self._whole([-1]))
                # It may skip NaN.
                return self._formula(lambda m, x: np.where(np.isnan(x).sum(axis=0), np.nan, m), extreme, *operands)
        if part.operation in REWRITES:
            return self._formula(REWRITES[part.operation], *operands)
        return self._node(NODES[part.operation], *operands)
