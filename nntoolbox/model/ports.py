"""A network's inputs and outputs, with the processing that lies between them and the layers."""

from __future__ import annotations

from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from nntoolbox.core.arrays import (
    Array,
    as_count,
    as_matrix,
    check_size,
    is_skipped,
    read_only,
    refuse_infinite,
    row_ranges,
    shape_text,
)
from nntoolbox.core.cell import Cell, brief, duplicate
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.sequences import joined
from nntoolbox.core.struct import Struct, fields_of
from nntoolbox.model import feedback
from nntoolbox.model.live import EMPTY, LiveSettings, live_array, live_row
from nntoolbox.model.properties import Part, function_list, user_note
from nntoolbox.processing.mappings import FlagUnknowns, Mapping
from nntoolbox.processing.processes import Process, ProcessSettings, mapstd, processpca


class Step(NamedTuple):
    """One processing function of an input or output. Its structs are never changed in place."""

    process: Process
    parameters: Struct
    settings: Struct

    @property
    def is_idle(self) -> bool:
        return bool(vars(self.settings).get("no_change"))


def unbounded(size: int) -> Array:
    return np.tile([-np.inf, np.inf], (size, 1))


def frozen(fields: Any, what: str) -> ProcessSettings:
    copies = {name: duplicate(value) for name, value in ({} if is_skipped(fields) else fields_of(fields, what)).items()}
    return ProcessSettings({name: read_only(v) if isinstance(v, np.ndarray) else v for name, v in copies.items()})


