"""`adapt`: learning as the data arrive."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, outputs
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import NETWORK
from nntoolbox.core.registry import Record
from nntoolbox.engine.batches import Series
from nntoolbox.engine.buffers import buffers_for
from nntoolbox.engine.loss import Loss
from nntoolbox.engine.plan import planned_copy
from nntoolbox.engine.simulation import perform, with_final_states
from nntoolbox.model.network import Network, as_network
from nntoolbox.training import lms
from nntoolbox.training.data_set import read_data_set
from nntoolbox.training.data_warnings import warn_of_data, warn_once
from nntoolbox.training.masking import MaskedData
from nntoolbox.training.parameters import read_parameters
from nntoolbox.training.record import TrainingRecord
from nntoolbox.training.rule_updates import stepper
from nntoolbox.training.weight_groups import weight_groups


class Adapter(Record):
    """Name it in ``net.adaptFcn``, or call it with the arguments of `adapt`."""

    kind = "adapt function"

    def __init__(self, learn: Callable[[Network, Series, Loss | None, int], None]) -> None:
        super().__init__(learn, {"passes": 1})
        self.learn = learn

    def __call__(self, net: Network, *arguments: Any, **named: Any) -> Any:
        if not as_network(net, self.name).adaptFcn:
            net = net.copy()
            net.adaptFcn = self.name
        return adapt(net, *arguments, **named)


@toolbox_function()
@Adapter
def adaptwb(net: Network, series: Series, loss: Loss | None, passes: int) -> None:
    """Apply each weight's and bias's ``learnFcn`` after every time step, ``net.adaptParam.passes`` times over.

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


@toolbox_function(
    "net Y E Pf Af tr", NETWORK, *[lambda given: infer.simulated(given[1:2])] * 2, unpacks=3, is_method=True
)
@np.errstate(all="ignore")
def adapt(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, *, nargout: int = 1
) -> Any:
    """Let a network learn as it runs: after each step of a sequence, or once for a matrix.

    Each weight and bias changes by its own ``learnFcn`` and ``learnParam``. The arguments are those of `train`.

    Returns
    -------
    Network
        A new network, which also unpacks: ``net, Y, E = adapt(...)``. The outputs and errors are from before each
        step's change. With `nargout`, the first of ``net, Y, E, Pf, Af, tr``.

    Examples
    --------
    >>> net, Y, E = adapt(newlin([[0, 2]], 1, [0], 0.1), Cell([1, 2]), Cell([4, 5]))
    >>> Y, E
    ({[0]  [1.2]}, {[4]  [3.8]})
    """
    net = planned_copy(as_network(net, "adapt"))
    if not net.adaptFcn:
        raise ArgumentError("adapt: net.adaptFcn is empty. Set it to 'adaptwb', and give the weights a learnFcn.")
    adapter = Adapter.find(net.adaptFcn, "net.adaptFcn")
    passes = int(read_parameters(net, "adaptParam", adapter, ["passes"], "adapt")["passes"])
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
