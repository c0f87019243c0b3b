"""`Trainer`: an algorithm that can also be called as `train` is, and the decorators that make and export one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, overload

from nntoolbox.core.cell import same_value
from nntoolbox.core.declarations import TOOLBOX, Declarer, Literals, matlab_name
from nntoolbox.core.docstrings import combined, sections_of
from nntoolbox.core.errors import ArgumentTypeError, UnknownNameError
from nntoolbox.core.kinds import ANY, NETWORK, STRUCT, Kind
from nntoolbox.core.registry import or_older_form
from nntoolbox.core.struct import Struct
from nntoolbox.model.network import Network, as_network
from nntoolbox.optimizers.hyperparameters import Hyperparameter
from nntoolbox.optimizers.objective import Epochs
from nntoolbox.training.algorithm import STOPPING, Algorithm
from nntoolbox.training.record import TrainingRecord
from nntoolbox.training.train import train

if TYPE_CHECKING:
    from nntoolbox.training.train import Trained

_FORMS = """\
- ``net.trainFcn = "{name}"`` selects it for `train`, and resets ``net.trainParam`` to the defaults below.
- ``net, tr = {name}(net, P, T)`` selects it and trains, keeping the parameters that you had changed.
- ``{name}("pdefaults")`` gives the defaults as a struct. Those of older releases differ a little."""


class Trainer(Algorithm):
    """A public training function, such as `trainlm`."""

    usage = combined(_FORMS, "", {part: sections_of(train.__doc__).get(part, "") for part in ("Parameters", "Returns")})

    @overload
    def __call__(self, net: str) -> Struct: ...
    @overload
    def __call__(
        self, net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None,
        TV: Any = None, *options: Any, VV: Any = None, nargout: Literal[1] = 1,
    ) -> Trained: ...  # fmt: skip
    @overload
    def __call__(
        self, net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None,
        TV: Any = None, *options: Any, VV: Any = None, nargout: Literal[2],
    ) -> tuple[Network, TrainingRecord]: ...  # fmt: skip
    @overload
    def __call__(
        self, net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None,
        TV: Any = None, *options: Any, VV: Any = None, nargout: int,
    ) -> tuple[Network, TrainingRecord, *tuple[Any, ...]]: ...  # fmt: skip
    @or_older_form
    def __call__(
        self, net: Network | str, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None,
        TV: Any = None, *options: Any, VV: Any = None, nargout: int = 1,
    ) -> Any:  # fmt: skip
        if not isinstance(net, str):
            selected = self._selected_in(as_network(net, self.name))
            return train(selected, P, T, Pi, Ai, EW, TV, *options, VV=VV, nargout=nargout)
        if net not in ("defaults", "pdefaults", "defaultParam"):
            raise UnknownNameError(f"{self.name}: expected a network or 'pdefaults', got {net[:30]!r}.")
        if P is not None or nargout != 1:
            raise ArgumentTypeError(f"{self.name}({net!r}) takes no other argument, and has one output.")
        return self.parameters()

    def _selected_in(self, net: Network) -> Network:
        """The network with this trainFcn, and with the parameters that were changed from their defaults."""
        if net.trainFcn == self.name:
            return net
        defaults = Struct()
        if net.trainFcn:
            defaults = Algorithm.find(net.trainFcn, "net.trainFcn").parameters(net.toolbox_release)
        net = net.copy()
        changed = {name: x for name, x in vars(net.trainParam).items() if not same_value(x, vars(defaults).get(name))}
        net.trainFcn = self.name
        vars(net.trainParam).update(changed)
        return net


def trainer(
    states: str = "gradient", needs_squares: bool = False, keeps_matrix: bool = False, **own: Hyperparameter
) -> Callable[[Callable[..., Epochs]], Trainer]:
    """Register a generator ``f(objective, w, ...)``, whose further arguments are fields of ``net.trainParam``."""
    every = STOPPING | {matlab_name(name): each for name, each in own.items()}
    return lambda epochs: Trainer(
        epochs, every, tuple(states.split()), needs_squares=needs_squares, keeps_matrix=keeps_matrix
    )


def _first_output(given: list[Kind]) -> Kind:
    return NETWORK if given[:1] == [NETWORK] else ANY


def _second_output(given: list[Kind]) -> Kind:
    """Version 2's trainlm gives biases."""
    return STRUCT if given[:1] == [NETWORK] else ANY


training_function = Declarer(
    TOOLBOX,
    "net tr Y E Pf Af",
    _first_output,
    _second_output,
    unpacks=2,
    is_random=True,
    literals=Literals.NESTED,
    any_text=True,
)
