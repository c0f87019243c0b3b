"""The training functions that apply each weight's own ``learnFcn``: in a batch, or sample by sample."""

from collections.abc import Callable, Sequence

from nntoolbox.core.arrays import Array
from nntoolbox.core.random import permutation
from nntoolbox.engine.batches import Series
from nntoolbox.optimizers.hyperparameters import Hyperparameter
from nntoolbox.optimizers.objective import Epoch, Epochs
from nntoolbox.training.algorithm import COMMON, STOPPING, RuleOrder
from nntoolbox.training.objective import TrainingObjective
from nntoolbox.training.rule_updates import RuleUpdates, stepper
from nntoolbox.training.trainers.trainer import Trainer, training_function
from nntoolbox.training.weight_groups import WeightGroup, weight_groups

_SUPERVISED = STOPPING | {"min_grad": Hyperparameter(1e-6, "MATLAB has this field, but learning rules do not use it.")}
_GOAL_AND_VALIDATION = {name: STOPPING[name] for name in ("goal", "max_fail")}
_FEWER_EPOCHS = COMMON["epochs"].with_default(200)


def _by_rules(order: RuleOrder, **own: Hyperparameter) -> Callable[[Callable[..., Epochs]], Trainer]:
    """Such a trainer works without targets too, if the rules do. One that has no goal never uses any."""
    return lambda epochs: Trainer(epochs, own, applies_rules_to=order)


def _weight_groups(objective: TrainingObjective) -> list[WeightGroup]:
    return weight_groups(objective.net, objective.buffers.plan.layers, objective.loss is not None, "train")


def _repeat(objective: TrainingObjective, w: Array, learn: Callable[[], None]) -> Epochs:
    while True:
        yield Epoch(w, objective.value(w))
        learn()
        w = objective.weights()


@training_function()
@_by_rules("batch", **_SUPERVISED)
def trainb(objective: TrainingObjective, w: Array) -> Epochs:
    """Batch training by learning rules, as for `newlin`.

    Each weight and bias changes by its own ``learnFcn``, whose help lists what can be set in its ``learnParam``, as in
    ``net.inputWeights[0, 0].learnParam``. The changes for all the samples are summed, and applied once an epoch.

    Examples
    --------
    >>> net = newlin([[-2, 2]], 1, [0], 0.1)
    >>> net.trainParam.epochs = 1
    >>> train(net, [1, 2], [4, 5]).IW[0, 0]
    array([[1.4]])
    """
    batch, loss, everything = objective.batch, objective.loss, slice(0, objective.batch.columns)
    has_memory, forward = isinstance(batch, Series) and batch.has_memory, batch.buffers.forward_pass(batch.columns)
    through_time = (lambda: -loss.value_and_gradient()[1]) if loss and has_memory else None
    updates = RuleUpdates(objective.net, _weight_groups(objective), batch, forward, loss, through_time)
    for slot, source in updates.needs:
        slot[...] = source

    def learn() -> None:
        batch.update_states()
        batch.computed(everything)
        for op in updates.ops:
            op()

    return _repeat(objective, w, learn)


def _stepwise(objective: TrainingObjective, w: Array, order: Callable[[int], Sequence[int]]) -> Epochs:
    batch = objective.batch
    present = stepper(objective.net, _weight_groups(objective), batch, objective.loss)
    steps = batch.columns // batch.step_width
    # Steps that depend on each other can only come in their own order.
    return _repeat(objective, w, lambda: present(range(steps) if isinstance(batch, Series) else order(steps)))


@training_function()
@_by_rules("samples", **_GOAL_AND_VALIDATION)
def trainc(objective: TrainingObjective, w: Array) -> Epochs:
    """Cyclical training by learning rules, as for `perceptron`.

    Each weight and bias changes by its own ``learnFcn``, whose help lists what can be set in its ``learnParam``, as in
    ``net.inputWeights[0, 0].learnParam``. It does so after each sample. The samples come in order, and an epoch is
    one pass through them.

    Examples
    --------
    >>> trainc(newp([[0, 1], [0, 1]], 1), [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1]).IW[0, 0]
    array([[2., 1.]])
    """
    return _stepwise(objective, w, range)


@training_function()
@_by_rules("samples", **_SUPERVISED)
def trainr(objective: TrainingObjective, w: Array) -> Epochs:
    """Training by learning rules, with the samples in random order.

    Each weight and bias changes by its own ``learnFcn``, whose help lists what can be set in its ``learnParam``, as in
    ``net.inputWeights[0, 0].learnParam``. It does so after each sample. Each epoch takes the samples in a new
    order.

    Examples
    --------
    >>> trainr(newp([[0, 1]], 1), [0, 1], [1, 0])([0, 1])
    array([[1., 0.]])
    """
    return _stepwise(objective, w, lambda steps: permutation(steps).tolist())


@training_function()
@_by_rules("steps", **_GOAL_AND_VALIDATION)
def trains(objective: TrainingObjective, w: Array) -> Epochs:
    """Sequential training by learning rules; as ``net.adaptFcn`` it is `adaptwb`.

    Each weight and bias changes by its own ``learnFcn``, whose help lists what can be set in its ``learnParam``, as in
    ``net.inputWeights[0, 0].learnParam``. It does so after each time step, and an epoch is one pass through the
    sequence.

    Examples
    --------
    >>> trains(newlin([[0, 2]], 1, [0], 0.1), Cell([1, 2]), Cell([3, 5]))([3]).round(2)
    array([[7.]])
    """
    return _stepwise(objective, w, range)


@training_function()
@_by_rules("batch", epochs=_FEWER_EPOCHS)
def trainbu(objective: TrainingObjective, w: Array) -> Epochs:
    """Batch training without targets, as for `selforgmap`.

    Each weight and bias changes by its own ``learnFcn``, whose help lists what can be set in its ``learnParam``, as in
    ``net.inputWeights[0, 0].learnParam``. It does so once an epoch, from all the samples.

    Examples
    --------
    >>> np.sort(trainbu(selforgmap([2]), [0, 2, 10, 12]).IW[0, 0].T)
    array([[ 1., 11.]])
    """
    return trainb.epochs(objective, w)


@training_function()
@_by_rules("batch", epochs=_FEWER_EPOCHS)
def trainbuwb(objective: TrainingObjective, w: Array) -> Epochs:
    """The name that `trainbu` had in version 6.

    Examples
    --------
    >>> trainbuwb(selforgmap([2]), [0, 2, 10, 12]).trainFcn
    'trainbuwb'
    """
    return trainb.epochs(objective, w)


@training_function()
@_by_rules("samples")
def trainru(objective: TrainingObjective, w: Array) -> Epochs:
    """Training without targets, with the samples in random order, as for `competlayer`.

    Each weight and bias changes by its own ``learnFcn``, whose help lists what can be set in its ``learnParam``, as in
    ``net.inputWeights[0, 0].learnParam``. It does so after each sample.

    Examples
    --------
    >>> np.sort(trainru(competlayer(2), [0, 2, 10, 12]).IW[0, 0].T).round()
    array([[ 1., 11.]])
    """
    return trainr.epochs(objective, w)
