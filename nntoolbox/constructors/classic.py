"""Multilayer networks as versions 4 to 6 make them. Each constructor has two forms.

With ranges, as in ``newff(PR, S, TF, BTF, BLF, PF)``, S lists every layer, and nothing is scaled or divided.
With data, as in ``newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)``, S lists the hidden layers.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox.constructors.dynamic import add_feedback_input, add_self_loops, or_default, set_delays, warn_if_cut_off
from nntoolbox.constructors.loops import closeloop
from nntoolbox.constructors.multilayer import SCALING, cascade, layered
from nntoolbox.constructors.parts import ranges_of, sample_data
from nntoolbox.core.arrays import as_counts, given, is_skipped
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Literals, constructor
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


def _built(function: str, bound: dict[str, Any], trainFcn: str = "trainlm", output: str = "purelin") -> Network:
    """The network, before any delays are set and before its weights are drawn."""
    sizes = as_counts(given(bound["S"], []), f"{function}: S, the layer sizes,", 1).tolist()
    if "T" in bound:
        sizes.append(0)  # the output layer, which T will size
    if not sizes:
        raise SizeError(f"{function}: S is empty; it needs the size of each layer.")
    transfers = _transfers(function, bound["TF"], len(sizes), output if "T" in bound else "tansig")
    net = layered(sizes, transfers, given(bound["BTF"], trainFcn), bound["BLF"], bound["PF"])
    if "T" not in bound:
        net.input.range = ranges_of(bound["PR"], f"{function}: PR")
        return net
    net.input.processFcns = _chosen(bound["IPF"], ("fixunknowns", *SCALING))
    net.output.processFcns = _chosen(bound["OPF"], SCALING)
    net.input.exampleInput = sample_data(bound["P"], f"{function}: P")
    net.output.exampleOutput = sample_data(bound["T"], f"{function}: T")
    net.divideFcn = _chosen(bound["DDF"], "dividerand")
    return net


def _dynamic(net: Network) -> Network:
    net.divideMode = "sampletime"
    return initialise(net)


@constructor()
def newff(*arguments: Any, **named: Any) -> Network:
    """A feed-forward network, trained by backpropagation.

    Each layer computes a = TF(W p + b) from the one before.

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newff(PR, S, TF, BTF, BLF, PF)
        newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "trainlm", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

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
    """A cascade-forward network: as `newff`, but each layer also sees the input and every earlier layer.

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newcf(PR, S, TF, BTF, BLF, PF)
        newcf(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "trainlm", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newcf([[0, 1]], [3, 1]).IW[1, 0].shape
    (1, 1)
    """
    return initialise(cascade(_built("newcf", _bind("newcf", (), arguments, named))))


@constructor()
def newfit(*arguments: Any, **named: Any) -> Network:
    """A feed-forward network for fitting functions: `newff` under another name.

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newfit(PR, S, TF, BTF, BLF, PF)
        newfit(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "trainlm", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newfit([0, 1, 2], [1, 3, 2], 4).layers[1].transferFcn
    'purelin'
    """
    return initialise(_built("newfit", _bind("newfit", (), arguments, named)))


@constructor()
def newpr(*arguments: Any, **named: Any) -> Network:
    """A feed-forward network for classes: `newff` with a `tansig` output and `trainscg`.

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newpr(PR, S, TF, BTF, BLF, PF)
        newpr(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`.
    BTF, BLF, PF : functions, default "trainscg", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newpr([0, 1, 2], ind2vec([1, 2, 1]), 4).trainFcn
    'trainscg'
    """
    return initialise(_built("newpr", _bind("newpr", (), arguments, named), "trainscg", "tansig"))


@constructor()
def newelm(*arguments: Any, **named: Any) -> Network:
    """Elman's network: as `newff`, but each hidden layer also sees its own last output.

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newelm(PR, S, TF, BTF, BLF, PF)
        newelm(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "traingdx", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newelm([[0, 1]], [3, 1]).LW[0, 0].shape
    (3, 3)
    """
    return _dynamic(add_self_loops(_built("newelm", _bind("newelm", (), arguments, named), "traingdx"), 1))


@constructor()
def newlrn(*arguments: Any, **named: Any) -> Network:
    """A layer-recurrent network: `newelm`, trained by `trainlm`.

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newlrn(PR, S, TF, BTF, BLF, PF)
        newlrn(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "trainlm", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newlrn([0, 1, 2], [1, 3, 2], 3).numLayerDelays
    1
    """
    return _dynamic(add_self_loops(_built("newlrn", _bind("newlrn", (), arguments, named)), 1))


@constructor()
def newfftd(*arguments: Any, **named: Any) -> Network:
    """A feed-forward network on the past values of its input.

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newfftd(PR, ID, S, TF, BTF, BLF, PF)
        newfftd(P, T, ID, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    ID : rising row of int, default [0, 1]
        The input delays. An empty row leaves that connection out.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "trainlm", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newfftd([[0, 1]], [0, 1], [5, 1]).IW[0, 0].shape
    (5, 2)
    """
    bound = _bind("newfftd", ("ID",), arguments, named)
    net = set_delays(_built("newfftd", bound), [or_default(bound["ID"], [0, 1])])
    return _dynamic(warn_if_cut_off(net, "newfftd"))


