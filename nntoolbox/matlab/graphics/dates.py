"""Charts of dates, durations and categories, and `datetick`. An axis holds dates as serial days."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import current_axes
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.text import name_ticks
from nntoolbox.matlab.base.arguments import text_rows
from nntoolbox.matlab.base.dates import datestr
from nntoolbox.matlab.graphics.handles import Handle, target_axes
from nntoolbox.matlab.graphics.tree import find, kind_of
from nntoolbox.matlab.tables.categories import categories, countcats
from nntoolbox.matlab.tables.parts import chosen_names
from nntoolbox.matlab.values import (
    Categorical,
    Coded,
    Datetime,
    Duration,
    Table,
    applied,
    cell_of,
    is_char,
    method,
    to_numeric,
)
from nntoolbox.matlab.values.time_formats import UNITS

_CODED = (Categorical, Datetime, Duration)
# The axis of a chart's only data, where that is not y.
_LONE_AXES = {"barh": "x", "histogram": "x", "xline": "x", "xlim": "x", "xticks": "x"}


def _axes_in(arguments: Sequence[Any]) -> Axes | None:
    first = find(arguments[0]) if isinstance(arguments[0], Handle) else None
    return first if first is not None and kind_of(first) == "axes" else None


def _as_numbers(value: Coded, axis_model: Coded) -> Any:
    if isinstance(value, Categorical) and isinstance(axis_model, Categorical):
        return value.recoded(axis_model.categories).numbers
    if isinstance(value, Duration) and isinstance(axis_model, Duration):
        return value.numbers / UNITS.get(axis_model.Format, UNITS["h"])
    return applied("datenum", value) if isinstance(value, Datetime) else value.numbers


def _merged(old: Coded | None, new: Coded) -> Coded:
    """What an axis shows once it holds more data: its first unit, or all the categories."""
    if isinstance(old, Categorical) and isinstance(new, Categorical):
        return old.recoded(list(dict.fromkeys((*old.categories, *new.categories))))
    return old if type(old) is type(new) else new


def _label_axis(ax: Axes, name: str, model: Coded) -> None:
    from nntoolbox.drawing.date_ticks import DateLocator, LabelFormatter

    axis, properties = getattr(ax, f"{name}axis"), state_of(ax).properties
    is_new, properties[f"{name}data"] = f"{name}data" not in properties, model
    if isinstance(model, Categorical):
        name_ticks(axis, model.categories)
        getattr(ax, f"set_{name}lim")(0.5, len(model.categories) + 0.5)
    elif is_new and isinstance(model, Datetime):
        axis.set_major_locator(DateLocator())
        axis.set_major_formatter(LabelFormatter(_usual_labels))
    elif is_new and isinstance(model, Duration):
        unit = UNITS.get(model.Format, UNITS["h"])
        axis.set_major_formatter(LabelFormatter(lambda ticks: model.with_numbers(np.round(ticks * unit, 3)).texts()))


def _usual_labels(days: Any) -> list[str]:
    step, span = np.diff(days).min(initial=np.inf) if len(days) > 1 else 1, np.ptp(days) if len(days) else 0
    layouts = {360: "yyyy", 27: "mmm yyyy", 0.9: "mmm dd", 0.9 / 1440: "HH:MM" if span <= 1 else "mmm dd, HH:MM"}
    return _labels(days, next((layout for least, layout in layouts.items() if step > least), "HH:MM:SS"))


def _labels(days: Any, layout: Any) -> list[str]:
    return [text.strip() for text in text_rows(datestr(days.reshape(-1, 1), layout), "datetick")] if len(days) else []


def _axis_names(function: str, arguments: Sequence[Any]) -> list[str]:
    """The axis that each argument would lie along, if it were data: x and y take turns between texts."""
    names, place = [], 0
    for k, value in enumerate(arguments):
        is_last = k + 1 == len(arguments) or is_char(arguments[k + 1]) or function in ("histogram", "xline", "yline")
        pair = "yx" if function == "barh" else "xy"
        names.append(_LONE_AXES.get(function, "y") if is_last and not place % 2 else pair[place % 2])
        place = 0 if is_char(value) or isinstance(value, Handle) else place + 1
    return names


@method("plot semilogx semilogy line scatter bar barh stairs stem area errorbar fill patch histogram", *_CODED)
@method("text xline yline xlim ylim xticks yticks", *_CODED)
def _drawn(function: str, *arguments: Any, **named: Any) -> Any:
    given = _axes_in(arguments) or current_axes()
    is_added = (
        state_of(given).is_held
        or function in ("line", "patch", "text", "xline", "yline")
        or function[1:] in ("lim", "ticks")
    )
    shown = {name: state_of(given).properties.get(f"{name}data") if is_added else None for name in "xy"}
    models, names = {}, _axis_names(function, arguments)
    if function == "text":
        arguments = (*arguments[:2], *(cell_of(x.texts()) if isinstance(x, Coded) else x for x in arguments[2:]))
    for name, value in zip(names, arguments, strict=True):
        if isinstance(value, Coded):
            models[name] = shown[name] = _merged(shown[name], value)
    data = [
        _as_numbers(x, models[name]) if isinstance(x, Coded) else x for name, x in zip(names, arguments, strict=True)
    ]
    if function == "histogram" and isinstance(counted := models.get("x"), Categorical):
        data.insert(1 + (_axes_in(arguments) is not None), np.arange(len(counted.categories) + 1) + 0.5)
    result = applied(function, *data, **named)
    for name, model in models.items() if function[1:] not in ("lim", "ticks") else ():
        _label_axis(_axes_in(arguments) or current_axes(), name, model)
    return result


@method("pie", Categorical)
def _shares(function: str, labels: Any, *options: Any) -> Any:
    counts = countcats(labels.with_numbers(labels.numbers.reshape(1, -1)), 2)
    return applied(function, counts, *(options or [categories(labels)]))


@method("title subtitle sgtitle xlabel ylabel legend xticklabels yticklabels", *_CODED)
def _as_labels(function: str, *arguments: Any, **named: Any) -> Any:
    return applied(function, *(cell_of(x.texts()) if isinstance(x, Coded) else x for x in arguments), **named)


@method("set", *_CODED)
def _set(function: str, handle: Any, *pairs: Any, **named: Any) -> Any:
    """Limits, ticks and data take numbers, and labels take text."""
    values = list(pairs)
    for k, (name, value) in enumerate(zip(["", *pairs], pairs, strict=False)):
        if isinstance(value, Coded):
            is_label = str(name).lower().endswith(("label", "labels", "string", "name"))
            model = state_of(current_axes()).properties.get(f"{str(name)[:1].lower()}data", value)
            values[k] = cell_of(value.texts()) if is_label else _as_numbers(value, model)
    return applied(function, to_numeric(handle) if isinstance(handle, Coded) else handle, *values, **named)


@method("plot scatter", Table)
def _of_variables(function: str, *arguments: Any, **named: Any) -> Any:
    """``plot(T, x, y)`` and ``plot(T, y)``, by the variables' names or numbers."""
    at = next(k for k, x in enumerate(arguments) if isinstance(x, Table))
    table, rest = arguments[at], arguments[at + 1 :]
    count = 2 if function == "scatter" else 2 - len(rest) % 2
    if len(rest) < count or any(isinstance(x, Table) for x in rest):
        raise ArgumentError(f"{function}: a table needs the names of its variables after it. Or draw T.x and T.y.")
    chosen = [chosen_names(table, which) for which in rest[:count]]
    data = [applied("horzcat", *(vars(table)[name] for name in names)) for names in chosen]
    result = applied(function, *arguments[:at], *data, *rest[count:], **named)
    for label, names in zip(("ylabel", "xlabel"), reversed(chosen), strict=False):
        applied(label, *arguments[:at], names[0] if len(names) == 1 else "", "Interpreter", "none")
    return result


