"""Simulated annealing."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.random import rng, uniform
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import quiet, to_real
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization.monitor import STOPPED, Ending, Monitor, exceeded, first_ending, polished, record
from nntoolbox.matlab.optimization.options import setting, settings_for
from nntoolbox.matlab.optimization.problems import (
    Region,
    UserFunction,
    arguments_of,
    field,
    flat,
    generator,
    hook,
    per_variable,
    start_of,
    with_extras,
)
from nntoolbox.matlab.values import normalized
from nntoolbox.plain.searches import solver_form

_STALLED = Ending(1, "change in best function value less than options.FunctionTolerance")


def _moved(function: str, state: Any, power: float) -> Any:
    x = to_real(field(state, "x", function), function)
    direction = generator().standard_normal(x.size)
    step = np.ravel(state.temperature) ** power * direction / math.sqrt(direction @ direction)
    return normalized(x + step.reshape(x.shape, order="F"))


@base_function("x", is_random=True)
def annealingfast(optimValues: Any, problem: Any) -> Any:
    """A step in a random direction, as long as the temperature."""
    return _moved("annealingfast", optimValues, 1)


@base_function("x", is_random=True)
def annealingboltz(optimValues: Any, problem: Any) -> Any:
    """A step in a random direction, as long as the root of the temperature."""
    return _moved("annealingboltz", optimValues, 0.5)


def _cooled(function: str, state: Any, options: Any, schedule: Callable[[Array], Array]) -> Any:
    k = np.reshape(field(state, "k", function), (-1, 1))
    return normalized(np.reshape(field(options, "InitialTemperature", function), (-1, 1)) * schedule(k))


@base_function("temperature")
def temperatureexp(optimValues: Any, options: Any) -> Any:
    """The initial temperature times 0.95^k."""
    return _cooled("temperatureexp", optimValues, options, lambda k: 0.95**k)


@base_function("temperature")
def temperaturefast(optimValues: Any, options: Any) -> Any:
    """The initial temperature over k."""
    return _cooled("temperaturefast", optimValues, options, lambda k: 1 / k)


@base_function("temperature")
def temperatureboltz(optimValues: Any, options: Any) -> Any:
    """The initial temperature over log(k), but no more than it."""
    return _cooled("temperatureboltz", optimValues, options, lambda k: 1 / np.maximum(np.log(k), 1))


@base_function("accepts", is_random=True)
def acceptancesa(optimValues: Any, newx: Any, newfval: Any) -> bool:
    """Accept a better point, and a worse one with probability 1 / (1 + exp(loss / temperature))."""
    loss = -field(optimValues, "fval", "acceptancesa") + newfval
    heat = max(float(np.max(optimValues.temperature)), 1e-300)
    return bool(loss < 0 or uniform(1)[0] < 1 / (1 + math.exp(min(loss / heat, 700))))


def _hook(options: Struct, name: str) -> Callable[..., Any]:
    """Ours change no argument, and so need no copies."""
    function, extras = with_extras(f"simulannealbnd: {name}", options[name])
    is_ours = getattr(function, "__module__", "") == __name__ and not extras
    return function if is_ours else hook(name, options[name])


class _Annealing:
    def __init__(self, objective: UserFunction, region: Region, options: Struct, monitor: Monitor, x: Any) -> None:
        self.objective, self.region, self.options, self.monitor = objective, region, options, monitor
        self.is_custom = options.DataType == "custom"
        self.heat = per_variable(options.InitialTemperature, region.size, "simulannealbnd: InitialTemperature")
        if self.heat.min() <= 0:
            raise ArgumentError("simulannealbnd: InitialTemperature must be positive.")
        self.propose, self.accepts, self.cool = (
            _hook(options, f"{name}Fcn") for name in ("Annealing", "Acceptance", "Temperature")
        )
        self.problem = record(
            objective=objective.outputs,
            x0=objective.shaped(x),
            nvar=region.size,
            lb=region.lb[:, np.newaxis],
            ub=region.ub[:, np.newaxis],
        )
        self.x = self.best = x
        value, point = objective.value(x), objective.shaped(x)
        self.state = record(
            x=point,
            fval=value,
            bestx=point,
            bestfval=value,
            temperature=self.heat[:, np.newaxis],
            iteration=0,
            funccount=1,
            k=np.ones((region.size, 1)),
        )
        self.history, self.accepted = [value], 0

    def _next_point(self) -> Any:
        proposed = self.propose(self.state, self.problem)
        if self.is_custom:
            return proposed
        x = np.ravel(proposed, order="F")
        if self.region.has_bounds and ((inside := self.region.nearest(x)) != x).any():
            return self.x + uniform(1)[0] * (inside - self.x)
        return x

    def step(self) -> None:
        state, x = self.state, self._next_point()
        value, point = self.objective.value(x), self.objective.shaped(x)
        if self.accepts(state, point, value):
            self.x, state.x, state.fval, self.accepted = x, point, value, self.accepted + 1
        if value < state.bestfval:
            self.best, state.bestx, state.bestfval = x, point, value
        state.iteration, state.k = state.iteration + 1, state.k + 1
        if self.accepted >= self.options.ReannealInterval:
            self._reanneal()
        if not isinstance(interval := self.options.HybridInterval, str) and not state.iteration % interval:
            self.polish()
        state.temperature, state.funccount = self.cool(state, self.options), float(self.objective.count)
        self.history.append(state.bestfval)

    def polish(self) -> None:
        found = polished(
            "simulannealbnd", self.options.HybridFcn, self.objective, self.region, self.best, self.state.bestfval
        )
        self.best, self.state.bestfval, self.state.bestx = *found, self.objective.shaped(found[0])

    def _reanneal(self) -> None:
        """Ingber's rule: k = log(T0 / T * max(s) / s), where s is how much each variable matters."""
        self.accepted, slopes = 0, np.ones(self.region.size)
        if not self.is_custom:
            low, high = self.region.start_box(1.0)
            steps = np.where(self.x + 1e-3 * (high - low) > self.region.ub, -1e-3, 1e-3) * (high - low)
            slopes = abs(self.objective.values(self.x + np.diag(steps)) - self.state.fval)
        k = np.log(self.heat / flat(self.state.temperature, "The temperature") * slopes.max() / slopes)
        self.state.k = normalized(np.where(np.isfinite(k), np.maximum(abs(k), 1), 1)[:, np.newaxis])

    def ending(self, flag: str) -> Ending | None:
        state, options, size, monitor = self.state, self.options, self.region.size, self.monitor
        step, count, best = int(state.iteration), self.objective.count, state.bestfval
        if flag != "done" and monitor.display == "iter":
            monitor.show(
                step,
                "Iteration,f-count,Best f(x),Current f(x),Temperature",
                count,
                best,
                state.fval,
                float(np.mean(state.temperature)),
            )
        most, window = (
            setting(options, "MaxIterations", math.inf),
            max(setting(options, "MaxStallIterations", 500 * size), 1),
        )
        if monitor.is_watched and monitor.stops(
            flag, step, state, used=[100 * step / max(most, 1), 100 * monitor.seconds / max(options.MaxTime, 1e-9)]
        ):
            return STOPPED
        if step >= window and not (self.history[-int(window) - 1] - best) / window >= options.FunctionTolerance:
            return _STALLED
        return first_ending(
            (best <= options.ObjectiveLimit, exceeded("ObjectiveLimit", 5)),
            (step >= most, exceeded("MaxIterations")),
            (count >= setting(options, "MaxFunctionEvaluations", 3000 * size), exceeded("MaxFunctionEvaluations")),
            (monitor.seconds > options.MaxTime, exceeded("MaxTime", -5)),
        )


