"""The arrays inside what Simulink saves. Each object becomes a struct with the fields that scripts read."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.errors import FileFormatError


def _has(properties: dict[str, Any], name: str) -> bool:
    return bool(np.size(properties.get(name, ())))


def _simulation_output(properties: dict[str, Any]) -> dict[str, Any]:
    data = properties["Data"]
    logged = {name: data.flat[0][name] for name in data.dtype.names or ()}
    return logged | {"ErrorMessage": properties.get("ErrorMessage", np.array([""]))}


def _times(properties: dict[str, Any]) -> Any:
    """Evenly spaced times are stored as their start, step and count."""
    if _has(properties, "Time_"):
        return properties["Time_"]
    info = properties["TimeInfo"].properties
    if _has(info, "Time_"):
        return info["Time_"]
    if not (length := int(info["Length"].item())):
        return np.empty((0, 1))
    start, step = (info[name if name in info else name + "_"].item() for name in ("Start", "Increment"))
    if length > max(np.shape(properties["Data_"])):
        raise FileFormatError("it is a timeseries whose data are not stored in it")
    return start + (step if length > 1 else 0.0) * np.arange(length)[:, None]


def _timeseries(properties: dict[str, Any]) -> dict[str, Any]:
    times = _times(properties)
    name = properties.get("Name", np.array([""]))
    return {"Name": name, "Time": times, "Data": properties["Data_"], "Length": np.array([[float(times.size)]])}


READERS: dict[object, Callable[[dict[str, Any]], dict[str, Any]]] = {
    "Simulink.SimulationOutput": _simulation_output,
    "timeseries": _timeseries,
}