class InputOrOutput(Part):
    """What inputs and outputs share: a range, and processing that is fitted to data."""

    name: str
    _steps: tuple[Step, ...] = ()
    _idle_steps: tuple[tuple[int, Step], ...] = ()  # those that `configure` dropped, each with its position
    _example: Array = EMPTY
    _range: Array = np.empty((0, 2))
    _processed_range: Array = np.empty((0, 2))

    @property
    def processing_steps(self) -> tuple[Step, ...]:
        return self._steps

    def fit(self, data: Array) -> None:
        """Take the size, range and processing settings from data with a column per sample."""
        self._example = EMPTY
        self._fit(data, self._steps)

    def configure(self, data: Array) -> None:
        """As `fit`, but drop the idle steps that the release drops. New data may bring them back."""
        self._example = EMPTY
        self._configure(data)

    def _configure(self, data: Array) -> None:
        steps = list(self._steps)
        for position, step in self._idle_steps:
            steps.insert(position, step)
        self._fit(data, steps)
        droppable = self._behaviour().dropped_when_idle
        idle = {k: step for k, step in enumerate(self._steps) if step.process.name in droppable and step.is_idle}
        self._steps = tuple(step for k, step in enumerate(self._steps) if k not in idle)
        self._idle_steps = tuple(idle.items())

    @np.errstate(all="ignore")
    def _fit(self, data: Array, steps: Any) -> None:
        ranges, fitted = row_ranges(data), []
        for process, parameters, _ in steps:
            settings = frozen(process.fit(data, parameters), "settings")
            fitted.append(Step(process, parameters, settings))
            if not settings.no_change:
                data = process.mapping(settings).apply(data)
        self._range, self._steps = ranges, tuple(fitted)
        self._processed_range = row_ranges(data) if fitted else ranges
        self._refitted()

    def _refitted(self) -> None:
        self._network._restructure()

    def _refit(self, steps: list[Step]) -> None:
        if [step[:2] for step in steps] == [step[:2] for step in self._steps]:
            return
        beyond_ranges = [step.process.name for step in steps if step.process in (mapstd, processpca)]
        if beyond_ranges and np.isfinite(self._range).any() and not self._example.size:
            warn(
                f"{self._label}: {beyond_ranges[0]} cannot be fitted to ranges alone. Write net = configure(net, P, T)."
            )
        self._fit(self._example if self._example.size else self._outline(), steps)

    def _outline(self) -> Array:
        """Stands in for data that are no longer at hand: their ranges, and NaN in the rows that had any."""
        flagged = [mapping.unknown for mapping in self.mappings()[:1] if isinstance(mapping, FlagUnknowns)]
        outline: Array = np.c_[self._range, self._range[:, 0]]
        outline[flagged[0] if flagged else [], 2] = np.nan
        return outline

    def mappings(self) -> tuple[Mapping, ...]:
        """The processing that changes anything, in the order in which it is applied."""
        return tuple(step.process.mapping(step.settings) for step in self.active_steps())

    def active_steps(self) -> list[Step]:
        return [step for step in self._steps if not step.is_idle]

    @property
    def size(self) -> int:
        return len(self._range)

    @size.setter
    def size(self, value: Any) -> None:
        size = as_count(value, f"{self._label}.size")
        check_size((size, 100), f"{self._label}'s ranges")
        if size != self.size:
            self.range = unbounded(size)

    @property
    def range(self) -> Array:
        return live_array(self, "range", self._range)

    @range.setter
    def range(self, value: Any) -> None:
        ranges = as_matrix(value, f"{self._label}.range")
        if ranges.shape[1] != 2:
            raise SizeError(f"{self._label}.range needs a [min, max] row per element, got {shape_text(ranges.shape)}.")
        if (ranges[:, 0] > ranges[:, 1]).any():
            raise ArgumentError(f"{self._label}.range has a row whose minimum is above its maximum.")
        self.fit(ranges)

    def _take_example(self, value: Any) -> None:
        what = f"{self._label}'s example data"
        self._example = read_only(refuse_infinite(joined(value, what), what).copy())
        if self._example.size:
            self._configure(self._example)

    @property
    def processedSize(self) -> int:
        return len(self._processed_range)

    @property
    def processedRange(self) -> Array:
        return read_only(self._processed_range.view())

    @property
    def processFcns(self) -> Cell:
        return live_row(self, "processFcns", [step.process.name for step in self._steps])

    @processFcns.setter
    def processFcns(self, value: Any) -> None:
        what = f"{self._label}.processFcns"
        processes = [Process.find(function, what) for function in function_list(value, what)]
        self._refit([Step(process, process.parameters(), Struct()) for process in processes])
        self._idle_steps = ()

    @property
    def processParams(self) -> Cell:
        return self._live_structs("processParams", [step.parameters for step in self._steps])

    @processParams.setter
    def processParams(self, value: Any) -> None:
        self._refit([step._replace(parameters=new) for step, new in self._paired("processParams", value)])

    @property
    def processSettings(self) -> Cell:
        return self._live_structs("processSettings", [step.settings for step in self._steps])

    @processSettings.setter
    def processSettings(self, value: Any) -> None:
        steps = tuple(step._replace(settings=new) for step, new in self._paired("processSettings", value))
        for step in steps:
            if not step.is_idle:
                step.process.mapping(step.settings)
        size = int(vars(steps[-1].settings).get("yrows", self.processedSize)) if steps else self.size
        self._steps = steps
        if size != self.processedSize:
            self._processed_range = unbounded(size)
        self._refitted()

    def _paired(self, name: str, value: Any) -> list[tuple[Step, Struct]]:
        what = f"{self._label}.{name}"
        structs = function_list(value, what)
        if len(structs) != len(self._steps):
            raise SizeError(
                f"{what} needs a struct for each of the {len(self._steps)} processFcns, got {len(structs)}."
            )
        return [(step, frozen(struct, what)) for step, struct in zip(self._steps, structs, strict=True)]

    def _live_structs(self, name: str, structs: list[Struct]) -> Cell:
        def store(index: int, changed: Struct) -> None:
            getattr(self, name)[index] = changed

        return live_row(self, name, [LiveSettings(struct, partial(store, k)) for k, struct in enumerate(structs)])

    def restore_processing(self, ranges: Array, processed: Array, example: Array, steps: tuple[Step, ...]) -> None:
        """Take fitted processing as it was saved."""
        self._range, self._processed_range, self._steps = ranges, processed, steps
        self._example = read_only(example.copy())

    def share_processing(self, other: InputOrOutput) -> None:
        """Take over another port's range and fitted processing."""
        self._steps, self._range, self._processed_range = other._steps, other._range, other._processed_range
        self._idle_steps = other._idle_steps
        self._refitted()


