"""The training functions that apply each weight's own ``learnFcn``: in a batch, or sample by sample."""

from collections.abc import Callable, Sequence
from typing import Any

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.random import permutation
from nntoolbox.engine.batches import Series
from nntoolbox.functions.learning import learngd, learngdm, learnp, learnwh
from nntoolbox.model.network import Network
from nntoolbox.optimizers.trainer import Epoch, Epochs, Trainer
from nntoolbox.training.objective import TrainingObjective
from nntoolbox.training.rule_updates import RuleUpdates, stepper
from nntoolbox.training.weight_groups import WeightGroup, weight_groups

_SUPERVISED = {"goal": 0, "min_grad": 1e-6, "max_fail": 6}


class RuleTrainer(Trainer):
    """It works without targets too, if the rules do."""

    def __init__(self, epochs: Callable[..., Epochs], defaults: dict[str, Any], presents: str) -> None:
        super().__init__(epochs, defaults, states=())
        self.presents = presents
        # The others ignore any targets, and have no goal to reach.
        self.is_supervised = "goal" in defaults

    def allows_compression(self, net: Network) -> bool:
        """Whether it sees only sums over the samples that are linear in the errors."""
        linear = {"", *(rule.name for rule in (learnwh, learnp, learngd, learngdm))}
        return self.presents == "batch" and all(link.learnFcn in linear for link in net.links_by_key.values())


def _by_rules(presents: str, **defaults: Any) -> Callable[[Callable[..., Epochs]], RuleTrainer]:
    return lambda epochs: RuleTrainer(epochs, defaults, presents)


def _weight_groups(objective: TrainingObjective) -> list[WeightGroup]:
    return weight_groups(objective.net, objective.buffers.plan.layers, objective.loss is not None, "train")


def _repeat(objective: TrainingObjective, w: Array, learn: Callable[[], None]) -> Epochs:
    while True:
        yield Epoch(w, objective.value(w))
        learn()
        w = objective.weights()


@toolbox_function()
@_by_rules("batch", **_SUPERVISED)
def trainb(objective: TrainingObjective, w: Array) -> Epochs:
    """Batch training: each epoch, every rule is applied once to all the samples, and its changes are summed.

    >>> net = newlin([[-2, 2]], 1, [0], 0.1)
    >>> net.trainParam.epochs = 1
    >>> train(net, [1, 2], [4, 5]).IW[0, 0]
    array([[1.4]])
    """
    batch, loss, everything = objective.batch, objective.loss, slice(0, objective.batch.columns)
    through_time = (
        (lambda: -loss.value_and_gradient()[1]) if loss and isinstance(batch, Series) and batch.has_memory else None
    )
    updates = RuleUpdates(
        objective.net, _weight_groups(objective), batch, batch.buffers.forward_pass(batch.columns), loss, through_time
    )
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
    present, steps = (
        stepper(objective.net, _weight_groups(objective), batch, objective.loss),
        batch.columns // batch.step_width,
    )
    # Steps that depend on each other can only come in their own order.
    return _repeat(objective, w, lambda: present(range(steps) if isinstance(batch, Series) else order(steps)))


@toolbox_function()
@_by_rules("samples", goal=0, max_fail=6)
def trainc(objective: TrainingObjective, w: Array) -> Epochs:
    """Cyclical training: the weights change after each sample, and the samples come in order.

    >>> trainc(newp([[0, 1], [0, 1]], 1), [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1]).IW[0, 0]
    array([[2., 1.]])
    """
    return _stepwise(objective, w, range)


@toolbox_function()
@_by_rules("samples", **_SUPERVISED)
def trainr(objective: TrainingObjective, w: Array) -> Epochs:
    """As `trainc`, but each epoch takes the samples in a new random order.

    >>> trainr(newp([[0, 1]], 1), [0, 1], [1, 0])([0, 1])
    array([[1., 0.]])
    """
    return _stepwise(objective, w, lambda steps: permutation(steps).tolist())


@toolbox_function()
@_by_rules("steps", goal=0, max_fail=6)
def trains(objective: TrainingObjective, w: Array) -> Epochs:
    """Sequential training: the weights change after each time step. As ``net.adaptFcn`` it is `adaptwb`.

    >>> trains(newlin([[0, 2]], 1, [0], 0.1), Cell([1, 2]), Cell([3, 5]))([3]).round(2)
    array([[7.]])
    """
    return _stepwise(objective, w, range)


@toolbox_function()
@_by_rules("batch", epochs=200)
def trainbu(objective: TrainingObjective, w: Array) -> Epochs:
    """`trainb` without targets, as for `selforgmap`.

    >>> np.sort(trainbu(selforgmap([2]), [0, 2, 10, 12]).IW[0, 0].T)
    array([[ 1., 11.]])
    """
    return trainb.epochs(objective, w)


@toolbox_function()
@_by_rules("batch", epochs=200)
def trainbuwb(objective: TrainingObjective, w: Array) -> Epochs:
    """The name that `trainbu` had in version 6.

    >>> trainbuwb(selforgmap([2]), [0, 2, 10, 12]).trainFcn
    'trainbuwb'
    """
    return trainb.epochs(objective, w)


@toolbox_function()
@_by_rules("samples")
def trainru(objective: TrainingObjective, w: Array) -> Epochs:
    """`trainr` without targets, as for `competlayer`.

    >>> np.sort(trainru(competlayer(2), [0, 2, 10, 12]).IW[0, 0].T).round()
    array([[ 1., 11.]])
    """
    return trainr.epochs(objective, w)