@graphics_function("")
def datetick(*arguments: Any) -> None:
    """Label an axis with dates: ``datetick("x", layout, "keeplimits", "keepticks")``, of which each is optional."""
    from nntoolbox.drawing.date_ticks import DateLocator, LabelFormatter

    ax, rest = target_axes("datetick", arguments)
    flags = [x for x in rest if isinstance(x, str) and x.lower() in ("keeplimits", "keepticks")]
    others = [x for x in rest if not any(x is flag for flag in flags)]
    name = others.pop(0) if others and isinstance(others[0], str) and others[0] in ("x", "y") else "x"
    if len(others) > 1:
        raise ArgumentError("datetick: expected 'x' or 'y', a layout, 'keeplimits' and 'keepticks'.")
    axis, kept = getattr(ax, f"{name}axis"), {flag.lower() for flag in flags}
    _labels(np.zeros(1), *others or [None])  # A wrong layout is refused now, and not when the figure is drawn.
    if "keepticks" in kept:
        axis.set_ticks(
            [x for x in axis.get_majorticklocs() if min(axis.get_view_interval()) <= x <= max(axis.get_view_interval())]
        )
    else:
        axis.set_major_locator(DateLocator())
    if not kept and np.isfinite(limits := axis.get_data_interval()).all() and limits[0] < limits[1]:
        getattr(ax, f"set_{name}lim")(*limits)
    axis.set_major_formatter(LabelFormatter((lambda days: _labels(days, *others)) if others else _usual_labels))