class Input(InputOrOutput):
    """``net.inputs[i]``: one input, with the processing that comes before the layers.

    Attributes
    ----------
    size, range : int, size x 2
        The number of elements, and the least and greatest value of each.
    processFcns, processParams, processSettings : Cell
        The processing functions in order, their parameters, and what they took from the data.
    processedSize, processedRange : int, matrix; read-only
        The size and range after processing.
    exampleInput : size x Q
        Setting it fits all of the above to these data.
    feedbackOutput : int, read-only
        In an open loop, the number from 1 of the output that this input stands in for.
    name, userdata : str, anything
        For your own use.
    """

    _title = "net.inputs[i]"
    _on_demand: ClassVar = {"userdata": user_note("input")}
    _feedback_from: int | None = None

    @property
    def feedback_layer(self) -> int | None:
        """The layer whose output this input stands in for while the loop is open."""
        return self._feedback_from

    def restore_feedback(self, layer: int | None) -> None:
        self._feedback_from = layer

    @property
    def exampleInput(self) -> Array:
        return self._example

    @exampleInput.setter
    def exampleInput(self, value: Any) -> None:
        self._take_example(value)

    @property
    def feedbackOutput(self) -> Any:
        """MATLAB's number, from 1, of the output that this input stands in for; otherwise empty."""
        return EMPTY if self._feedback_from is None else self._feedback_from + 1


class Output(InputOrOutput):
    """``net.outputs[i]``. Its processing maps targets to the layer's units, and is reversed on the way out.

    Attributes
    ----------
    size, range : int, size x 2
        The number of elements, and the least and greatest value of each.
    processFcns, processParams, processSettings : Cell
        The processing functions in order, their parameters, and what they took from the data.
    processedSize, processedRange : int, matrix; read-only
        The size and range after processing.
    exampleOutput : size x Q
        Setting it fits all of the above to these targets.
    feedbackMode : str
        "none", "open" (an input stands in for this output) or "closed" (the output itself is fed back).
    feedbackDelay : int
        How many steps this output is ahead of that input, whose number from 1 is ``feedbackInput``.
    name, userdata : str, anything
        For your own use.
    """

    _title = "net.outputs[i]"
    _on_demand: ClassVar = {"userdata": user_note("output")}
    _layer: int
    feedbackMode: str
    feedbackDelay: int

    def _refitted(self) -> None:
        self._network._layers[self._layer].resize(self.processedSize)
        super()._refitted()

    @property
    def exampleOutput(self) -> Array:
        return self._example

    @exampleOutput.setter
    def exampleOutput(self, value: Any) -> None:
        self._take_example(value)

    @property
    def feedbackInput(self) -> Any:
        """MATLAB's number, from 1, of the input that stands in for this output; otherwise empty."""
        index = feedback.input_of(self._network, self._layer)
        return EMPTY if index is None else index + 1

    def restore_feedback(self, mode: str) -> None:
        """Take the mode of connections that are in place already. Assigning it would rewire them."""
        self.__dict__["feedbackMode"] = mode

    def _set_feedbackMode(self, mode: Any) -> None:
        if not isinstance(mode, str) or mode not in ("none", "open", "closed"):
            raise ArgumentError(f"{self._label}.feedbackMode must be 'none', 'open' or 'closed', got {brief(mode)}.")
        feedback.switch(self._network, self._layer, mode)
        self.__dict__["feedbackMode"] = mode

    def _set_feedbackDelay(self, value: Any) -> None:
        self.__dict__["feedbackDelay"] = as_count(value, f"{self._label}.feedbackDelay", -(2**31))
