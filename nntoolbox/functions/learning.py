"""Learning rules: the change to one weight matrix, from the signals around it. A bias is a weight on an input of 1."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_column, as_matrix, as_number, is_skipped, outputs, shape_text
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.random import uniform
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import Struct


class Signals:
    """What a rule may read, under MATLAB's names, for S neurons, R inputs and Q samples."""

    w: Array  # S x R weights
    p: Array  # R x Q inputs
    n: Array  # S x Q net inputs
    a: Array  # S x Q outputs
    e: Array  # S x Q errors
    gW: Array  # S x R downhill gradient of the performance by weight
    gA: Array  # S x Q downhill gradient by output
    d: Array  # S x S distances between the neurons
    # Shortcuts, where the engine knows them of a single sample: p' - w, and that `a` is a 1 among zeros.
    offsets: Array | None = None
    has_one_winner = False

    def __init__(self) -> None:
        self.state: dict[str, Any] = {}


class Rule(Record):
    """A learning rule. It takes MATLAB's twelve arguments, or just those that it reads, by keyword."""

    kind = "learning function"

    def __init__(self, change: Callable[..., Array], reads: str, columnwise: bool, defaults: dict[str, float]) -> None:
        super().__init__(change, defaults)
        self.change, self.reads = change, reads.split()
        # Each column changes by its own input alone, so neighbouring weights and biases can be updated as one.
        self.columnwise = columnwise

    @np.errstate(all="ignore")
    def __call__(
        self, w: Any = None, p: Any = None, z: Any = None, n: Any = None, a: Any = None, t: Any = None,
        e: Any = None, gW: Any = None, gA: Any = None, d: Any = None, lp: Any = None, ls: Any = None,
        *, nargout: int = 1, **parameters: Any,
    ) -> Any:  # fmt: skip
        if isinstance(w, str) and w in ("pdefaults", "defaultParam"):
            return self.parameters()
        signals = self._signals({"w": w, "p": p, "n": n, "a": a, "e": e, "gW": gW, "gA": gA, "d": d})
        if isinstance(ls, Struct | Mapping):
            signals.state = vars(duplicate(Struct(ls)))
        settings = self.merged(() if is_skipped(lp) else (lp,), parameters)
        change = self.change(signals, **self.numbers(settings, f"{self.name}: lp"))
        return outputs(self.name, nargout, change.copy(), Struct(signals.state))

    def numbers(self, parameters: Struct, what: str) -> dict[str, float]:
        """The rule's own parameters as numbers."""
        given = vars(parameters)
        return {name: as_number(given.get(name, value), f"{what}.{name}") for name, value in self.defaults.items()}

    def _signals(self, given: dict[str, Any]) -> Signals:
        signals = Signals()
        lengths: dict[str, int] = {}
        if "p" in self.reads and is_skipped(given["p"]) and "e" in self.reads and np.shape(given["w"])[1:] == (1,):
            given["p"] = np.ones((1, as_matrix(given["e"], f"{self.name}: e").shape[1]))
        one_sample = any(np.ndim(given[name]) == 0 for name in self.reads if _AXES[name] == "SQ")
        for name in self.reads:
            if is_skipped(given[name]):
                raise ArgumentTypeError(f"{self.name} needs {', '.join(self.reads)}, but {name} is empty.")
            convert = as_column if one_sample and name == "p" else as_matrix
            setattr(signals, name, value := convert(given[name], f"{self.name}: {name}"))
            for axis, length in zip(_AXES[name], value.shape, strict=True):
                if lengths.setdefault(axis, length) != length:
                    sizes = ", ".join(f"{k} is {shape_text(v.shape)}" for k, v in vars(signals).items() if k in _AXES)
                    wanted = ", ".join(f"{k} {' x '.join(_AXES[k])}" for k in self.reads)
                    raise SizeError(f"{self.name}: {sizes}; expected {wanted}.")
        return signals


_AXES = {"w": "SR", "p": "RQ", "n": "SQ", "a": "SQ", "e": "SQ", "gW": "SR", "gA": "SQ", "d": "SS"}


def _rule(reads: str, columnwise: bool = False, **defaults: float) -> Callable[[Callable[..., Array]], Rule]:
    return lambda change: Rule(change, reads, columnwise, defaults)