@base_function("x fval exitflag output", roles=SOLVES, is_random=True, plain=solver_form("simulannealbnd", 5))
@quiet
def simulannealbnd(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A minimum by simulated annealing: ``simulannealbnd(fun, x0, lb, ub, options)``, or a problem struct."""
    solver = "simulannealbnd"
    function, x0, lb, ub, given = arguments_of(solver, "objective x0 lb ub options", args)
    options, stream = settings_for(solver, given, named), rng()
    shape = () if options.DataType == "custom" else start_of(solver, x0).shape
    objective, region = UserFunction(solver, function, shape), Region(solver, shape, [None] * 4 + [lb, ub, None])
    monitor = Monitor(solver, options)
    polished(solver, options.HybridFcn, objective, region, np.empty(0), math.inf)
    if region.is_void():
        return monitor.no_point(nargout)
    search = _Annealing(objective, region, options, monitor, region.nearest(flat(x0, solver)) if shape else x0)
    ending = search.ending("init")
    while not ending:
        search.step()
        ending = search.ending("iter")
    search.ending("done")
    if ending is not STOPPED and options.HybridInterval != "never":
        search.polish()
    state = search.state
    output = record(
        iterations=state.iteration,
        funccount=objective.count,
        message="",
        rngstate=stream,
        problemtype=region.kind(),
        temperature=state.temperature,
        totaltime=monitor.seconds,
    )
    return monitor.results(nargout, ending, state.bestx, state.bestfval, output)
