"""`adapt`: learning as the data arrive."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, outputs
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.docstrings import combined, sections_of
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import NETWORK, Kind
from nntoolbox.core.registry import Record
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.engine.batches import Series
from nntoolbox.engine.buffers import buffers_for
from nntoolbox.engine.loss import Loss
from nntoolbox.engine.notices import warn_once
from nntoolbox.engine.simulation import perform, with_final_states
from nntoolbox.model.network import Network, as_network
from nntoolbox.optimizers.hyperparameters import Hyperparameter, Limits, described
from nntoolbox.training import lms
from nntoolbox.training.data_set import read_data_set
from nntoolbox.training.data_warnings import warn_of_data
from nntoolbox.training.masking import MaskedData
from nntoolbox.training.parameters import read_parameters
from nntoolbox.training.record import TrainingRecord
from nntoolbox.training.rule_updates import stepper
from nntoolbox.training.weight_groups import weight_groups

_PASSES = Hyperparameter(
    1, "How many times the data are gone through.", Limits(lambda x: 1 <= x < math.inf, "at least 1")
)

if TYPE_CHECKING:

    class Adapted(tuple[Network, Any, Any], Network):
        """Tells editors that the result of `adapt` is a network that also unpacks."""

        def __iter__(self) -> Iterator[Any]: ...


class Adapter(Record):
    """A function that ``net.adaptFcn`` can name."""

    kind = "adapt function"
    parameters_home = "net.adaptParam"

    def __init__(self, learn: Callable[[Network, Series, Loss | None, int], None]) -> None:
        super().__init__(learn, described({"passes": _PASSES}))
        self.learn = learn

    @property
    def usage(self) -> str:  # type: ignore[override]
        forms = '``net.adaptFcn = "{name}"`` selects it for `adapt`. It can also be called as `adapt` is.'
        return combined(
            forms, "", {part: sections_of(adapt.__doc__).get(part, "") for part in ("Parameters", "Returns")}
        )

    @overload
    def __call__(
        self, net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, *,
        nargout: Literal[1] = 1,
    ) -> Adapted: ...  # fmt: skip
    @overload
    def __call__(
        self, net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, *,
        nargout: int,
    ) -> tuple[Network, *tuple[Any, ...]]: ...  # fmt: skip
    def __call__(
        self, net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, *,
        nargout: int = 1,
    ) -> Any:  # fmt: skip
        if not as_network(net, self.name).adaptFcn:
            net = net.copy()
            net.adaptFcn = self.name
        return adapt(net, P, T, Pi, Ai, EW, nargout=nargout)


@toolbox_function("net Y E Pf Af tr", NETWORK, unpacks=3, is_random=True)
@Adapter
def adaptwb(net: Network, series: Series, loss: Loss | None, passes: int) -> None:
    """Adapt by learning rules: each weight and bias changes by its own ``learnFcn`` after every time step.

    Examples
    --------
    >>> adaptwb(newlin([[0, 1]], 1, [0], 0.5), Cell([1]), Cell([4])).b[0]
    array([[2.]])
    """
    groups = weight_groups(net, series.buffers.plan.layers, loss is not None, "adapt")
    if loss and lms.suits(series, groups, loss):
        for _ in range(passes):
            lms.adapt_in_blocks(series, groups, loss)
        return
    present = stepper(net, groups, series, loss, series.records)
    for _ in range(passes):
        present(range(series.steps))


@Adapter
def trains(net: Network, series: Series, loss: Loss | None, passes: int) -> None:
    """The name that `adaptwb` had before version 7."""
    adaptwb.learn(net, series, loss, passes)


def _like_the_inputs(given: list[Kind]) -> Kind:
    return infer.simulated(given[1:2])


@overload
def adapt(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, *,
    nargout: Literal[1] = 1,
) -> Adapted: ...  # fmt: skip
@overload
def adapt(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, *, nargout: int
) -> tuple[Network, *tuple[Any, ...]]: ...
@toolbox_function(
    "net Y E Pf Af tr", NETWORK, _like_the_inputs, _like_the_inputs, unpacks=3, is_method=True, is_random=True
)
@np.errstate(all="ignore")
@one_blas_thread
def adapt(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, *, nargout: int = 1
) -> Any:
    """Let a network learn as it runs: after each step of a sequence, or once for a matrix.

    Write ``net, Y, E = adapt(net, P, T)``. Each weight and bias changes by its own ``learnFcn`` and ``learnParam``,
    and ``net.adaptParam.passes`` says how many times the data are gone through.

    Parameters
    ----------
    net : Network
        It is left as it is. One that is not configured yet takes its sizes from the data.
    P : R x Q matrix, or Cell; optional for a network with no inputs
        The inputs, as for `sim`. To learn after each sample of a matrix, pass ``con2seq(P)`` and ``con2seq(T)``.
    T : S x Q matrix, or Cell; optional for rules that need no targets
        The targets, in the form of `P`. NaN targets are left out.
    Pi, Ai : Cell, default zeros
        What the input delays and the layer delays hold at the start of each pass, as for `sim`.
    EW : optional
        A weight for each error, as for `train`.

    Returns
    -------
    net : Network
        A new network. It also unpacks as ``net, Y, E``, and `nargout` gives the first of all six outputs.
    Y, E : S x Q matrices, or Cells if `P` is one
        The last pass's outputs and errors, each from before its step's change.
    Pf, Af : in the form of `P`
        What the delays hold at the end, for a later call to go on from.
    tr : TrainingRecord
        The `timesteps`, and `perf`, the performance of `Y`.

    Examples
    --------
    >>> net, Y, E = adapt(newlin([[0, 2]], 1, [0], 0.1), Cell([1, 2]), Cell([4, 5]))
    >>> Y, E
    ({[0]  [1.2]}, {[4]  [3.8]})
    """
    net = as_network(net, "adapt").copy()
    if not net.adaptFcn:
        raise ArgumentError("adapt: net.adaptFcn is empty. Set it to 'adaptwb', and give the weights a learnFcn.")
    adapter = Adapter.find(net.adaptFcn, "net.adaptFcn")
    passes = int(read_parameters(net, "adaptParam", adapter, {"passes": _PASSES}, "adapt")["passes"])
    data_set = read_data_set(net, P, T, Pi, Ai, EW, "adapt")
    warn_of_data(net, data_set, "adapt")
    with buffers_for(net) as buffers:
        plan, inputs = buffers.plan, data_set.inputs
        kept = tuple(range(len(plan.layers))) if nargout > 4 else plan.outputs
        masked = MaskedData(net, buffers, data_set, in_order=True, kept=kept)
        if data_set.targets is None:
            masked.inputs()
            adapter.learn(net, masked.series, None, passes)
        else:
            adapter.learn(net, masked.series, masked.loss(even_if_empty=True), passes)
        if not math.isfinite(buffers.weights.sum()):
            warn_once(net, "diverged", "adapt: the weights are no longer finite; try a smaller learnParam.lr.")
        buffers.store(net)
    actual: Array = masked.series.outputs()
    if masked.unknown_columns is not None:
        actual[:, masked.unknown_columns] = np.nan
    errors = np.zeros(actual.shape) if data_set.targets is None else data_set.targets - actual
    net.further_outputs = tuple(
        inputs.formatted(inputs.split(matrix, plan.output_sizes)) for matrix in (actual, errors)
    )
    if nargout <= 3:
        return outputs("adapt", nargout, net, *net.further_outputs)
    final = with_final_states(inputs, masked.series)
    perf = np.nan if data_set.targets is None else perform(net, data_set.targets, actual, data_set.error_weights)
    record = TrainingRecord(timesteps=np.arange(1.0, inputs.steps + 1), perf=np.array([perf]))
    histories = inputs.formatted(final.input_history), inputs.formatted(final.layer_history)
    return outputs("adapt", nargout, net, *net.further_outputs, *histories, record)