def _towards_inputs(s: Signals, pull: Array) -> Array:
    """The sum over the samples of pull * (p' - w)."""
    if pull.shape[1] == 1:
        return pull * (s.p.T - s.w if s.offsets is None else s.offsets)
    change: Array = pull @ s.p.T - pull.sum(axis=1, keepdims=True) * s.w
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("p e", columnwise=True, lr=0.01)
def learnwh(s: Signals, lr: float) -> Array:
    """Widrow-Hoff (least mean squares) rule: dW = lr e p', summed over the samples.

    >>> learnwh(p=[[1], [2]], e=3, lr=0.1)
    array([[0.3, 0.6]])
    >>> learnwh([], [[1], [2]], [], [], [], [], 3, [], [], [], Struct(lr=0.1), [])
    array([[0.3, 0.6]])
    """
    return lr * learnp.change(s)


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("p e", columnwise=True)
def learnp(s: Signals) -> Array:
    """Perceptron rule: dW = e p'.

    >>> learnp(p=[[1], [2]], e=-1)
    array([[-1., -2.]])
    """
    change: Array = s.e.dot(s.p.T)
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("p e")
def learnpn(s: Signals) -> Array:
    """Normalised perceptron rule, which an outlier cannot dominate: dW = e p' / sqrt(1 + p'p).

    >>> learnpn(p=[[2], [2]], e=3)
    array([[2., 2.]])
    """
    change: Array = s.e / np.sqrt(1 + np.square(s.p).sum(axis=0)) @ s.p.T
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("gW", columnwise=True, lr=0.01)
def learngd(s: Signals, lr: float) -> Array:
    """Gradient descent: dW = lr gW, where gW points downhill.

    >>> learngd(gW=[[1, 2]], lr=0.5)
    array([[0.5, 1. ]])
    """
    return lr * s.gW


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("gW", columnwise=True, lr=0.01, mc=0.9)
def learngdm(s: Signals, lr: float, mc: float) -> Array:
    """Gradient descent with momentum: dW = mc dW_previous + (1 - mc) lr gW.

    >>> dW, ls = learngdm(gW=[[1, 2]], lr=1, mc=0.5, nargout=2)
    >>> learngdm(gW=[[1, 2]], lr=1, mc=0.5, ls=ls)
    array([[0.75, 1.5 ]])
    """
    change = (1 - mc) * lr * s.gW
    if "dw" in s.state:
        change += mc * s.state["dw"]
    s.state["dw"] = change
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("p a", columnwise=True, lr=0.01)
def learnh(s: Signals, lr: float) -> Array:
    """Hebb's rule: dW = lr a p'.

    >>> learnh(p=[[1], [2]], a=1, lr=0.5)
    array([[0.5, 1. ]])
    """
    return lr * s.a @ s.p.T


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a", columnwise=True, dr=0.01, lr=0.1)
def learnhd(s: Signals, dr: float, lr: float) -> Array:
    """Hebb's rule with decay: dW = lr a p' - dr W.

    >>> learnhd(w=[[1, 1]], p=[[1], [2]], a=1, lr=0.5, dr=0.25)
    array([[0.25, 0.75]])
    """
    return learnh.change(s, lr) - dr * s.w


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a", columnwise=True, lr=0.01)
def learnis(s: Signals, lr: float) -> Array:
    """Instar rule: dW = lr a (p' - W).

    >>> learnis(w=[[0, 0]], p=[[1], [2]], a=1, lr=0.5)
    array([[0.5, 1. ]])
    """
    return _towards_inputs(s, lr * s.a)


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a", columnwise=True, lr=0.01)
def learnos(s: Signals, lr: float) -> Array:
    """Outstar rule: dW = lr (a - W) p'.

    >>> learnos(w=[[0], [0]], p=1, a=[[1], [2]], lr=0.5).T
    array([[0.5, 1. ]])
    """
    change: Array = lr * (s.a @ s.p.T - s.w * s.p.sum(axis=1))
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a", columnwise=True, lr=0.01)
def learnk(s: Signals, lr: float) -> Array:
    """Kohonen's rule: dW = lr (p' - W) for the neurons whose output is not 0.

    >>> learnk(w=[[0, 0], [4, 4]], p=[[1], [2]], a=[[1], [0]], lr=0.5) + 0
    array([[0.5, 1. ],
           [0. , 0. ]])
    """
    return _towards_inputs(s, lr * (s.a if s.has_one_winner else s.a != 0))


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w a", lr=0.001)
def learncon(s: Signals, lr: float) -> Array:
    """Conscience: a bias is e / c, where the share of wins c moves as c <- (1 - lr) c + lr a.

    >>> learncon(w=initcon(2), a=[[1], [0]], lr=0.5).T.round(4)
    array([[-1.8122,  5.4366]])
    """
    wins = s.a if s.a.shape[1] == 1 else s.a.mean(axis=1, keepdims=True)
    return np.e / ((1 - lr) * np.e / s.w + lr * wins) - s.w


