"""What every optimiser does besides searching: it displays, plots, calls the output functions, and ends."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError, PropertyError
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.solving import bound
from nntoolbox.matlab.graphics.windows import drawnow, figure, subplot
from nntoolbox.matlab.optimization import charts
from nntoolbox.matlab.optimization.options import settings_for
from nntoolbox.matlab.optimization.problems import flat, is_given, with_extras
from nntoolbox.matlab.values import empty, first_outputs, is_cell, normalized, to_array, type_of


class Ending(NamedTuple):
    flag: int  # MATLAB's exit flag
    reason: str

    @property
    def message(self) -> str:
        return f"Optimization terminated: {self.reason}."


STOPPED = Ending(-1, "stop requested by an output or plot function")
NO_POINT = Ending(-2, "no feasible point found")


def exceeded(option: str, flag: int = 0) -> Ending:
    return Ending(flag, f"options.{option} was reached")


def first_ending(*tests: tuple[Any, Ending]) -> Ending | None:
    return next((ending for holds, ending in tests if holds), None)


def record(**fields: Any) -> Struct:
    return Struct({name: float(value) if type(value) is int else normalized(value) for name, value in fields.items()})


def _functions(what: str, given: Any) -> list[tuple[Callable[..., Any], list[Any]]]:
    many = isinstance(given, list) or is_cell(given)
    return [with_extras(what, each) for each in (given if many else [given]) if is_given(each)]


def _is_true(value: Any) -> bool:
    return value is not None and bool(to_array(value).any())


class Monitor:
    """One run's display and the user's functions that watch it. Without `options` it is silent."""

    def __init__(self, solver: str, options: Struct | None = None) -> None:
        self.solver, self.options = solver, options or Struct()
        given = vars(self.options)
        self.display = given.get("Display", "off").partition("-")[0]
        self.outputs = [bound(solver, *each) for each in _functions(f"{solver}: OutputFcn", given.get("OutputFcn"))]
        self.plots = _functions(f"{solver}: PlotFcn", given.get("PlotFcn"))
        self.is_watched = bool(self.outputs or self.plots)
        self.started = self.next_drawing = time.monotonic()
        self.lines = 0
        if given.get("Diagnostics"):
            say("\n".join([f"{solver} runs with these options:", *type_of(self.options).lines(self.options)[1:]]))
        self.window: Any = None
        self.steps: list[float] = []
        self.samples: list[list[Array]] = [[] for _ in self.plots]

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def show(self, step: int, headings: str, *values: float | str) -> None:
        """A line of the table, whose `headings` are parted by commas."""
        if self.display not in ("iter", "diagnose") or step % vars(self.options).get("DisplayInterval", 1):
            return
        if not self.lines % 30:
            say("\n" + "".join(f"{heading:>16}" for heading in headings.split(","))[6:])
        self.lines += 1
        say(f"{step:10d}" + "".join(f"{v:16.6g}" if isinstance(v, float) else f"{v:>16}" for v in values))

    def stops(self, flag: str, step: int, state: Struct, **more: Any) -> bool:
        """Call the output and plot functions. The charts may read `more` besides the state."""
        answers = [self._output(function, flag, state, more) for function in self.outputs]
        if self.plots and (flag != "iter" or not step % vars(self.options).get("PlotInterval", 1)):
            answers += self._plot(flag, step, state, more)
        return any(answers)

    def _output(self, function: Callable[..., Any], flag: str, state: Struct, more: dict[str, Any]) -> bool:
        if self.solver in ("ga", "gamultiobj", "simulannealbnd", "patternsearch"):
            given = (state, self.options) if self.solver == "patternsearch" else (self.options, state)
            answer, options, is_changed = function(*given, flag, nargout=3)
            if _is_true(is_changed):
                changed = Struct(
                    {name: options[name] for name in options if name not in ("SolverName", "LinearConstr")}
                )
                vars(self.options).update(vars(settings_for(self.solver, changed)))
            return self._asks_to_stop(answer, state)
        return _is_true(function(state, flag) if self.solver == "particleswarm" else function(more["x"], state, flag))

    def _asks_to_stop(self, answer: Any, state: Struct) -> bool:
        if not isinstance(answer, Struct):
            return _is_true(answer)
        vars(state).update(vars(answer))
        return is_given(state.StopFlag)

    def _plot(self, flag: str, step: int, state: Struct, more: dict[str, Any]) -> list[bool]:
        """Drawing costs far more than a step, so the charts note every step and are drawn now and then."""
        began, answers = time.monotonic(), []
        is_due = flag == "done" or began > self.next_drawing + 2
        self.steps.append(step)
        for k, (function, extras) in enumerate(self.plots):
            if vars(charts).get(name := getattr(function, "__name__", "")) is not function:
                self._select(k)
                own = bound(self.solver, function, extras)
                answers.append(self._asks_to_stop(own(*self._plot_arguments(state, more), flag), state))
                continue
            try:
                self.samples[k].append(np.array(charts.CHARTS[name].read(Struct(state, **more)), float))
            except PropertyError:
                raise ArgumentError(f"{self.solver} cannot plot {name}, which is for another solver.") from None
            if is_due:
                self._select(k)
                charts.draw(charts.CHARTS[name], self.steps, self.samples[k])
        if is_due:
            drawnow()
            self.next_drawing = began + 10 * (time.monotonic() - began)
        return answers

    def _plot_arguments(self, state: Struct, more: dict[str, Any]) -> tuple[Any, ...]:
        if self.solver in ("ga", "gamultiobj", "simulannealbnd"):
            return self.options, state
        return (state,) if self.solver in ("particleswarm", "patternsearch") else (more["x"], state)

    def _select(self, k: int) -> None:
        self.window = figure("Name", self.solver) if self.window is None else figure(self.window)
        rows = math.ceil(math.sqrt(len(self.plots)))
        subplot(rows, math.ceil(len(self.plots) / rows), k + 1)

    def results(self, nargout: int, ending: Ending, x: Any, fval: Any, output: Struct, *rest: Any) -> Any:
        """The usual outputs: x, fval, exitflag, output, and the solver's own."""
        self.close(ending, output)
        return first_outputs(self.solver, nargout, x, fval, float(ending.flag), output, *rest)

    def close(self, ending: Ending, output: Struct) -> None:
        output.message = ending.message
        if self.display not in ("off", "none") and (self.display != "notify" or ending.flag <= 0):
            say(ending.message)

    def no_point(self, nargout: int) -> Any:
        return self.results(nargout, NO_POINT, empty(), empty(), Struct(), *[empty()] * 3)


def polished(solver: str, given: Any, objective: Any, region: Any, x: Array, value: float) -> tuple[Array, float]:
    """The better of a point and what ``HybridFcn`` finds from it."""
    if not is_given(given):
        return x, value
    function, rest = with_extras(f"{solver}: HybridFcn", given)
    allowed = ["fmincon", "patternsearch"] + ["fminsearch", "fminunc"] * (region.kind() == "unconstrained")
    if (name := getattr(function, "__name__", "")) not in allowed:
        raise ArgumentError(f"{solver}: for this problem HybridFcn must be one of {', '.join(allowed)}.")
    if not math.isfinite(value):  # also how a solver checks the option before it begins
        return x, value
    constraints: Sequence[Any] = region.as_arguments() if name in allowed[:2] else []
    options = rest[0] if rest else Struct(Display="off")

    def counted(point: Any, *, nargout: int = 1) -> Any:
        return objective(flat(point, name), nargout)

    point, found = function(counted, objective.shaped(x), *constraints, options, nargout=2)
    if not is_given(point):
        return x, value
    before, after = (max(region.excess(each), 1e-6) for each in (x, flat(point, name)))
    return (flat(point, name), found) if (after, found) < (before, value) else (x, value)
