"""Which targets go to training, validation and testing, and the `Loss` of each subset."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Mask, is_skipped
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import fields_of
from nntoolbox.engine.buffers import Buffers
from nntoolbox.engine.data import Inputs
from nntoolbox.engine.loss import Loss
from nntoolbox.model.network import Network
from nntoolbox.optimizers.trainer import Trainer
from nntoolbox.processing.division import Division, Split, dividetrain
from nntoolbox.training.by_rules import RuleTrainer
from nntoolbox.training.compression import compressed_loss
from nntoolbox.training.data_set import DataSet, read_data_set
from nntoolbox.training.data_warnings import warn_once
from nntoolbox.training.masking import MaskedData
from nntoolbox.training.objective import TrainingObjective
from nntoolbox.training.parameters import warn_of_unknown_fields

_EPOCHS_WORTH_COMPRESSING = 20


class Partition(NamedTuple):
    """Each set's indices, and its mask over (element, column). `masks` is None if everything is for training."""

    indices: Split
    masks: tuple[Mask, ...] | None


class Subsets(NamedTuple):
    partition: Partition
    objective: TrainingObjective
    validation: Loss | None = None
    test: Loss | None = None


def _undivided(count: int) -> Partition:
    return Partition((np.arange(count), np.arange(0), np.arange(0)), None)


def _divide(net: Network, inputs: Inputs, rows: int, validates: bool) -> Partition:
    """Divide as ``net.divideFcn`` and ``net.divideMode`` say. Unless it `validates`, that set is trained on too."""
    mode, steps, samples = net.divideMode, inputs.steps, inputs.samples
    layout = 1 if mode in ("sample", "none") else steps, 1 if mode == "time" else samples
    rows = rows if mode in ("value", "all") else 1
    count = layout[0] * layout[1] * rows
    division = Division.find(net.divideFcn, "net.divideFcn") if net.divideFcn else None
    warn_of_unknown_fields(net, net.divideParam, division, "net.divideParam")
    if division is None or division is dividetrain or mode == "none":
        return _undivided(count)
    if count == 1 and steps * samples > 1 and mode == "sample":
        warn_once(
            net, "division", "train: one sequence is one sample, so none is held out. Set net.divideMode = 'time'."
        )
    training, validation, test = division.split(count, net.divideParam)
    if not validates:
        training, validation = np.union1d(training, validation), validation[:0]
    if not training.size:
        raise ArgumentError(f"train: {net.divideFcn} leaves nothing to train on. Check net.divideParam.")
    chosen = np.zeros((3, count), dtype=bool)
    chosen[0, training] = chosen[1, validation] = chosen[2, test] = True
    masks = np.broadcast_to(chosen.reshape(3, *layout, rows), (3, steps, samples, rows)).reshape(3, -1, rows)
    return Partition((training, validation, test), tuple(masks.swapaxes(1, 2)))


def _held_out(net: Network, buffers: Buffers, data: Any, name: str) -> Loss | None:
    """For version 4's struct of validation or test data."""
    if is_skipped(data):
        return None
    fields = fields_of(data, f"train: {name}")
    P, T = fields.get("P", fields.get("X")), fields.get("T")
    if P is None or (is_skipped(T) and not is_skipped(P)):
        raise ArgumentError(f"train: {name} needs the fields P and T, each with data; it has {list(fields)}.")
    if is_skipped(P):
        return None
    return MaskedData(
        net, buffers, read_data_set(net, P, T, fields.get("Pi"), fields.get("Ai"), None, f"train: {name}")
    ).loss()


def subsets_for(
    net: Network, buffers: Buffers, trainer: Trainer, parameters: dict[str, Any], data_set: DataSet, VV: Any, TV: Any
) -> Subsets:
    by_rules = trainer if isinstance(trainer, RuleTrainer) else None
    masked = MaskedData(net, buffers, data_set, in_order=by_rules is not None and by_rules.presents == "steps")
    if data_set.targets is None or (by_rules and not by_rules.is_supervised):
        if not (is_skipped(VV) and is_skipped(TV)) or net.divideFcn not in ("", "dividetrain"):
            warn_once(net, "unscored", "train: without targets there is nothing to validate, so every sample is used.")
        return Subsets(_undivided(data_set.inputs.samples), TrainingObjective(net, masked.inputs(), None))
    if is_skipped(VV) and is_skipped(TV):
        partition = _divide(net, data_set.inputs, buffers.plan.output_rows, validates=parameters["max_fail"] > 0)
        losses = [masked.loss(mask) for mask in partition.masks or [None]]
    else:
        partition = _undivided(data_set.inputs.samples)
        losses = [masked.loss(), _held_out(net, buffers, VV, "VV"), _held_out(net, buffers, TV, "TV")]
    if parameters["epochs"] >= _EPOCHS_WORTH_COMPRESSING and (by_rules is None or by_rules.allows_compression(net)):
        losses = [loss and compressed_loss(loss) for loss in losses]
    if losses[0] is None:
        raise ArgumentError("train: nothing is left to train on; every sample has a NaN target or input.")
    return Subsets(partition, TrainingObjective(net, losses[0].batch, losses[0]), *losses[1:])
