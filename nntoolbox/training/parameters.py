"""Reading ``net.trainParam`` and ``net.adaptParam``: each field's limits, and the fields that go unused."""

import math
from collections.abc import Callable, Collection
from typing import Any

from nntoolbox.core.arrays import as_number
from nntoolbox.core.cell import same_value
from nntoolbox.core.errors import ArgumentError, suggestion
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import Struct
from nntoolbox.model.network import Network
from nntoolbox.training.data_warnings import warn_once

_LIMITS: dict[str, tuple[Callable[[float], bool], str]] = {
    field: limit
    for fields, limit in {
        "showWindow showCommandLine show goal": (lambda x: True, ""),
        "epochs max_fail time min_grad lr lambda": (lambda x: x >= 0, "at least 0"),
        "passes": (lambda x: 1 <= x < math.inf, "at least 1"),
        "mc": (lambda x: 0 <= x <= 1, "from 0 to 1"),
        "mu_dec lr_dec delt_dec": (lambda x: 0 < x <= 1, "above 0 and at most 1"),
        "alpha beta gama low_lim up_lim": (lambda x: 0 < x < 1, "between 0 and 1"),
        "mu_inc": (lambda x: x > 1, "above 1"),
        "mu_max": (lambda x: 0 < x < math.inf, "positive and finite"),
    }.items()
    for field in fields.split()
}
_POSITIVE = (lambda x: x > 0, "above 0")


def read_parameters(net: Network, holder: str, function: Record, used: Collection[str], caller: str) -> dict[str, Any]:
    """The used fields of a parameter struct, as numbers. It warns once of any other field that was set."""
    given, values = vars(getattr(net, holder)), {}
    for name in used:
        value = given[name] if name in given else function.parameters(net.toolbox_release)[name]
        if not name.endswith("Fcn"):
            value = float(value) if type(value) in (float, int, bool) else as_number(value, f"net.{holder}.{name}")
            allowed, wanted = _LIMITS.get(name, _POSITIVE)
            if not allowed(value):
                raise ArgumentError(f"{caller}: net.{holder}.{name} must be {wanted}, got {value:g}.")
        values[name] = value
    for name in given.keys() - values.keys():
        if name not in function.defaults or not same_value(given[name], function.defaults[name]):
            _warn_of_unused(net, holder, function, name, used, caller)
    return values


def warn_of_unknown_fields(net: Network, parameters: Struct, function: Record | None, holder: str) -> None:
    """For the parameters of a division, performance or learning function."""
    known = function.defaults if function else {}
    for name in vars(parameters).keys() - known.keys():
        if name == "squaredWeighting" and parameters[name]:
            continue  # Version 7 saves this, and weighing the squared errors is what happens here.
        user = function.name if function else "A network whose divideFcn is empty"
        warn_once(net, f"{user} {holder}.{name}", f"{user} does not use {holder}.{name}.{suggestion(name, known)}")


def _warn_of_unused(net: Network, holder: str, function: Record, name: str, used: Collection[str], caller: str) -> None:
    topic = f"{function.name} {holder}.{name}"
    if topic in net.warned_topics:
        return
    defaults = function.parameters(net.toolbox_release)
    if name in defaults and same_value(getattr(net, holder)[name], defaults[name]):
        return
    by_rules = "gradient" not in getattr(function, "states", ())
    if name in ("lr", "mc") and by_rules:
        hint = f" Each weight has its own, as in net.inputWeights[0, 0].learnParam.{name}."
    else:
        hint = suggestion(name, used)
    warn_once(net, topic, f"{caller}: {function.name} does not use net.{holder}.{name}.{hint}")
