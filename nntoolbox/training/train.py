"""`train`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from nntoolbox.core.arrays import outputs
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import NETWORK, STRUCT
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Parameters, Struct
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.core.workspace import current
from nntoolbox.engine.buffers import Buffers, buffers_for
from nntoolbox.engine.data import Inputs
from nntoolbox.engine.options import without_options
from nntoolbox.engine.plan import plan_of
from nntoolbox.engine.simulation import sim
from nntoolbox.functions.performance import Performance
from nntoolbox.model.network import Network, as_network
from nntoolbox.training.algorithm import Algorithm
from nntoolbox.training.checkpoints import Checkpoints, checkpoint_options, checkpoints_for
from nntoolbox.training.cutting import TrainingCut
from nntoolbox.training.data_set import DataSet, read_data_set, targets_missing
from nntoolbox.training.data_warnings import warn_of_a_stop_for_tiny_targets, warn_of_data
from nntoolbox.training.loop import FLAT, TrainingEnd, TrainingLoop
from nntoolbox.training.parameters import read_parameters
from nntoolbox.training.record import TrainingRecord
from nntoolbox.training.subsets import Partition, subsets_for
from nntoolbox.training.watching import Training, Trainings, snapshot

# A square matrix of this many weights takes 1.2 GB, and an epoch on it takes minutes.
MAX_MATRIX_WEIGHTS = 12_000
_RECORDED_PROPERTIES = (
    "trainFcn", "trainParam", "performFcn", "performParam", "derivFcn", "divideFcn", "divideMode", "divideParam",
)  # fmt: skip


if TYPE_CHECKING:

    class Trained(tuple[Network, TrainingRecord], Network):
        """Tells editors that the result of `train` is a network that also unpacks."""

        def __iter__(self) -> Iterator[Network | TrainingRecord]: ...


@overload
def train(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, TV: Any = None,
    *options: Any, VV: Any = None, nargout: Literal[1] = 1,
) -> Trained: ...  # fmt: skip
@overload
def train(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, TV: Any = None,
    *options: Any, VV: Any = None, nargout: Literal[2],
) -> tuple[Network, TrainingRecord]: ...  # fmt: skip
@overload
def train(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, TV: Any = None,
    *options: Any, VV: Any = None, nargout: int,
) -> tuple[Network, TrainingRecord, *tuple[Any, ...]]: ...  # fmt: skip
@toolbox_function("net tr Y E Pf Af", NETWORK, STRUCT, unpacks=2, is_method=True, is_random=True)
@np.errstate(all="ignore")
@one_blas_thread
def train(
    net: Network, P: Any = None, T: Any = None, Pi: Any = None, Ai: Any = None, EW: Any = None, TV: Any = None,
    *options: Any, VV: Any = None, nargout: int = 1,
) -> Any:  # fmt: skip
    """Train a network by ``net.trainFcn`` and ``net.trainParam``, configuring it first if it needs that.

    - ``net, tr = train(net, P, T)``, or ``net = train(net, P, T)``.
    - ``net = train(net, P)`` for competitive networks, which need no targets.
    - ``net = train(net, Xs, Ts, Xi, Ai)`` for networks with delays, after `preparets`.

    ``net.divideFcn`` holds samples back for validation and testing. The training function's help, as in
    ``help(trainlm)``, explains its parameters and when it stops. Ctrl-C at a prompt or in a notebook ends training
    and keeps the best network so far; in a script it stops the script. `nntraintool` shows the training window.

    Parameters
    ----------
    net : Network
        It is left as it is.
    P : R x Q matrix, or Cell; optional for a network with no inputs
        The inputs, as for `sim`: Q samples as columns, or a time sequence. Samples with a NaN are left out.
    T : S x Q matrix, or Cell; optional for learning without targets
        The targets, in the form of `P`. NaN targets are left out.
    Pi, Ai : Cell, default zeros
        What the input delays and the layer delays hold at the start, as for `sim`.
    EW : 1 x Q, S x 1 or S x Q matrix, or Cell with one for each step; default 1
        A weight for each sample's, output's or target's error.
    VV, TV : Struct with P and T, optional
        Validation and test data, which replace the division. Version 4 passes them sixth and seventh.
    *options
        Names and values, for MATLAB's choices of hardware: ``"useGPU"`` and ``"useParallel"`` (which warn that they
        have no effect), ``"showResources"`` and ``"reduction"``. A calculation mode such as `nnMATLAB` may come too.
        ``"CheckpointFile"`` names a MAT-file, which gets ``checkpoint.net`` and ``checkpoint.tr`` at the start, at
        the end, and every ``"CheckpointDelay"`` seconds (60) between.

    Returns
    -------
    net : Network
        A new, trained network. It also unpacks as ``net, tr``, and `nargout` gives the first of all six outputs.
    tr : TrainingRecord
        The performance at each epoch and the division. ``tr.stop`` says why training ended.
    Y, E : in the form of `T`
        The trained network's outputs and errors.
    Pf, Af : in the form of `Pi` and `Ai`
        What its delays hold at the end.

    Examples
    --------
    >>> net = newlin([[-2, 2]], 1, [0], 0.1)
    >>> net.trainParam.goal = 1e-12
    >>> net, tr = train(net, [1, -1.2], [0.5, 1])
    >>> tr.stop, net([1, -1.2]).round(4)
    ('Performance goal met.', array([[0.5, 1. ]]))
    """
    net = as_network(net, "train").copy()
    T, Pi, Ai, EW, TV = without_options(net, "train", (T, Pi, Ai, EW, TV), options, own := checkpoint_options())
    checkpoints = checkpoints_for(own)
    if isinstance(EW, Struct | dict) and VV is None:
        EW, VV = None, EW
    if not net.trainFcn:
        raise ArgumentError("train: net.trainFcn is empty, as it is in a designed network. Set it to train this one.")
    trainer = Algorithm.find(net.trainFcn, "net.trainFcn")
    parameters = read_parameters(net, "trainParam", trainer, trainer.used_hyperparameters(net.trainParam), "train")
    data_set = read_data_set(net, P, T, Pi, Ai, EW, "train")
    _check_suitability(net, trainer, data_set)
    current()[TrainingCut].note(data_set, parameters["epochs"])
    with buffers_for(net) as buffers:
        subsets = subsets_for(net, buffers, trainer, parameters, data_set, VV, TV)
        record = _run(
            TrainingLoop(trainer, subsets, parameters), net, buffers, data_set, subsets.partition, checkpoints
        )
    if record.stop == FLAT and data_set.targets is not None:
        warn_of_a_stop_for_tiny_targets(net, data_set.targets, record.best_perf)
    net.further_outputs = (record,)
    if nargout <= 2:
        return outputs("train", nargout, net, record)
    Y, Pf, Af, E, _ = sim(net, P, Pi, Ai, T, nargout=5)
    return outputs("train", nargout, net, record, Y, E, Pf, Af)


def _run(
    loop: TrainingLoop,
    net: Network,
    buffers: Buffers,
    data_set: DataSet,
    partition: Partition,
    checkpoints: Checkpoints | None,
) -> TrainingRecord:
    """Train the network in place, in sight of the training window."""
    trainings = current()[Trainings]
    watcher = trainings.watcher if loop.is_shown else None

    def so_far() -> Training:
        return snapshot(net, buffers, data_set, _record(net, data_set.inputs, partition, loop.so_far()))

    if checkpoints:
        loop.after_epoch = partial(checkpoints.write_if_due, so_far)
    try:
        outcome = loop.run(partial(watcher.look, so_far) if watcher else None)
        record = _record(net, data_set.inputs, partition, outcome)
        buffers.store(net)
        if checkpoints:
            checkpoints.write(net, record, "Final")
        if loop.is_shown:
            trainings.last = snapshot(net, buffers, data_set, record)
    finally:
        if watcher:
            watcher.note_end()
    return record


def _check_suitability(net: Network, trainer: Algorithm, data_set: DataSet) -> None:
    warn_of_data(net, data_set, "train")
    if data_set.targets is None and trainer.applies_rules_to is None:
        raise targets_missing("train")
    if trainer.keeps_matrix and net.numWeightElements > MAX_MATRIX_WEIGHTS:
        raise SizeError(
            f"train: {trainer.name} keeps a square matrix of the weights, and is limited to {MAX_MATRIX_WEIGHTS:,}; "
            f"this network has {net.numWeightElements:,}. Set net.trainFcn = 'trainscg'."
        )
    if trainer.needs_squares and not Performance.find(net.performFcn or "mse", "net.performFcn").squared:
        warn(f"train: {trainer.name} minimises squared errors, so net.performFcn changes from {net.performFcn} to mse.")
        net.performFcn = "mse"


def _record(net: Network, inputs: Inputs, partition: Partition, outcome: TrainingEnd) -> TrainingRecord:
    record, (stop, best, history), plan = TrainingRecord(), outcome, plan_of(net)
    fields, properties = vars(record), vars(net)
    for name in _RECORDED_PROPERTIES:
        fields[name] = duplicate(properties[name])
    fields["trainParam"] = Parameters(fields["trainParam"])  # MATLAB shows this one as a plain struct.
    fields["trainInd"], fields["valInd"], fields["testInd"] = partition.indices
    fields.update(stop=stop, num_epochs=len(history["epoch"]) - 1)
    marks: list[Any] = [np.where(chosen, 1.0, np.nan) for chosen in partition.masks or ()] or [1.0, np.nan, np.nan]
    for name, marked in zip(("trainMask", "valMask", "testMask"), marks, strict=True):
        mask = np.empty((plan.output_rows, inputs.steps * inputs.samples))
        mask[...] = marked
        fields[name] = Cell.from_signals(inputs.split(mask, plan.output_sizes))
    states = Cell.from_objects(np.array([list(history)], dtype=object))
    fields.update(best_epoch=best, goal=vars(net.trainParam).get("goal", 0), states=states, **history)
    for name in ("perf", "vperf", "tperf"):
        fields[f"best_{name}"] = history[name].item(best)
    return record
