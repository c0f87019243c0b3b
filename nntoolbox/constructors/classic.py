"""Multilayer networks as versions 4 to 6 make them. Each constructor has two forms.

With ranges, as in ``newff(PR, S, TF, BTF, BLF, PF)``, S lists every layer, and nothing is scaled or divided.
With data, as in ``newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)``, S lists the hidden layers.
"""

from typing import Any

import numpy as np

from nntoolbox.constructors.dynamic import feed_back, recur, set_delays
from nntoolbox.constructors.loops import closeloop
from nntoolbox.constructors.multilayer import SCALING, cascade, layered
from nntoolbox.constructors.parts import ranges_of, sample_data
from nntoolbox.core.arrays import as_counts, given, is_skipped
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import constructor
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.sequences import joined
from nntoolbox.engine.initialisation import initialise
from nntoolbox.model.network import Network
from nntoolbox.model.properties import function_list

_FUNCTIONS = ("TF", "BTF", "BLF", "PF")
_PROCESSING = ("IPF", "OPF", "DDF")


def _names_functions(value: Any) -> bool:
    first = value[0] if isinstance(value, Cell | list | tuple) and len(value) else value
    return isinstance(first, str | set) or callable(first)


def _lists_sizes(value: Any) -> bool:
    if isinstance(value, Cell):
        return False
    sizes = joined(value, "S")
    return 1 in sizes.shape and bool(((sizes >= 1) & (sizes % 1 == 0)).all())


