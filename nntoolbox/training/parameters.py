"""Reading ``net.trainParam`` and its kin, and warning of the fields that go unused."""

from collections.abc import Collection, Mapping
from typing import Any

from nntoolbox.core.cell import same_value
from nntoolbox.core.errors import suggestion
from nntoolbox.core.messages import subscripted
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import Struct
from nntoolbox.engine.notices import warn_once
from nntoolbox.model.network import Network
from nntoolbox.optimizers.hyperparameters import Hyperparameter


def read_parameters(
    net: Network, holder: str, function: Record, used: Mapping[str, Hyperparameter], caller: str
) -> dict[str, Any]:
    """The used fields of a parameter struct, as numbers. It warns once of any other field that was set."""
    given, values = vars(getattr(net, holder)), {}
    for name, hyperparameter in used.items():
        value = given[name] if name in given else function.parameters(net.toolbox_release)[name]
        values[name] = hyperparameter.checked(value, f"{caller}: net.{holder}.{name}")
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
    if name in ("lr", "mc") and "min_grad" not in used:
        hint = f" Each weight has its own, as in {subscripted('net.inputWeights', 0, 0)}.learnParam.{name}."
    elif name in defaults and "searchFcn" in used:
        hint = " Only other line searches do."
    else:
        hint = suggestion(name, used)
    warn_once(net, topic, f"{caller}: {function.name} does not use net.{holder}.{name}.{hint}")
