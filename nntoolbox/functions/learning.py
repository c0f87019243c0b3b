"""Learning rules: the change to one weight matrix, from the signals around it. A bias is a weight on an input of 1."""

from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_column, as_matrix, as_number, is_skipped, outputs, shape_text
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError, UnknownNameError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.random import uniform
from nntoolbox.core.registry import Parameter, Record, or_older_form
from nntoolbox.core.struct import Struct, fields_of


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


_AXES = {"w": "SR", "p": "RQ", "n": "SQ", "a": "SQ", "e": "SQ", "gW": "SR", "gA": "SQ", "d": "SS"}
_MEANINGS = {
    "w": "The weights of S neurons on R inputs, or their S x 1 bias.",
    "p": "The inputs, with a column for each of Q samples.",
    "n": "The net inputs.",
    "a": "The outputs.",
    "e": "The errors: the targets less the outputs.",
    "gW": "The downhill gradient of the performance by the weights.",
    "gA": "The downhill gradient of the performance by the outputs.",
    "d": "The distances between the neurons.",
}
_USAGE = """\
Name it as the ``learnFcn`` of a weight or a bias. To use it by hand, pass MATLAB's twelve arguments, as in
``{name}(w, p, z, n, a, t, e, gW, gA, d, lp, ls)``, or just those that it reads, by keyword.
``{name}("pdefaults")`` gives its default parameters, ``"pnames"`` their names, and ``"needg"`` whether it reads
a gradient.

Parameters
----------
{signals}
{unread} : optional
    This rule does not read them, so they may be empty.
lp, **parameters : Struct or keywords, optional
    The rule's parameters, if it has any.
ls : Struct, optional
    The state that the last call returned.

Returns
-------
dW : S x R array
    The change to add to the weights.
LS : Struct
    With ``nargout=2``, the state for the next call.
"""


class LearningRule(Record):
    """The change to one weight matrix or bias, which its ``learnFcn`` names."""

    kind = "learning function"
    parameters_home = "learnParam"

    def __init__(
        self, change: Callable[..., Array], reads: str, columnwise: bool, parameters: dict[str, Parameter]
    ) -> None:
        super().__init__(change, parameters)
        self.change, self.reads = change, reads.split()
        # Each column changes by its own input alone, so neighbouring weights and biases can be updated as one.
        self.columnwise = columnwise
        self.usage = _USAGE.format(
            name=self.name,
            signals="\n".join(f"{k} : {' x '.join(_AXES[k])}, no default\n    {_MEANINGS[k]}" for k in self.reads),
            unread=", ".join(name for name in (*_AXES, "z", "t") if name not in self.reads),
        )

    @overload
    def __call__(self, question: str, /) -> Struct | Cell | bool: ...
    @overload
    def __call__(self, *arguments: Any, nargout: Literal[1] = 1, **named: Any) -> Array: ...
    @overload
    def __call__(self, *arguments: Any, nargout: Literal[2], **named: Any) -> tuple[Array, Struct]: ...
    @or_older_form  # type: ignore[misc]
    @np.errstate(all="ignore")
    def __call__(
        self, w: Any = None, p: Any = None, z: Any = None, n: Any = None, a: Any = None, t: Any = None,
        e: Any = None, gW: Any = None, gA: Any = None, d: Any = None, lp: Any = None, ls: Any = None,
        *, nargout: int = 1, **parameters: Any,
    ) -> Any:  # fmt: skip
        if isinstance(w, str):
            return self._answer(w)
        signals = self._signals({"w": w, "p": p, "n": n, "a": a, "e": e, "gW": gW, "gA": gA, "d": d})
        # Scripts fill the arguments that a rule does not use with any number.
        is_filler = not is_skipped(ls) and isinstance(ls, int | float | list | np.ndarray)
        if not (is_skipped(ls) or is_filler):
            signals.state = vars(duplicate(Struct(fields_of(ls, f"{self.name}: ls"))))
        settings = self.merged(() if is_skipped(lp) else (lp,), parameters)
        change = self.change(signals, **self.numbers(settings, f"{self.name}: lp"))
        if is_filler and signals.state:
            raise ArgumentTypeError(f"{self.name}: ls must be empty, or the state that the last call returned.")
        return outputs(self.name, nargout, change.copy(), Struct(signals.state))

    def _answer(self, question: str) -> Struct | Cell | bool:
        match question:
            case "pdefaults" | "defaultParam":
                return self.parameters()
            case "pnames":
                return Cell(list(self.defaults))
            case "needg":
                return "gW" in self.reads or "gA" in self.reads
        raise UnknownNameError(f"{self.name}: expected weights, 'pdefaults', 'pnames' or 'needg'; got {question!r}.")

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


