"""Nonlinear constraints for the searches that use no derivatives: a sequence of augmented Lagrangian subproblems."""

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.optimization.monitor import Ending
from nntoolbox.matlab.optimization.problems import Region, UserFunction

SETTLED = Ending(1, "the value has settled and the constraints are within options.ConstraintTolerance")


class Lagrangian:
    """Powell, Hestenes and Rockafellar's function, with its estimates of the multipliers."""

    def __init__(self, objective: UserFunction, region: Region, options: Struct, x: Array) -> None:
        self.objective, self.region, self.options = objective, region, options
        self.penalty = max(options.InitialPenalty, 1.0)
        self.inequal, self.equal = (np.zeros_like(part) for part in region.nonlinear(x))
        self.value = self.excess = np.inf
        self.stalls = 0

    def values(self, points: Array) -> Array:
        return self.objective.values(points) + [self._charge(x) for x in points]

    def _charge(self, x: Array) -> float:
        c, ceq = self.region.nonlinear(x)
        shifted = np.concatenate([np.maximum(c + self.inequal / self.penalty, 0), ceq + self.equal / self.penalty])
        return float(self.penalty / 2 * shifted @ shifted)

    def advance(self, x: Array) -> Ending | None:
        """Take a subproblem's solution, and set up the next unless the search is over."""
        value, excess, tolerance = self.objective.value(x), self.region.excess(x), self.options.ConstraintTolerance
        change = abs(value - self.value) / max(1, abs(value))
        self.stalls = self.stalls + 1 if abs(excess - self.excess) <= 1e-3 * excess else 0
        if np.isfinite(excess):
            c, ceq = self.region.nonlinear(x)
            self.inequal, self.equal = np.maximum(self.inequal + self.penalty * c, 0), self.equal + self.penalty * ceq
        if excess > max(self.excess / 2, tolerance):
            self.penalty = min(self.penalty * self.options.PenaltyFactor, 1e12)
        self.value, self.excess = value, excess
        if excess <= tolerance:
            return SETTLED if change <= max(self.options.FunctionTolerance, tolerance) else None
        return Ending(-2, "no feasible point found") if self.stalls >= 5 else None
