"""A description's values, and how much they suffer when its numbers are rounded."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.codegen.description import Computation, Stage
from nntoolbox.codegen.expression import Expression
from nntoolbox.core.arrays import Array
from nntoolbox.model.network import Network
from nntoolbox.processing.mappings import reverse_all

# The values of signals, by name and delay.
Values: TypeAlias = dict[tuple[str, int], Array]
Rounding: TypeAlias = Callable[[Any], Any]

_PROBES = 64
_STEPS = 100  # of a probe with layer delays, since feedback compounds an error


class Evaluation:
    """One step. It starts from the inputs, present and past, and from the layers' past."""

    def __init__(self, whole: Computation, given: Values, samples: int, rounded: Rounding = np.asarray) -> None:
        self.values, self.samples, self.rounded = dict(given), samples, rounded
        inputs = {port.name: port.stages for port in whole.inputs}
        for name, delay in given:
            self._run(inputs.get(name, []), delay)
        self._run(whole.stages_after_inputs, 0)
        self.outputs = np.vstack([self.values[port.name, 0] for port in whole.outputs])

    @np.errstate(all="ignore")
    def _run(self, stages: list[Stage], delay: int) -> None:
        for stage in stages:
            self.values[stage.name, delay] = self.value(stage.value, {}, delay)

    def value(self, whole: Expression, bound: dict[int, Any], delay: int = 0) -> Any:
        """`bound` has the values of the variables, by their ids."""
        known = dict(bound)
        for part in whole.walk(set(bound)):
            known[id(part)] = self._value(part, [known[id(operand)] for operand in part.operands], delay)
        return known[id(whole)]

    def _value(self, part: Expression, operands: list[Any], delay: int) -> Any:
        match part.operation:
            case "number":
                return self.rounded(part.value)
            case "constant":
                return self.rounded(part.value.array)
            case "signal":
                return np.vstack([self.values[part.value.name, delay + more] for more in part.value.delays])
            case "take":
                return operands[0][part.value]
            case "spread":
                return np.tile(operands[0], self.samples)
            case "per_neuron":
                (_, w, p, body), (W, x) = part.value, operands
                return np.vstack([self.value(body, {id(w): row[:, None], id(p): x}) for row in W])
            case "column_cumsum":
                return np.cumsum(operands[0], axis=0)
            case "column_sum" | "column_max" | "column_min":
                return getattr(np, part.operation.removeprefix("column_"))(operands[0], axis=0, keepdims=True)
        return getattr(np, part.operation)(*operands)


class Probe:
    """Samples from the inputs' ranges and from near the neurons' centres, on which to try rounded numbers."""

    @np.errstate(all="ignore")
    def __init__(self, net: Network, whole: Computation, dtype: type = float) -> None:
        random = np.random.default_rng(0)  # not MATLAB's stream, which an export must leave as it is
        self.whole, self.dtype = whole, dtype
        self.inputs: Values = {
            (port.name, delay): _samples(net, index, random).astype(dtype)
            for index, port in enumerate(whole.inputs)
            for delay in {0, *whole.delays_of(port)}
        }
        self.states: Values = {
            (port.name, delay + 1): random.uniform(-1, 1, (port.size, _PROBES)).astype(dtype)
            for port in whole.layers
            for delay in range(max(whole.delays_of(port), default=0))
        }
        self.exact = self._outputs(np.asarray, float)

    def _outputs(self, rounded: Rounding, dtype: type) -> Array:
        """Indexed (step, output, sample)."""
        states, outputs = self.states, []
        for step in range(_STEPS if states else 1):
            given = states | {key: np.roll(x, step, axis=1) for key, x in self.inputs.items()}
            run = Evaluation(self.whole, {key: x.astype(dtype) for key, x in given.items()}, _PROBES, rounded)
            states = {(name, delay): run.values[name, delay - 1] for name, delay in states}
            outputs.append(run.outputs)
        return np.array(outputs)

    @np.errstate(all="ignore")
    def error(self, rounded: Rounding, least_scale: float) -> float:
        """The largest change in an output, as a share of its scale so far.

        The scale is the output's spread, but at least the share `least_scale` of its size.
        """
        done: dict[int, Any] = {}

        def once(numbers: Any) -> Any:
            if id(numbers) not in done:
                done[id(numbers)] = rounded(numbers)
            return done[id(numbers)]

        errors, is_finite = np.abs(self._outputs(once, self.dtype) - self.exact), np.isfinite(self.exact)
        high, negated_low = (
            np.maximum.accumulate(y.max(axis=2, keepdims=True, initial=-np.inf, where=is_finite))
            for y in (self.exact, -self.exact)
        )
        sizes = np.maximum(high, negated_low).clip(1e-300)
        scales = np.clip(high + negated_low, least_scale * sizes, sizes)
        return float(np.nan_to_num(errors / scales, nan=np.inf).max(initial=0, where=is_finite))


def _samples(net: Network, index: int, random: np.random.Generator) -> Array:
    port = net.input_list[index]
    low, high = np.where(np.isfinite(port.range).all(axis=1, keepdims=True), port.range, [-1, 1]).T
    shares = random.random((_PROBES, port.size))
    shares[1::4] = shares[1::4].round()  # Binary inputs lie in the corners, and often right on a threshold.
    samples: Array = (low * (1 - shares) + high * shares).T
    # With many elements, a random sample is far from every centre of a radial basis layer.
    for key, link in net.links_by_key.items():
        if key[::2] == ("IW", index) and vars(link)["weightFcn"] == "dist" and len(centres := net.weights_by_key[key]):
            chosen = centres[random.integers(len(centres), size=_PROBES // 2), : port.processedSize]
            samples[:, ::2] = 0.999 * reverse_all(port.mappings(), chosen.T) + 0.001 * samples[:, ::2]
    return samples