_RATE = Parameter(0.01, "The learning rate.")


def _rule(
    reads: str, columnwise: bool = False, **parameters: Parameter
) -> Callable[[Callable[..., Array]], LearningRule]:
    return lambda change: LearningRule(change, reads, columnwise, parameters)


def _towards_inputs(s: Signals, pull: Array) -> Array:
    """The sum over the samples of pull * (p' - w)."""
    if pull.shape[1] == 1:
        return pull * (s.p.T - s.w if s.offsets is None else s.offsets)
    change: Array = pull @ s.p.T - pull.sum(axis=1, keepdims=True) * s.w
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("p e", columnwise=True, lr=_RATE)
def learnwh(s: Signals, lr: float) -> Array:
    """Widrow-Hoff (least mean squares) rule: dW = lr e p', summed over the samples.

    Examples
    --------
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

    Examples
    --------
    >>> learnp(p=[[1], [2]], e=-1)
    array([[-1., -2.]])
    """
    change: Array = s.e.dot(s.p.T)
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("p e")
def learnpn(s: Signals) -> Array:
    """Normalised perceptron rule, which an outlier cannot dominate: dW = e p' / sqrt(1 + p'p).

    Examples
    --------
    >>> learnpn(p=[[2], [2]], e=3)
    array([[2., 2.]])
    """
    change: Array = s.e / np.sqrt(1 + np.square(s.p).sum(axis=0)) @ s.p.T
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("gW", columnwise=True, lr=_RATE)
def learngd(s: Signals, lr: float) -> Array:
    """Gradient descent: dW = lr gW, where gW points downhill.

    Examples
    --------
    >>> learngd(gW=[[1, 2]], lr=0.5)
    array([[0.5, 1. ]])
    """
    return lr * s.gW


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule(
    "gW",
    columnwise=True,
    lr=_RATE,
    mc=Parameter(0.9, "The momentum: the share of the last change that is kept, from 0 to 1."),
)
def learngdm(s: Signals, lr: float, mc: float) -> Array:
    """Gradient descent with momentum: dW = mc dW_previous + (1 - mc) lr gW.

    Examples
    --------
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
@_rule("p a", columnwise=True, lr=_RATE)
def learnh(s: Signals, lr: float) -> Array:
    """Hebb's rule: dW = lr a p'.

    Examples
    --------
    >>> learnh(p=[[1], [2]], a=1, lr=0.5)
    array([[0.5, 1. ]])
    """
    return lr * s.a @ s.p.T


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule(
    "w p a",
    columnwise=True,
    dr=Parameter(0.01, "The decay rate: the share of each weight that is forgotten."),
    lr=_RATE.with_default(0.1),
)
def learnhd(s: Signals, dr: float, lr: float) -> Array:
    """Hebb's rule with decay: dW = lr a p' - dr W.

    Examples
    --------
    >>> learnhd(w=[[1, 1]], p=[[1], [2]], a=1, lr=0.5, dr=0.25)
    array([[0.25, 0.75]])
    """
    return learnh.change(s, lr) - dr * s.w


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a", columnwise=True, lr=_RATE)
def learnis(s: Signals, lr: float) -> Array:
    """Instar rule: dW = lr a (p' - W).

    Examples
    --------
    >>> learnis(w=[[0, 0]], p=[[1], [2]], a=1, lr=0.5)
    array([[0.5, 1. ]])
    """
    return _towards_inputs(s, lr * s.a)


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a", columnwise=True, lr=_RATE)
def learnos(s: Signals, lr: float) -> Array:
    """Outstar rule: dW = lr (a - W) p'.

    Examples
    --------
    >>> learnos(w=[[0], [0]], p=1, a=[[1], [2]], lr=0.5).T
    array([[0.5, 1. ]])
    """
    change: Array = lr * (s.a @ s.p.T - s.w * s.p.sum(axis=1))
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a", columnwise=True, lr=_RATE)
def learnk(s: Signals, lr: float) -> Array:
    """Kohonen's rule: dW = lr (p' - W) for the neurons whose output is not 0.

    Examples
    --------
    >>> learnk(w=[[0, 0], [4, 4]], p=[[1], [2]], a=[[1], [0]], lr=0.5) + 0
    array([[0.5, 1. ],
           [0. , 0. ]])
    """
    return _towards_inputs(s, lr * (s.a if s.has_one_winner else s.a != 0))


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w a", lr=_RATE.with_default(0.001))
def learncon(s: Signals, lr: float) -> Array:
    """Conscience: a bias is e / c, where the share of wins c moves as c <- (1 - lr) c + lr a.

    Examples
    --------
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
@_rule(
    "w p a d",
    order_lr=Parameter(0.9, "The learning rate at the start of the ordering phase."),
    order_steps=Parameter(1000, "The number of steps in the ordering phase."),
    tune_lr=Parameter(0.02, "The learning rate at the start of the tuning phase."),
    tune_nd=Parameter(1, "The radius of the neighbourhood in the tuning phase."),
)
def learnsom(s: Signals, order_lr: float, order_steps: float, tune_lr: float, tune_nd: float) -> Array:
    """Self-organising map: dW = lr a (p' - W), with a = 1 for the winner and 0.5 for its neighbours.

    Over `order_steps` the rate falls from `order_lr` to `tune_lr` and the neighbourhood from the whole map to 1.
    After that the neighbourhood is `tune_nd`, and the rate falls as 1 / step.

    Examples
    --------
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


@toolbox_function("dW LS", infer.if_first_real(REALS), is_random=True)
@_rule(
    "w p a d",
    init_neighborhood=Parameter(3, "The radius of the neighbourhood at the start."),
    steps=Parameter(100, "The number of steps over which the radius shrinks to 1."),
)
def learnsomb(s: Signals, init_neighborhood: float, steps: float) -> Array:
    """Batch self-organising map: each weight moves to the mean of the inputs won within its neighbourhood.

    Its own wins count double, or a map that one neighbourhood covers would collapse to a point. The neighbourhood
    shrinks from `init_neighborhood` to 1 over `steps`, and then holds the neuron alone. At each step a tenth of the
    wins, picked at random, are left out.

    Examples
    --------
    >>> learnsomb(w=[[0], [9]], p=[[1, 3]], a=[[1, 1], [0, 0]], d=[[0, 5], [5, 0]]).T
    array([[2., 0.]])
    """
    step = _next_step(s)
    near = _neighbourhood(s, 1 + (init_neighborhood - 1) * (1 - step / steps) if steps else 0)
    # MATLAB draws for every neuron and sample, though only the winners' draws matter.
    neurons, samples = np.divmod(np.flatnonzero(s.a != 0), s.a.shape[1])
    counted = uniform(*s.a.shape)[neurons, samples] < 0.9
    wins = s.a[neurons, samples] * counted
    counts = near @ np.bincount(neurons, wins, len(s.w))[:, None]
    # One count sums the won inputs for every weight, without a product by all the losers' zeros.
    places = neurons * len(s.p) + np.arange(len(s.p))[:, None]
    sums = np.bincount(places.ravel(), (s.p.take(samples, axis=1) * wins).ravel(), s.w.size).reshape(s.w.shape)
    means = np.divide(near @ sums, counts, out=s.w.copy(), where=counts > 0)
    change: Array = means - s.w
    return change


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p a gA", lr=_RATE)
def learnlv1(s: Signals, lr: float) -> Array:
    """LVQ1: the winner moves towards the input if its class is right (gA >= 0), and away if not.

    Examples
    --------
    >>> learnlv1(w=[[0, 0]], p=[[1], [2]], a=1, gA=-1, lr=0.5)
    array([[-0.5, -1. ]])
    """
    return _towards_inputs(s, s.a * np.where(s.gA >= 0, lr, -lr))


@toolbox_function("dW LS", infer.if_first_real(REALS))
@_rule("w p n gA", lr=_RATE, window=Parameter(0.25, "How near the midplane the input must be, from 0 to 1."))
def learnlv2(s: Signals, lr: float, window: float) -> Array:
    """LVQ2.1: where the winner is wrong, the runner-up right and the input near their midplane, both move.

    Examples
    --------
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
