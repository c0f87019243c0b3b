"""`Algorithm`: all that `train` knows of a training function."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

from nntoolbox.core.declarations import python_name
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import Struct, parameters_class
from nntoolbox.optimizers.hyperparameters import NOT_NEGATIVE, Hyperparameter, described
from nntoolbox.optimizers.objective import Epochs
from nntoolbox.optimizers.searches import SETTINGS, Search

RuleOrder: TypeAlias = Literal["batch", "samples", "steps"]

# The training loop reads these two groups itself. They are in MATLAB's order.
COMMON = {
    "showWindow": Hyperparameter(True, "Whether to show the training window, and a progress bar after a second."),
    "showCommandLine": Hyperparameter(False, "Whether to print progress lines, in place of the bar."),
    "show": Hyperparameter(25, "The epochs between progress lines; NaN for none."),
    "epochs": Hyperparameter(1000, "The most epochs to train for.", NOT_NEGATIVE),
    "time": Hyperparameter(math.inf, "The most seconds to train for.", NOT_NEGATIVE),
}
STOPPING = {
    "goal": Hyperparameter(0, "Stop once the performance on the training set is this or less."),
    "min_grad": Hyperparameter(1e-5, "Stop once the gradient's length is this or less.", NOT_NEGATIVE),
    "max_fail": Hyperparameter(
        6,
        "Stop once the validation error has been worse than its best for this many epochs in a row. Whatever ends "
        "training, the weights with the least validation error are returned. With 0, the validation samples "
        "are trained on too.",
        NOT_NEGATIVE,
    ),
}


class Algorithm(Record):
    """A generator ``epochs(objective, w, **hyperparameters)``, and what it needs.

    It yields the starting point as epoch 0, and takes a step each time it is resumed. It never changes a vector in
    place. The one training loop decides when to stop.
    """

    kind = "training function"
    parameters_home = "net.trainParam"

    def __init__(
        self,
        epochs: Callable[..., Epochs],
        hyperparameters: Mapping[str, Hyperparameter],
        states: tuple[str, ...] = (),
        *,
        needs_squares: bool = False,
        keeps_matrix: bool = False,
        applies_rules_to: RuleOrder | None = None,
    ) -> None:
        every = {**COMMON, **hyperparameters}
        super().__init__(epochs, described(every))
        self.epochs, self.parameters_type = epochs, parameters_class(self.name)
        self.states = states  # the fields that it adds to tr
        self.needs_squares = needs_squares  # the performance must be a sum of squares
        self.keeps_matrix = keeps_matrix  # a square one, of the weights
        self.applies_rules_to = applies_rules_to  # if it uses each weight's own learnFcn
        self.is_supervised = "goal" in every
        searched = SETTINGS if "searchFcn" in every else {}
        self._always_used = {name: each for name, each in every.items() if name not in searched}
        if "gradient" not in states:
            self._always_used.pop("min_grad", None)

    def used_hyperparameters(self, given: Struct) -> Mapping[str, Hyperparameter]:
        """Those that act. Of a line search's, that depends on the search."""
        if "searchFcn" not in self.defaults:
            return self._always_used
        search = Search.find(vars(given).get("searchFcn", self.defaults["searchFcn"]), "net.trainParam.searchFcn")
        return self._always_used | search.settings

    @staticmethod
    def own_arguments(values: Mapping[str, Any]) -> dict[str, Any]:
        """The generator's share of the hyperparameters."""
        return {python_name(name): x for name, x in values.items() if name not in COMMON and name not in STOPPING}
