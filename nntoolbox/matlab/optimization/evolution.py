"""What the genetic algorithms share: their arguments, and a population that breeds."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, Indices, as_counts
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.random import rng
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import to_real
from nntoolbox.matlab.optimization import operators
from nntoolbox.matlab.optimization.monitor import (
    Ending,
    Monitor,
    exceeded,
    first_ending,
    record,
)
from nntoolbox.matlab.optimization.options import setting, settings_for
from nntoolbox.matlab.optimization.problems import (
    CONSTRAINTS,
    Region,
    UserFunction,
    arguments_of,
    flat,
    generator,
    hook,
    is_given,
    rows_of,
    variable_count,
    with_extras,
)
from nntoolbox.matlab.values import describe, is_cell

_OPERATORS = ("CreationFcn", "SelectionFcn", "CrossoverFcn", "MutationFcn")


class Problem:
    """The arguments of `ga` or `gamultiobj`, with the defaults that depend on them filled in."""

    def __init__(self, solver: str, args: Sequence[Any], named: dict[str, Any]) -> None:
        fitness, nvars, *constraints, intcon, options = arguments_of(
            solver, f"fitnessfcn nvars {CONSTRAINTS} intcon options", args
        )
        self.solver, self.size, self.options = (
            solver,
            variable_count(solver, nvars),
            settings_for(solver, options, named),
        )
        self.objective, self.region = (
            UserFunction(solver, fitness, (1, self.size)),
            Region(solver, (1, self.size), constraints),
        )
        self.objective.is_vectorized = self.options.UseVectorized
        self.integers = as_counts(flat(intcon, solver), f"{solver}: intcon", 1) - 1
        self.stream = rng()
        if (self.integers >= self.size).any():
            raise ArgumentError(f"{solver}: intcon must hold numbers of variables, from 1 to {self.size}.")
        if self.options.PopulationType != "doubleVector" and (self.region.has_linear or self.region.nonlcon):
            raise ArgumentError(f"{solver}: constraints need the PopulationType 'doubleVector'.")
        lb, ub = self.region.lb, self.region.ub
        lb[self.integers], ub[self.integers] = np.ceil(lb[self.integers]), np.floor(ub[self.integers])
        self._fill_in()

    def _fill_in(self) -> None:
        options, size = self.options, self.size
        usual = min(max(10 * size, 40), 100) if self.integers.size else 50 if size <= 5 else 200
        sizes = as_counts(setting(options, "PopulationSize", usual), f"{self.solver}: PopulationSize", 1).ravel()
        self.islands, self.count = np.split(np.arange(sizes.sum()), np.cumsum(sizes)[:-1]), int(sizes.sum())
        defaults = dict(zip(_OPERATORS, self._usual_operators(), strict=True))
        defaults |= {"PopulationSize": usual, "MaxGenerations": (100 if self.solver == "ga" else 200) * size}
        if self.solver == "ga":
            defaults["EliteCount"] = min(math.ceil(0.05 * sizes.min()), sizes.min() - 1)
        for name, value in defaults.items():
            options[name] = setting(options, name, value)
        if vars(options).get("EliteCount", 0) >= sizes.min():
            raise ArgumentError("ga: EliteCount must be less than PopulationSize.")
        options.InitialPopulationRange = self._range()
        linear = {name: getattr(self.region, name) for name in ("Aeq", "beq", "lb", "ub")}
        vars(options)["LinearConstr"] = record(Aineq=self.region.A, bineq=self.region.b, **linear)

    def _usual_operators(self) -> tuple[Any, ...]:
        region, is_single = self.region, self.solver == "ga"
        selection: Any = operators.selectionstochunif if is_single else [operators.selectiontournament, 2.0]
        if self.options.PopulationType != "doubleVector":
            return operators.gacreationuniform, selection, operators.crossoverscattered, operators.mutationuniform
        if self.integers.size:
            selection = [operators.selectiontournament, 2.0]
            return operators.gacreationuniform, selection, operators.crossoverlaplace, operators.mutationpower
        crossover = (
            operators.crossoverscattered if is_single and not region.has_linear else operators.crossoverintermediate
        )
        is_free = is_single and region.kind() == "unconstrained"
        mutation = operators.mutationgaussian if is_free else operators.mutationadaptfeasible
        return operators.gacreationuniform, selection, crossover, mutation

    def _range(self) -> Array:
        spans = np.full(self.size, 20.0)
        spans[self.integers] = 2e4
        what = f"{self.solver}: InitialPopulationRange"
        given = to_real(setting(self.options, "InitialPopulationRange", np.array(self.region.start_box(spans))), what)
        if given.shape not in ((2, 1), (2, self.size)):
            raise SizeError(f"{what} must have 2 rows, and 1 or {self.size} columns, got {describe(given)}.")
        if is_given(self.options.InitialPopulationRange) and (given[0] > given[1]).any():
            raise ArgumentError(f"{what} must have the lower limits in its first row.")
        return np.asarray(np.clip(given, self.region.lb, self.region.ub))

    def operate(self, name: str, *args: Any) -> Any:
        """Call an operator. Ours change no argument, and so need no copies."""
        what = f"{self.solver}: {name}"
        function, extras = with_extras(what, self.options[name])
        if getattr(function, "__module__", "") == operators.__name__:
            return function(*args, *extras)
        return hook(what, self.options[name])(*args)

    def individuals(self, name: str, count: int, *args: Any) -> Array:
        """Those that an operator makes, moved into the region."""
        if not count:
            return np.empty((0, self.size))
        if is_cell(made := self.operate(name, *args)):
            raise ArgumentError(f"{self.solver}: a population must be a matrix here, and {name} gave a cell array.")
        if len(points := rows_of(made, self.size, f"{self.solver}: the result of {name}")) < count:
            raise SizeError(f"{self.solver}: {name} must give {count} individuals, got {len(points)}.")
        return self.repaired(points[:count])

    def repaired(self, points: Array) -> Array:
        if self.options.PopulationType != "doubleVector":
            return points
        points = self.region.nearest(points)
        if self.integers.size:  # rounding at random keeps small steps from being lost
            chances = generator().random((len(points), self.integers.size))
            points[:, self.integers] = np.floor(points[:, self.integers] + chances)
        return points

    def first_population(self) -> Array:
        given = rows_of(self.options.InitialPopulationMatrix, self.size, f"{self.solver}: InitialPopulationMatrix")
        if len(given) > self.count:
            raise SizeError(f"{self.solver}: the initial population has {len(given)} rows, over PopulationSize.")
        made = self.individuals(
            "CreationFcn", self.count - len(given), float(self.size), self.objective.outputs, self.options
        )
        return np.vstack([self.repaired(given), made])

    def excesses(self, points: Array) -> Array:
        """By how much each individual breaks the constraints, or 0 within their tolerance."""
        excess = (
            np.array([self.region.excess(x) for x in points])
            if self.region.nonlcon
            else self.region.linear_excess(points)
        )
        return np.where(excess > self.options.ConstraintTolerance, excess, 0)

    def output(self, generations: int, excess: float) -> Struct:
        kind = "integerconstraints" if self.integers.size else self.region.kind()
        counts = {"generations": generations, "funccount": self.objective.count}
        return record(problemtype=kind, rngstate=self.stream, **counts, message="", maxconstraint=excess)


class Evolution:
    """A population, from its first generation to its last."""

    def __init__(self, problem: Problem, monitor: Monitor, population: Array) -> None:
        self.problem, self.options, self.monitor, self.population = problem, problem.options, monitor, population
        self.generation = self.improved = 0
        self.improved_at, self.step = 0.0, 1.0
        self.history: list[float] = []
        self.scores, self.excess = np.empty(0), np.zeros(len(population))
        self.expectation, self.parents = np.ones(len(population)), np.arange(len(population))

    def first_scores(self, evaluate: Callable[[Array], Array]) -> Array:
        known = to_real(self.options.InitialScoresMatrix, "InitialScoresMatrix")
        if not known.size:
            return evaluate(self.population)
        known = known.ravel() if self.problem.solver == "ga" else known
        if len(known) > len(np.atleast_2d(self.options.InitialPopulationMatrix)):
            raise SizeError(f"{self.problem.solver}: there are more initial scores than initial individuals.")
        return (
            np.concatenate([known, evaluate(self.population[len(known) :])])
            if len(known) < len(self.population)
            else known.copy()
        )

    def children(self, members: Indices, count: int, expect: Callable[[Indices, float], Any]) -> Array:
        problem, options = self.problem, self.options
        crossed = math.floor(options.CrossoverFraction * count + 0.5)
        needed = float(count + crossed)
        self.expectation[members] = flat(expectation := expect(members, needed), "The expectation")
        parents = generator().permutation(
            flat(problem.operate("SelectionFcn", expectation, needed, options), "The parents")
        )
        self.parents = members[parents.astype(int) - 1]
        usual = options, float(problem.size), problem.objective.outputs
        present = self.scores[members].reshape(len(members), -1), self.population[members]
        kids = problem.individuals("CrossoverFcn", crossed, parents[: 2 * crossed], *usual, *present)
        mutants = problem.individuals(
            "MutationFcn", count - crossed, parents[2 * crossed :], *usual, self.state(), *present
        )
        return np.vstack([kids, mutants])

    def migrate(self, merit: Array) -> None:
        """The best of each subpopulation take the places of the worst in the next."""
        islands, options = self.problem.islands, self.options
        if len(islands) < 2 or self.generation % options.MigrationInterval:
            return
        ranked, source = [members[np.argsort(merit[members])] for members in islands], np.arange(len(merit))
        count = int(options.MigrationFraction * min(map(len, islands)))
        for k, members in enumerate(ranked):
            neighbours = [ranked[k - 1], ranked[(k + 1) % len(ranked)]][: 1 + (options.MigrationDirection == "both")]
            arrivals = np.concatenate([others[:count] for others in neighbours])[: len(members) - 1]
            source[members[len(members) - len(arrivals) :]] = arrivals
        self.population, self.scores, self.excess = self.population[source], self.scores[source], self.excess[source]

    def note(self, has_improved: bool) -> None:
        if has_improved:
            self.improved, self.improved_at = self.generation, self.monitor.seconds
        self.step = min(1.0, self.step * 4) if has_improved else max(1e-8, self.step / 4)

    def state(self) -> Struct:
        return record(
            Generation=self.generation,
            StopFlag="",
            LastImprovement=self.improved,
            LastImprovementTime=self.improved_at,
            FunEval=self.problem.objective.count,
            StepSize=self.step,
            Population=self.population,
            Score=self.scores.reshape(len(self.scores), -1),
            Expectation=self.expectation[:, np.newaxis],
            Selection=self.parents[:, np.newaxis] + 1.0,
        )

    def limits(self) -> list[tuple[float, float]]:
        """What is used and what is allowed of generations, time, stall generations and stall time."""
        options, now = self.options, self.monitor.seconds
        used = self.generation, now, self.generation - self.improved, now - self.improved_at
        return list(
            zip(
                used,
                (options.MaxGenerations, options.MaxTime, options.MaxStallGenerations, options.MaxStallTime),
                strict=True,
            )
        )

    def limit_reached(self) -> Ending | None:
        generations, time, _, stall = (used >= allowed for used, allowed in self.limits())
        last = Ending(0, "maximum number of generations exceeded")
        return first_ending((generations, last), (time, exceeded("MaxTime", -5)), (stall, exceeded("MaxStallTime", -4)))

    def is_stopped(self, flag: str, **fields: Any) -> bool:
        """Show the state to the user's functions, which may change the population and its scores."""
        if not self.monitor.is_watched:
            return False
        state, best = Struct(self.state(), **vars(record(**fields))), self.best()
        used = [100 * used / max(allowed, 1e-9) for used, allowed in self.limits()]
        stops = self.monitor.stops(
            flag, self.generation, state, x=self.population[best], used=used, constrviolation=self.excess[best]
        )
        self.population = rows_of(state.Population, self.problem.size, "state.Population")
        self.scores = to_real(state.Score, "state.Score").astype(float).reshape(self.scores.shape)
        return stops

    def best(self) -> int:
        return int(np.lexsort((self.scores.reshape(len(self.scores), -1)[:, 0], self.excess))[0])