def _bind(function: str, delays: tuple[str, ...], arguments: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    """The arguments by name. The form with data has one more, so what comes after the first form's S tells which."""
    telling = arguments[len(delays) + 2] if len(arguments) > len(delays) + 2 else None
    if "T" in named or "PR" in named:
        with_data = "T" in named
    elif len(arguments) < len(delays) + 2:
        with_data = len(arguments) > 1 and "S" in named
    elif is_skipped(telling):
        second, columns = arguments[len(delays) + 1], joined(arguments[0], f"{function}: P").shape[1]
        # Whole-numbered targets look like sizes, but there is one for each sample.
        with_data = "S" in named or not _lists_sizes(second) or (not delays and 2 < columns == np.size(second))
    else:
        with_data = not _names_functions(telling)
    names = ("P", "T", *delays, "S", *_FUNCTIONS, *_PROCESSING) if with_data else ("PR", *delays, "S", *_FUNCTIONS)
    bound = dict(zip(names, arguments, strict=False))
    if len(arguments) > len(names) or not named.keys() <= set(names) - bound.keys() or names[0] not in bound | named:
        raise ArgumentTypeError(f"{function}: in this form the arguments are ({', '.join(names)}), each given once.")
    return dict.fromkeys(names) | bound | named


def _transfers(function: str, TF: Any, count: int, last: str) -> list[Any]:
    named = function_list(TF, f"{function}: TF")
    if len(named) > count:
        warn(f"{function}: TF names {len(named)} functions for {count} layers, so the rest are not used.")
    defaults = ["tansig"] * (count - 1) + [last]
    return [given(name, default) for name, default in zip([*named, *[None] * count], defaults, strict=False)]


def _chosen(functions: Any, default: Any) -> Any:
    """An empty `Cell` or empty text asks for no function, where ``[]`` leaves the default."""
    return functions if isinstance(functions, Cell | str) else given(functions, default)


def _built(function: str, a: dict[str, Any], trainFcn: str = "trainlm", output: str = "purelin") -> Network:
    """The network, before any delays are set and before its weights are drawn."""
    sizes = as_counts(given(a["S"], []), f"{function}: S, the layer sizes,", 1).tolist() + [0] * ("T" in a)
    if not sizes:
        raise SizeError(f"{function}: S is empty; it needs the size of each layer.")
    transfers = _transfers(function, a["TF"], len(sizes), output if "T" in a else "tansig")
    net = layered(sizes, transfers, given(a["BTF"], trainFcn), a["BLF"], a["PF"])
    if "T" not in a:
        net.input.range = ranges_of(a["PR"], f"{function}: PR")
        return net
    net.input.processFcns = _chosen(a["IPF"], ("fixunknowns", *SCALING))
    net.output.processFcns = _chosen(a["OPF"], SCALING)
    net.input.exampleInput = sample_data(a["P"], f"{function}: P")
    net.output.exampleOutput = sample_data(a["T"], f"{function}: T")
    net.divideFcn = _chosen(a["DDF"], "dividerand")
    return net


def _dynamic(net: Network) -> Network:
    net.divideMode = "sampletime"
    return initialise(net)


@constructor()
def newff(*arguments: Any, **named: Any) -> Network:
    """A feed-forward network: ``newff(PR, S, TF, BTF, BLF, PF)``, or ``newff(P, T, S, TF, ..., PF, IPF, OPF, DDF)``.

    Parameters
    ----------
    PR : R x 2 ranges of the inputs
        In this form `S` lists every layer, and nothing is scaled or divided.
    P, T : sample inputs and targets
        In this form `S` lists the hidden layers, the data are scaled by `mapminmax`, and `train` divides them.
    TF : each layer's transfer function
        By default `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : the training, learning and performance functions
        By default `trainlm`, `learngdm` and `mse`.
    IPF, OPF, DDF : the input and output processing, and the division
        ``Cell()`` or ``""`` turns one off.

    Examples
    --------
    >>> P, T = [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0]
    >>> net = newff(minmax(P), [4, 1], ["tansig", "purelin"])
    >>> abs(train(net, P, T)(P).round())
    array([[0., 1., 1., 0.]])
    """
    return initialise(_built("newff", _bind("newff", (), arguments, named)))


@constructor()
def newcf(*arguments: Any, **named: Any) -> Network:
    """As `newff`, but each layer also sees the input and every earlier layer.

    Examples
    --------
    >>> newcf([[0, 1]], [3, 1]).IW[1, 0].shape
    (1, 1)
    """
    return initialise(cascade(_built("newcf", _bind("newcf", (), arguments, named))))


@constructor()
def newfit(*arguments: Any, **named: Any) -> Network:
    """``newfit(P, T, S, ...)``: `newff`, under the name for fitting functions.

    Examples
    --------
    >>> newfit([0, 1, 2], [1, 3, 2], 4).layers[1].transferFcn
    'purelin'
    """
    return initialise(_built("newfit", _bind("newfit", (), arguments, named)))


@constructor()
def newpr(*arguments: Any, **named: Any) -> Network:
    """``newpr(P, T, S, ...)``: `newff` for classes, with a `tansig` output and `trainscg`.

    Examples
    --------
    >>> newpr([0, 1, 2], ind2vec([1, 2, 1]), 4).trainFcn
    'trainscg'
    """
    return initialise(_built("newpr", _bind("newpr", (), arguments, named), "trainscg", "tansig"))


@constructor()
def newelm(*arguments: Any, **named: Any) -> Network:
    """Elman's network: as `newff`, but each hidden layer also sees its own last output. It trains by `traingdx`.

    Examples
    --------
    >>> newelm([[0, 1]], [3, 1]).LW[0, 0].shape
    (3, 3)
    """
    return _dynamic(recur(_built("newelm", _bind("newelm", (), arguments, named), "traingdx"), 1))


@constructor()
def newlrn(*arguments: Any, **named: Any) -> Network:
    """A layer-recurrent network: `newelm`, trained by `trainlm`.

    Examples
    --------
    >>> newlrn([0, 1, 2], [1, 3, 2], 3).numLayerDelays
    1
    """
    return _dynamic(recur(_built("newlrn", _bind("newlrn", (), arguments, named)), 1))


@constructor()
def newfftd(*arguments: Any, **named: Any) -> Network:
    """`newff` with input delays: ``newfftd(PR, ID, S, TF, ...)`` or ``newfftd(P, T, ID, S, TF, ...)``.

    Examples
    --------
    >>> newfftd([[0, 1]], [0, 1], [5, 1]).IW[0, 0].shape
    (5, 2)
    """
    bound = _bind("newfftd", ("ID",), arguments, named)
    return _dynamic(set_delays(_built("newfftd", bound), [given(bound["ID"], [0, 1])]))


def _narx(function: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Network:
    a = _bind(function, ("ID", "OD"), arguments, named)
    fed_back = None
    if isinstance(a.get("PR"), Cell) and len(a["PR"]) == 2:
        a["PR"], fed_back = a["PR"]
    net = set_delays(_built(function, a), [given(a["ID"], [0, 1])])
    if fed_back is not None:
        net.output.range = ranges_of(fed_back, f"{function}: PR")
    return feed_back(net, given(a["OD"], [1, 2]))


@constructor()
def newnarxsp(*arguments: Any, **named: Any) -> Network:
    """An open-loop NARX network, whose second input is the true output.

    Its forms are ``newnarxsp(Cell([PR1, PR2]), ID, OD, S, TF, ...)`` and ``newnarxsp(P, T, ID, OD, S, TF, ...)``,
    with the input delays `ID` and the output delays `OD`.

    Examples
    --------
    >>> newnarxsp([0, 1, 2], [1, 3, 2], [1, 2], [1, 2], 5).numInputs
    2
    """
    return _dynamic(_narx("newnarxsp", arguments, named))


@constructor()
def newnarx(*arguments: Any, **named: Any) -> Network:
    """A closed-loop NARX network: ``newnarx(PR, ID, OD, S, TF, ...)`` or ``newnarx(P, T, ID, OD, S, TF, ...)``.

    Examples
    --------
    >>> newnarx([[0, 1]], [0, 1], [1, 2], [5, 1]).LW[0, 1].shape
    (5, 2)
    """
    return _dynamic(closeloop(_narx("newnarx", arguments, named)))


@constructor()
def sp2narx(net: Network) -> Network:
    """The name that `closeloop` had before version 7.

    Examples
    --------
    >>> sp2narx(newnarxsp([0, 1, 2], [1, 3, 2], [1, 2], [1, 2], 5)).numInputs
    1
    """
    closed: Network = closeloop(net)
    return closed
