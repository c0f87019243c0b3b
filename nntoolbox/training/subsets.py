"""Which targets go to training, validation and testing, and the `Loss` of each subset."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Mask, as_indices, is_skipped
from nntoolbox.core.errors import ArgumentError, suggestion
from nntoolbox.core.struct import fields_of
from nntoolbox.engine.buffers import Buffers
from nntoolbox.engine.data import Inputs
from nntoolbox.engine.loss import Loss
from nntoolbox.engine.notices import warn_once
from nntoolbox.functions.learning import learngd, learngdm, learnp, learnwh
from nntoolbox.model.network import Network
from nntoolbox.processing.division import INDEX_FIELDS, Division, Split, divideind, dividetrain
from nntoolbox.training.algorithm import Algorithm
from nntoolbox.training.compression import compressed_loss
from nntoolbox.training.data_set import DataSet, read_data_set
from nntoolbox.training.masking import MaskedData
from nntoolbox.training.objective import TrainingObjective
from nntoolbox.training.parameters import warn_of_unknown_fields

_EPOCHS_WORTH_COMPRESSING = 20
_HELD_OUT_FIELDS = ("P", "X", "T", "Pi", "Xi", "Ai", "EW", "indices")  # dividevec adds the last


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
    if division is divideind and training.size:
        _warn_of_stale_indices(net, (training, validation, test), count)
    if not validates:
        training, validation = np.union1d(training, validation), validation[:0]
    if not training.size:
        raise ArgumentError(f"train: {net.divideFcn} leaves nothing to train on. Check net.divideParam.")
    chosen = np.zeros((3, count), dtype=bool)
    chosen[0, training] = chosen[1, validation] = chosen[2, test] = True
    masks = np.broadcast_to(chosen.reshape(3, *layout, rows), (3, steps, samples, rows)).reshape(3, -1, rows)
    return Partition((training, validation, test), tuple(masks.swapaxes(1, 2)))


def _warn_of_stale_indices(net: Network, sets: Split, count: int) -> None:
    """Indices outlive the data that they were chosen for, and MATLAB applies them to new data without a word."""
    used = len(np.unique(np.concatenate(sets)))
    named = sum(len(as_indices(vars(net.divideParam).get(name, ()), name)) for name in INDEX_FIELDS)
    if 2 * used < count:
        problem = f"use only {used} of the {count} samples"
    elif (beyond := named - sum(map(len, sets))) > 0:
        problem = f"include {beyond} beyond the {count} samples, which are dropped"
    else:
        return
    fix = "Set them for these data, or set net.divideFcn = 'dividerand'."
    warn_once(net, f"indices for {count}", f"train: the indices in net.divideParam {problem}. {fix}")


def _held_out(net: Network, buffers: Buffers, data: Any, name: str) -> Loss | None:
    """For version 4's struct of validation or test data."""
    if is_skipped(data):
        return None
    fields = fields_of(data, f"train: {name}")
    P, T = fields.get("P", fields.get("X")), fields.get("T")
    if P is None or (is_skipped(T) and not is_skipped(P)):
        found = ", ".join(fields) or "none"
        raise ArgumentError(f"train: {name} needs the fields P and T, each with data; it has {found}.")
    for field in fields.keys() - _HELD_OUT_FIELDS:
        hint = suggestion(field, _HELD_OUT_FIELDS)
        warn_once(net, f"{name}.{field}", f"train does not use {name}.{field}.{hint}")
    if is_skipped(P):
        return None
    Pi = fields.get("Pi", fields.get("Xi"))
    data_set = read_data_set(net, P, T, Pi, fields.get("Ai"), fields.get("EW"), f"train: {name}")
    return MaskedData(net, buffers, data_set).loss()


def _without_targets(net: Network, masked: MaskedData, data_set: DataSet, holds_out: bool) -> Subsets:
    if data_set.targets is not None:
        warn_once(net, "unsupervised", f"train: {net.trainFcn} learns without targets, so it does not use T.")
    if holds_out or net.divideFcn not in ("", "dividetrain"):
        warn_once(net, "unscored", "train: without targets there is nothing to validate, so every sample is used.")
    return Subsets(_undivided(data_set.inputs.samples), TrainingObjective(net, masked.inputs(), None))


def _is_linear_in_the_errors(net: Network, trainer: Algorithm) -> bool:
    """Whether the trainer sees only such sums over the samples."""
    if trainer.applies_rules_to is None:
        return True
    linear = {"", *(rule.name for rule in (learnwh, learnp, learngd, learngdm))}
    return trainer.applies_rules_to == "batch" and all(link.learnFcn in linear for link in net.links_by_key.values())


def subsets_for(
    net: Network, buffers: Buffers, trainer: Algorithm, parameters: dict[str, Any], data_set: DataSet, VV: Any, TV: Any
) -> Subsets:
    masked = MaskedData(net, buffers, data_set, in_order=trainer.applies_rules_to == "steps")
    holds_out = not (is_skipped(VV) and is_skipped(TV))
    if data_set.targets is None or not trainer.is_supervised:
        return _without_targets(net, masked, data_set, holds_out)
    if not holds_out:
        partition = _divide(net, data_set.inputs, buffers.plan.output_rows, validates=parameters["max_fail"] > 0)
        losses = [masked.loss(mask) for mask in partition.masks or [None]]
    else:
        partition = _undivided(data_set.inputs.samples)
        losses = [masked.loss(), _held_out(net, buffers, VV, "VV"), _held_out(net, buffers, TV, "TV")]
    if parameters["epochs"] >= _EPOCHS_WORTH_COMPRESSING and _is_linear_in_the_errors(net, trainer):
        losses = [loss and compressed_loss(loss) for loss in losses]
    if losses[0] is None:
        raise ArgumentError("train: nothing is left to train on; every sample has a NaN target or input.")
    return Subsets(partition, TrainingObjective(net, losses[0].batch, losses[0]), *losses[1:])
