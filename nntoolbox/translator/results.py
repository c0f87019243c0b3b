"""What is known of the results of the library's functions, given what is known of their arguments."""

import math
from collections.abc import Callable
from functools import reduce

from nntoolbox.translator.kinds import (
    ANY,
    ARRAY,
    CELL,
    COUNT,
    FLOAT,
    FUNCTION,
    INT,
    LOGICAL,
    LOGICALS,
    MATRIX,
    NETWORK,
    NUMPY,
    REAL,
    REALS,
    SEQUENCE,
    STRUCT,
    STRUCTS,
    TEXT,
    Kind,
    broadcast,
    count,
    join,
)

Rule = Callable[[list[Kind]], Kind]

# On doubles, these are NumPy's functions of the same name. Each has the range of its real results.
NUMPY_FUNCTIONS = {"exp": (0.0, math.inf)} | dict.fromkeys(["sin", "cos", "tanh"], (-1.0, 1.0))
NUMPY_FUNCTIONS |= dict.fromkeys(["tan", "sinh", "cosh"], (-math.inf, math.inf))

RULES: dict[str, Rule] = {}


def _rule(names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        RULES.update(dict.fromkeys(names.split(), rule))
        return rule

    return register


def _always(kind: Kind, names: str) -> None:
    _rule(names)(lambda _: kind)


_always(COUNT, "ndims nnz")
_always(LOGICAL, "isempty isequal isscalar isvector ischar iscell isstruct isnumeric isreal isa islogical")
_always(REALS, "xlsread csvread dlmread str2double")
_always(MATRIX.sized(4, 150), "iris_dataset")
_always(REALS, "fopen")
_always(REAL, "mse sse mae sumsqr maxlinlr")
_always(REAL.within(0), "norm")
_always(TEXT, "mat2str")
_always(CELL, "num2cell fieldnames")
_always(SEQUENCE, "cell con2seq seq2con")
_always(STRUCTS, "dir")
_always(FUNCTION, "inline str2func")
_always(NETWORK, "train adapt init configure")


def first_result(name: str, arguments: list[Kind]) -> Kind:
    return RULES[name](arguments) if name in RULES else ANY


def all_results(name: str, arguments: list[Kind], wanted: int) -> list[Kind]:
    if name == "size" and len(arguments) == 1:
        return [count(n) for n in arguments[0].shape] if wanted == 2 else [COUNT] * wanted
    first = first_result(name, arguments) if name in ("train", "adapt", "sim", "max", "min", "sort", "xlsread") else ANY
    if name == "adapt":
        return [first, *[simulated(arguments[1:2])] * 2, *[ANY] * wanted][:wanted]
    if name == "preparets":
        return [*[SEQUENCE] * 4, *[ANY] * wanted][:wanted]
    if name in ("max", "min", "sort") and first.is_numeric:
        return [first] + [REALS.sized(*first.shape).within(1)] * (wanted - 1)
    if name in ("mapminmax", "mapstd") and arguments and arguments[0].is_numeric:
        return [MATRIX] + [STRUCT] * (wanted - 1)
    if name.startswith("divide") and name != "dividevec" and arguments and arguments[0].is_numeric:
        return [REALS] * wanted
    if name in ("premnmx", "prestd", "meshgrid") and 0 < len(arguments) <= 2 and all(k.is_real for k in arguments):
        return [REALS] * wanted if name != "meshgrid" or wanted == 2 else [ANY] * wanted
    return [first, STRUCT if name == "train" else ANY, *[ANY] * (wanted - 2)]


def simulated(arguments: list[Kind]) -> Kind:
    """The outputs of a network, given its inputs and then its delay states."""
    if arguments and arguments[0].family == "cell":
        return SEQUENCE
    return MATRIX if len(arguments) == 1 and arguments[0].is_numeric else ANY


def numpy_result(name: str, argument: Kind) -> Kind:
    forms = argument.forms & ARRAY | (NUMPY if argument.forms & ~ARRAY else 0)
    made = argument._replace(forms=forms).within()
    return made.within(*NUMPY_FUNCTIONS[name]) if argument.real else made


@_rule("size")
def _size(arguments: list[Kind]) -> Kind:
    if len(arguments) == 1:
        return MATRIX._replace(rows=1, columns=2 if arguments[0].is_numeric else None).within(0)
    if len(arguments) != 2:
        return ANY
    subject, dim = arguments
    return count(subject.shape[int(dim.low) - 1]) if dim.is_int and dim.constant in (1, 2) else REALS.within(0)


@_rule("numel")
def _numel(arguments: list[Kind]) -> Kind:
    rows, columns = arguments[0].shape if arguments else ANY.shape
    return count(None if rows is None or columns is None else rows * columns)


@_rule("length")
def _length(arguments: list[Kind]) -> Kind:
    rows, columns = arguments[0].shape if arguments else ANY.shape
    return count(max(rows, columns) if rows and columns else None)


def _filled(elements: Kind, sizes: list[Kind]) -> Kind:
    if len(sizes) == 2 and all((size.is_numeric or size.family == "any") and not size.is_many for size in sizes):
        # Text in the second place would be a class, but nobody keeps that in a variable.
        return elements.sized(sizes[0].length, sizes[1].length)
    if len(sizes) == 1 and sizes[0].is_numeric and sizes[0].shape in ((1, 1), (1, 2)):
        return elements.sized(sizes[0].length, sizes[0].length)
    return ANY if sizes else elements.sized(1, 1)


_rule("zeros")(lambda sizes: _filled(REALS.within(0, 0), sizes))
_rule("ones")(lambda sizes: _filled(REALS.within(1, 1), sizes))
_rule("eye")(lambda sizes: _filled(REALS.within(0, 1), sizes))
_rule("true false")(lambda sizes: _filled(LOGICALS, sizes))


@_rule("rand randn rands")
def _random(sizes: list[Kind]) -> Kind:
    made = _filled(REALS, sizes)
    # The toolbox gives 1 x 1 as an array, and rands(n) is a column.
    if len(sizes) == 1:
        return REALS if made.is_numeric else ANY
    return made._replace(forms=made.forms | ARRAY) if sizes and made.is_numeric else made


@_rule("randperm")
def _randperm(arguments: list[Kind]) -> Kind:
    return REALS.sized(1, arguments[-1].length).within(1, arguments[0].high) if arguments else ANY


@_rule("randi")
def _randi(arguments: list[Kind]) -> Kind:
    return _filled(REALS, arguments[1:])


@_rule("linspace")
def _linspace(arguments: list[Kind]) -> Kind:
    if len(arguments) < 2 or not all(kind.is_real for kind in arguments):
        return ANY
    return REALS.sized(1, arguments[2].length if len(arguments) > 2 else 100)


def _elementwise(names: str, rule: Callable[[Kind], Kind]) -> None:
    def result(arguments: list[Kind]) -> Kind:
        if len(arguments) != 1 or not arguments[0].is_double:
            return ANY
        made = rule(arguments[0]).sized(*arguments[0].shape)
        return made._replace(forms=made.forms | arguments[0].forms & INT) if names == "abs" else made

    _rule(names)(result)


_elementwise("abs", lambda x: REALS.within(0))
_elementwise("real imag", lambda x: REALS)
_elementwise("round floor ceil fix sign atan", lambda x: x.within(0 if x.low >= 0 else -math.inf))
_elementwise("sqrt", lambda x: REALS.within(0) if x.real and x.low >= 0 else REALS._replace(real=False))
_elementwise("log log2 log10", lambda x: REALS._replace(real=x.real and x.low >= 0))
_elementwise("cumsum fliplr flipud sort", lambda x: x.within())
_elementwise("isnan isinf isfinite", lambda x: LOGICALS)


@_rule("full")
def _same_elements(arguments: list[Kind]) -> Kind:
    return arguments[0].sized(*arguments[0].shape) if len(arguments) == 1 else ANY


@_rule("double")
def _double(arguments: list[Kind]) -> Kind:
    made = _same_elements(arguments)
    return made._replace(family="double") if made.is_numeric else ANY


@_rule("tansig logsig purelin hardlim hardlims radbas poslin satlin satlins")
def _transfer(arguments: list[Kind]) -> Kind:
    if len(arguments) != 1 or not arguments[0].is_real:
        return ANY
    made = REALS.sized(*arguments[0].shape)
    return made._replace(forms=made.forms | arguments[0].forms & ARRAY)


@_rule("mod rem")
def _remainder(arguments: list[Kind]) -> Kind:
    if len(arguments) != 2 or not all(kind.is_real for kind in arguments):
        return ANY
    return REALS.sized(*broadcast(*arguments).shape)


@_rule("sum mean prod std var median")
def _reduced(arguments: list[Kind]) -> Kind:
    if not arguments or not all(kind.is_numeric for kind in arguments):
        return ANY
    subject = arguments[0]
    elements = REALS._replace(real=subject.real, low=0 if subject.low >= 0 else -math.inf)
    if len(arguments) > 1:
        return elements
    if 1 in subject.shape:
        return elements.sized(1, 1)
    return elements.sized(1, subject.columns if subject.rows else None)


@_rule("sum mean")
def _reduced_along(arguments: list[Kind]) -> Kind:
    made = _reduced(arguments)
    if len(arguments) != 2 or arguments[1].constant not in (1, 2):
        return made
    return made.sized(1, arguments[0].columns) if arguments[1].constant == 1 else made.sized(arguments[0].rows, 1)


@_rule("max min")
def _extreme(arguments: list[Kind]) -> Kind:
    if not arguments or not all(kind.is_real for kind in arguments):
        return ANY
    if len(arguments) == 2 and arguments[1].shape == (0, 0):
        return REALS
    if len(arguments) == 2:
        made = reduce(join, arguments).sized(*broadcast(*arguments).shape)
        return made._replace(forms=made.forms | INT) if made.forms & FLOAT else made
    subject = arguments[0]
    # The extreme of nothing is empty.
    return subject.sized(*_reduced(arguments).shape) if all(subject.shape) else subject.sized(None, None)


@_rule("any all")
def _any(arguments: list[Kind]) -> Kind:
    made = _reduced(arguments)
    return LOGICALS.sized(*made.shape) if made.is_numeric else ANY


@_rule("reshape")
def _reshape(arguments: list[Kind]) -> Kind:
    return arguments[0].sized(arguments[1].length, arguments[2].length) if len(arguments) == 3 else ANY


@_rule("repmat")
def _repmat(arguments: list[Kind]) -> Kind:
    if len(arguments) != 3 or not all(kind.is_scalar for kind in arguments[1:]):
        return ANY
    pairs = zip(arguments[0].shape, (kind.length for kind in arguments[1:]), strict=True)
    return arguments[0].sized(*(None if m is None or n is None else m * n for m, n in pairs))


_rule("find")(lambda arguments: REALS.within(1))
_rule("inv pinv diag diff")(lambda given: REALS if given and all(kind.is_real for kind in given) else ANY)
_rule("minmax errsurf vec2ind ind2vec")(lambda given: REALS if given and given[0].is_numeric else ANY)
_rule("postmnmx tramnmx poststd trastd")(lambda given: REALS if given and given[0].is_numeric else ANY)
_rule("mapminmax mapstd")(lambda given: REALS if next((k for k in given if k != TEXT), ANY).is_numeric else ANY)
_rule("sim")(lambda given: simulated(given[1:]))
_rule("cell2mat")(lambda given: REALS if given == [SEQUENCE] else ANY)
_rule("sprintf")(lambda given: TEXT if given and given[0].family == "text" else ANY)
_rule("num2str int2str")(lambda given: TEXT if given and given[0].is_numeric and given[0].rows == 1 else ANY)
_rule("strcmp strcmpi")(lambda given: LOGICAL if all(kind.family == "text" for kind in given) else ANY)
_rule("struct")(lambda given: STRUCT if len(given) != 1 and all(k.is_numeric or k == TEXT for k in given) else ANY)
