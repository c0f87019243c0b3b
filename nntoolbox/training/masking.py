"""`MaskedData`: a data set with its NaN targets, and the samples with NaN inputs, left out."""

import numpy as np

from nntoolbox.core.arrays import Array, Mask
from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.batches import Samples, Series
from nntoolbox.engine.buffers import Buffers
from nntoolbox.engine.loss import Loss
from nntoolbox.engine.plan import Plan
from nntoolbox.engine.special_losses import loss_class
from nntoolbox.functions.own_performance import FilePerformance, OwnLoss
from nntoolbox.functions.performance import Performance, mse
from nntoolbox.model.network import Network
from nntoolbox.processing.mappings import FlagUnknowns
from nntoolbox.training.data_set import DataSet
from nntoolbox.training.parameters import warn_of_unknown_fields


def _has_nan(array: Array) -> bool:
    return bool(np.count_nonzero(np.isnan(array)))


def _refuse_lossy_processing(plan: Plan) -> None:
    if any(isinstance(mapping, FlagUnknowns) for maps in plan.output_maps for mapping in maps):
        raise ArgumentError("fixunknowns cannot process targets; NaN targets are left out without it.")
    if _has_nan(plan.restored(np.zeros((sum(plan.layers[layer].size for layer in plan.outputs), 1)))):
        raise ArgumentError("removerows cannot process targets; leave those rows out of T instead.")


class MaskedData:
    """It gives the loss of any subset. `unknown_columns` marks those that a NaN input reaches, if any does."""

    def __init__(
        self, net: Network, buffers: Buffers, data_set: DataSet, in_order: bool = False, kept: tuple[int, ...] = ()
    ) -> None:
        inputs, self._data_set = data_set.inputs, data_set
        self.series = Series(buffers, inputs, kept)
        self.unknown_columns: Mask | None = None
        if any(map(_has_nan, (*inputs.signals, *inputs.input_history, *inputs.layer_history))):
            self._leave_out_unknown_inputs(Series(buffers, inputs, buffers.plan.outputs))
        # Steps that must stay together are masked, and not picked out.
        self._whole = in_order or self.series.has_memory
        function = Performance.find(net.performFcn or mse, "net.performFcn")
        if not isinstance(function, FilePerformance):
            warn_of_unknown_fields(net, net.performParam, function, "net.performParam")
        self._measure = function.measure(function.settings_of(net), net.target_ranges)
        self._through_time = net.derivFcn != "staticderiv"
        self._known: Mask | None = None
        if data_set.targets is not None:
            self._leave_out_unknown_targets(buffers.plan, data_set.targets)

    def _leave_out_unknown_inputs(self, probe: Series) -> None:
        probe.run()
        unknown_columns = np.isnan(sum(probe.records[layer].sum(axis=0) for layer in probe.buffers.plan.outputs))
        self.unknown_columns = unknown_columns if unknown_columns.any() else None
        self.series.forget_unknowns()

    def _leave_out_unknown_targets(self, plan: Plan, targets: Array) -> None:
        if not plan.scales_outputs_alone:
            _refuse_lossy_processing(plan)
        self._targets = targets
        if self.unknown_columns is not None or _has_nan(targets):
            self._known = (
                ~np.isnan(targets) if self.unknown_columns is None else ~(np.isnan(targets) | self.unknown_columns)
            )
            # They count for nothing, but a loss such as |e / t| must still be finite there.
            is_own = isinstance(self._measure.function, OwnLoss)
            filler = np.nan_to_num(np.fmax.reduce(targets, axis=1, keepdims=True)) if is_own else 0.0
            self._targets = np.where(self._known, targets, filler)

    def inputs(self) -> Samples:
        """For learning without targets."""
        if self.unknown_columns is None:
            return self.series if self._whole else self.series.independent()
        if self._whole or self.unknown_columns.all():
            raise ArgumentError("P holds NaN, which cannot be learned from without targets. Remove those samples.")
        return self.series.take(np.flatnonzero(~self.unknown_columns))

    def loss(self, mask: Mask | None = None, even_if_empty: bool = False) -> Loss | None:
        """For the targets under the mask, or None if none of them is known."""
        targets, weights, scored = self._targets, self._data_set.error_weights, self._known
        batch = self.series if self._whole else self.series.independent()
        if mask is not None:
            scored = np.broadcast_to(mask, targets.shape) if scored is None else scored & mask
        count = targets.size if scored is None else int(np.count_nonzero(scored))
        if not count and not even_if_empty:
            return None
        if scored is not None and not self._whole:
            columns = np.flatnonzero(scored.any(axis=0))
            batch, targets = batch.take(columns), targets.take(columns, axis=1)
            weights = None if weights is None else weights.take(columns, axis=1)
            scored = None if count == targets.size else scored.take(columns, axis=1)
        error_weights = None
        for factor in (scored, weights, self._measure.row_weights()):
            if factor is not None:
                error_weights = factor * (np.ones(targets.shape) if error_weights is None else error_weights)
        return loss_class(self._measure)(batch, targets, error_weights, count, self._measure, self._through_time)
