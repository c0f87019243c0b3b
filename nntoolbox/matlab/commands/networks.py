"""Networks as structs, and their data picked by indices that count from 1."""

import functools
from collections.abc import Callable
from typing import Any

from nntoolbox.core.arrays import as_counts
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import language_function
from nntoolbox.core.workspace import as_script
from nntoolbox.matlab.language import containers
from nntoolbox.matlab.values import class_of, normalized
from nntoolbox.matlab.values.methods import method
from nntoolbox.model.layers import Bias, Layer, Weight
from nntoolbox.model.network import Network
from nntoolbox.model.ports import Input, Output
from nntoolbox.processing import nndata

_OWNERS = Network, Input, Output, Layer, Weight, Bias


def _as_struct(owner: Any) -> Any:
    from nntoolbox.matfile.network_writer import fields_in

    return duplicate(fields_in(owner))


@method("struct", *_OWNERS)
def _struct(function: str, *arguments: Any) -> Any:
    return _as_struct(*arguments) if len(arguments) == 1 else containers.struct(*arguments)


@method("fieldnames", *_OWNERS)
def _fieldnames(function: str, owner: Any) -> Any:
    return containers.fieldnames(_as_struct(owner))


def _counting_from_one(picker: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(picker, assigned=())
    def function(x: Any, ind: Any, *v: Any) -> Any:
        if class_of(ind) != "logical":
            ind = as_counts(ind, f"{name}: the indices", 1) - 1
        with as_script():
            return normalized(picker(x, ind, *v))

    name = function.__name__ = function.__qualname__ = picker.__name__
    function.__doc__ = f"As `nntoolbox.{name}`, with indices that count from 1."
    return language_function()(function)


getelements, setelements = _counting_from_one(nndata.getelements), _counting_from_one(nndata.setelements)
getsamples, setsamples = _counting_from_one(nndata.getsamples), _counting_from_one(nndata.setsamples)
getsignals, setsignals = _counting_from_one(nndata.getsignals), _counting_from_one(nndata.setsignals)
gettimesteps, settimesteps = _counting_from_one(nndata.gettimesteps), _counting_from_one(nndata.settimesteps)