def _neighbourhood(s: Signals, radius: float) -> Array:
    """1 on the diagonal, and 0.5 for other neurons within the radius. It changes only now and then."""
    low, high = s.state.get("between", (0, 0))
    if not low <= radius < high:
        near = s.d <= radius
        s.state["near"] = (near + np.eye(len(near))) / 2
        s.state["between"] = s.d[near].max(initial=-np.inf), s.d[~near].min(initial=np.inf)
    table: Array = s.state["near"]
    return table


def _next_step(s: Signals) -> float:
    step: float = s.state.get("step", 0.0)
    s.state["step"] = step + 1.0
    return step


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a d", order_lr=0.9, order_steps=1000, tune_lr=0.02, tune_nd=1)
def learnsom(s: Signals, order_lr: float, order_steps: float, tune_lr: float, tune_nd: float) -> Array:
    """Self-organising map: dW = lr a (p' - W), with a = 1 for the winner and 0.5 for its neighbours.

    Over `order_steps` the rate falls from `order_lr` to `tune_lr` and the neighbourhood from the whole map to 1.
    After that the neighbourhood is `tune_nd`, and the rate falls as 1 / step.

    >>> learnsom(w=[[0], [0]], p=1, a=[[1], [0]], d=[[0, 1], [1, 0]]).T
    array([[0.9 , 0.45]])
    """
    if (step := _next_step(s)) < order_steps:
        if "nd_max" not in s.state:
            s.state["nd_max"] = float(s.d.max())
        left = 1 - step / order_steps
        lr, radius = tune_lr + (order_lr - tune_lr) * left, 1 + (s.state["nd_max"] - 1) * left
    else:
        lr, radius = tune_lr * (order_steps / step if order_steps else 1), tune_nd
    near = _neighbourhood(s, radius + 1e-5)
    if s.has_one_winner and s.offsets is not None:
        # The product spreads the winner's neighbourhood over the inputs and scales it, in one quick call.
        rates = s.state["rates"] if "rates" in s.state else s.state.setdefault("rates", np.empty(s.p.shape))
        rates.fill(lr)
        change: Array = rates.dot(near[s.a.argmax(), None]).T
        return np.multiply(change, s.offsets, change)
    return _towards_inputs(s, lr * near.dot(s.a))


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a d", init_neighborhood=3, steps=100)
def learnsomb(s: Signals, init_neighborhood: float, steps: float) -> Array:
    """Batch self-organising map: each weight moves to the mean of the inputs won within its neighbourhood.

    Its own wins count double, or a map that one neighbourhood covers would collapse to a point. The neighbourhood
    shrinks from `init_neighborhood` to 1 over `steps`, and then holds the neuron alone.

    >>> learnsomb(w=[[0], [9]], p=[[1, 3]], a=[[1, 1], [0, 0]], d=[[0, 5], [5, 0]]).T
    array([[2., 0.]])
    """
    step = _next_step(s)
    near = _neighbourhood(s, 1 + (init_neighborhood - 1) * (1 - step / steps) if steps else 0)
    wins = s.a * (uniform(*s.a.shape) < 0.9)
    counts = near @ wins.sum(axis=1, keepdims=True)
    means = np.divide(near @ (wins @ s.p.T), counts, out=s.w.copy(), where=counts > 0)
    change: Array = means - s.w
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a gA", lr=0.01)
def learnlv1(s: Signals, lr: float) -> Array:
    """LVQ1: the winner moves towards the input if its class is right (gA >= 0), and away if not.

    >>> learnlv1(w=[[0, 0]], p=[[1], [2]], a=1, gA=-1, lr=0.5)
    array([[-0.5, -1. ]])
    """
    return _towards_inputs(s, s.a * np.where(s.gA >= 0, lr, -lr))


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p n gA", lr=0.01, window=0.25)
def learnlv2(s: Signals, lr: float, window: float) -> Array:
    """LVQ2.1: where the winner is wrong, the runner-up right and the input near their midplane, both move.

    >>> learnlv2(w=[[0], [2]], p=0.9, n=[[-0.9], [-1.1]], gA=[[-1], [1]], lr=0.5).T
    array([[-0.45, -0.55]])
    """
    pull = np.zeros_like(s.n)
    if len(pull) > 1:
        first, second = ((rank, np.arange(pull.shape[1])) for rank in np.argsort(-s.n, axis=0, kind="stable")[:2])
        in_window = np.abs(s.n[first]) > (1 - window) / (1 + window) * np.abs(s.n[second])
        pull[second] = lr * (in_window & (s.gA[first] < 0) & (s.gA[second] > 0))
        pull[first] = -pull[second]
    return _towards_inputs(s, pull)