@constructor(literals=Literals.NESTED)
def newdtdnn(*arguments: Any, **named: Any) -> Network:
    """A feed-forward network with a delay line before every layer.

    It has the two forms of `newff`, with the delays after the sizes::

        newdtdnn(PR, S, D, TF, BTF, BLF, PF)
        newdtdnn(P, T, S, D, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR, P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF
        As for `newff`.
    D : Cell or list of rows, default no delays
        The delays before each layer.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newdtdnn([[0, 1]], [5, 1], [[0, 1], [0, 1, 2]]).LW[1, 0].shape
    (1, 15)
    """
    if "D" in named:
        delays = named.pop("D")
    else:
        at = 2 if len(arguments) > 2 and _lists_delays(arguments[2]) else 3
        delays, arguments = arguments[at] if len(arguments) > at else None, arguments[:at] + arguments[at + 1 :]
    net = _built("newdtdnn", _bind("newdtdnn", (), arguments, named))
    if not is_skipped(delays) and not (isinstance(delays, Cell | list | tuple) and len(delays) == net.numLayers):
        raise SizeError(f"newdtdnn: D needs a row of delays for each of the {net.numLayers} layers.")
    return _dynamic(warn_if_cut_off(set_delays(net, list(given(delays, []))), "newdtdnn"))


def _lists_delays(value: Any) -> bool:
    """Whether it has a row for each layer, and so cannot be a row of sizes."""
    return isinstance(value, Cell) or (isinstance(value, list | tuple) and len(value) > 1 and any(map(np.ndim, value)))


def _narx(function: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Network:
    bound = _bind(function, ("ID", "OD"), arguments, named)
    fed_back = None
    if isinstance(bound.get("PR"), Cell) and len(bound["PR"]) == 2:
        bound["PR"], fed_back = bound["PR"]
    net = set_delays(_built(function, bound), [or_default(bound["ID"], [0, 1])])
    if fed_back is not None:
        net.output.range = ranges_of(fed_back, f"{function}: PR")
    return warn_if_cut_off(add_feedback_input(net, or_default(bound["OD"], [1, 2])), function)


@constructor()
def newnarxsp(*arguments: Any, **named: Any) -> Network:
    """An open-loop NARX network, whose second input is the true output.

    y(t) = f(y(t - 1), ..., p(t), p(t - 1), ...).

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newnarxsp(Cell([PR1, PR2]), ID, OD, S, TF, BTF, BLF, PF)
        newnarxsp(P, T, ID, OD, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input. Here it is a Cell of two: those of the inputs, and those of the outputs.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    ID : rising row of int, default [0, 1]
        The input delays. An empty row leaves that connection out.
    OD : rising row of int, default [1, 2]
        The delays of the output that is fed back. An empty row leaves that connection out.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "trainlm", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newnarxsp([0, 1, 2], [1, 3, 2], [1, 2], [1, 2], 5).numInputs
    2
    """
    return _dynamic(_narx("newnarxsp", arguments, named))


@constructor()
def newnarx(*arguments: Any, **named: Any) -> Network:
    """A closed-loop NARX network, which sees the past of its input and of its own output.

    y(t) = f(y(t - 1), ..., p(t), p(t - 1), ...).

    It has two forms. In the first nothing is scaled or divided. In the second the data are scaled, and `train` divides
    them to stop early. The arguments can also be given by keyword::

        newnarx(PR, ID, OD, S, TF, BTF, BLF, PF)
        newnarx(P, T, ID, OD, S, TF, BTF, BLF, PF, IPF, OPF, DDF)

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    P, T : R x Q and S x Q matrices, or sequences
        Samples of the inputs and the targets.
    ID : rising row of int, default [0, 1]
        The input delays. An empty row leaves that connection out.
    OD : rising row of int, default [1, 2]
        The delays of the output that is fed back. An empty row leaves that connection out.
    S : row of int
        The number of neurons in every layer; in the second form, in every hidden layer.
    TF : list of transfer functions, optional
        That of each layer. By default they are `tansig`, with a `purelin` output in the second form.
    BTF, BLF, PF : functions, default "trainlm", "learngdm" and "mse"
        The training, learning and performance functions.
    IPF, OPF : lists of processing functions, optional
        For the inputs and the outputs: by default `removeconstantrows` and `mapminmax`, after `fixunknowns` for the
        inputs. ``Cell()`` or ``""`` asks for none.
    DDF : division function, default "dividerand"
        ``""`` trains on every sample.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newnarx([[0, 1]], [0, 1], [1, 2], [5, 1]).LW[0, 1].shape
    (5, 2)
    """
    return _dynamic(closeloop(_narx("newnarx", arguments, named)))


@constructor()
def sp2narx(net: Network) -> Network:
    """Close the loop of a `newnarxsp` network: the name that `closeloop` had before version 7.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.

    Returns
    -------
    net : Network
        A copy that is fed its own outputs.

    Examples
    --------
    >>> sp2narx(newnarxsp([0, 1, 2], [1, 3, 2], [1, 2], [1, 2], 5)).numInputs
    1
    """
    return closeloop(net)
