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
from nntoolbox.training.patches import Patch, patches_of
from nntoolbox.training.pupil import Pupil
from nntoolbox.training.rules import Learner, stepper

_SUPERVISED = {"goal": 0, "min_grad": 1e-6, "max_fail": 6}


class RuleTrainer(Trainer):
    """It works without targets too, if the rules do."""

    def __init__(self, epochs: Callable[..., Epochs], defaults: dict[str, Any], presents: str) -> None:
        super().__init__(epochs, defaults, states=())
        self.presents = presents
        # The others ignore any targets, and have no goal to reach.
        self.is_supervised = "goal" in defaults

    def may_condense(self, net: Network) -> bool:
        """Whether it sees only sums over the samples that are linear in the errors."""
        linear = {"", *(rule.name for rule in (learnwh, learnp, learngd, learngdm))}
        return self.presents == "batch" and all(link.learnFcn in linear for link in net._links.values())


def _by_rules(presents: str, **defaults: Any) -> Callable[[Callable[..., Epochs]], RuleTrainer]:
    return lambda epochs: RuleTrainer(epochs, defaults, presents)


def _patches(pupil: Pupil) -> list[Patch]:
    return patches_of(pupil.net, pupil.bench.plan.layers, pupil.fit is not None, "train")


def _repeat(pupil: Pupil, w: Array, learn: Callable[[], None]) -> Epochs:
    while True:
        yield Epoch(w, pupil.value(w))
        learn()
        w = pupil.weights()


@toolbox_function()
@_by_rules("batch", **_SUPERVISED)
def trainb(pupil: Pupil, w: Array) -> Epochs:
    """Batch training: each epoch, every rule is applied once to all the samples, and its changes are summed.

    >>> net = newlin([[-2, 2]], 1, [0], 0.1)
    >>> net.trainParam.epochs = 1
    >>> train(net, [1, 2], [4, 5]).IW[0, 0]
    array([[1.4]])
    """
    batch, fit, everything = pupil.batch, pupil.fit, slice(0, pupil.batch.columns)
    through_time = (lambda: -fit.slope()[1]) if fit and isinstance(batch, Series) and batch.has_memory else None
    learner = Learner(pupil.net, _patches(pupil), batch, batch.bench.sweep(batch.columns), fit, through_time)
    for slot, source in learner.needs:
        slot[...] = source

    def learn() -> None:
        batch.settle()
        batch.computed(everything)
        for op in learner.ops:
            op()

    return _repeat(pupil, w, learn)


def _stepwise(pupil: Pupil, w: Array, order: Callable[[int], Sequence[int]]) -> Epochs:
    batch = pupil.batch
    present, steps = stepper(pupil.net, _patches(pupil), batch, pupil.fit), batch.columns // batch.group
    # Steps that depend on each other can only come in their own order.
    return _repeat(pupil, w, lambda: present(range(steps) if isinstance(batch, Series) else order(steps)))


@toolbox_function()
@_by_rules("samples", goal=0, max_fail=6)
def trainc(pupil: Pupil, w: Array) -> Epochs:
    """Cyclical training: the weights change after each sample, and the samples come in order.

    >>> trainc(newp([[0, 1], [0, 1]], 1), [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1]).IW[0, 0]
    array([[2., 1.]])
    """
    return _stepwise(pupil, w, range)


@toolbox_function()
@_by_rules("samples", **_SUPERVISED)
def trainr(pupil: Pupil, w: Array) -> Epochs:
    """As `trainc`, but each epoch takes the samples in a new random order.

    >>> trainr(newp([[0, 1]], 1), [0, 1], [1, 0])([0, 1])
    array([[1., 0.]])
    """
    return _stepwise(pupil, w, lambda steps: permutation(steps).tolist())


@toolbox_function()
@_by_rules("steps", goal=0, max_fail=6)
def trains(pupil: Pupil, w: Array) -> Epochs:
    """Sequential training: the weights change after each time step. As ``net.adaptFcn`` it is `adaptwb`.

    >>> trains(newlin([[0, 2]], 1, [0], 0.1), Cell([1, 2]), Cell([3, 5]))([3]).round(2)
    array([[7.]])
    """
    return _stepwise(pupil, w, range)


@toolbox_function()
@_by_rules("batch", epochs=200)
def trainbu(pupil: Pupil, w: Array) -> Epochs:
    """`trainb` without targets, as for `selforgmap`.

    >>> np.sort(trainbu(selforgmap([2]), [0, 2, 10, 12]).IW[0, 0].T)
    array([[ 1., 11.]])
    """
    return trainb.epochs(pupil, w)


@toolbox_function()
@_by_rules("batch", epochs=200)
def trainbuwb(pupil: Pupil, w: Array) -> Epochs:
    """The name that `trainbu` had in version 6.

    >>> trainbuwb(selforgmap([2]), [0, 2, 10, 12]).trainFcn
    'trainbuwb'
    """
    return trainb.epochs(pupil, w)


@toolbox_function()
@_by_rules("samples")
def trainru(pupil: Pupil, w: Array) -> Epochs:
    """`trainr` without targets, as for `competlayer`.

    >>> np.sort(trainru(competlayer(2), [0, 2, 10, 12]).IW[0, 0].T).round()
    array([[ 1., 11.]])
    """
    return trainr.epochs(pupil, w)
