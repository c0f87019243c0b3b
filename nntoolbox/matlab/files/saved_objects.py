"""Tables, categories, dates, strings and maps, to and from the properties under which MATLAB saves them."""

from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import FileFormatError
from nntoolbox.core.struct import Struct
from nntoolbox.matfile.objects import Makers, saved_properties
from nntoolbox.matfile.unreadable import Unreadable
from nntoolbox.matlab.language.maps import Map
from nntoolbox.matlab.values import (
    Matrix,
    String,
    cell_of,
    elements_of,
    empty,
    is_empty,
    shape_of,
    strings_of,
    to_numeric,
    to_text,
)
from nntoolbox.matlab.values.categoricals import Categorical
from nntoolbox.matlab.values.coded import known
from nntoolbox.matlab.values.methods import applied
from nntoolbox.matlab.values.strings import MISSING, StringArray, missing_strings
from nntoolbox.matlab.values.tables import About, Table, about
from nntoolbox.matlab.values.time_formats import DAY
from nntoolbox.matlab.values.times import CalendarDuration, Datetime, Duration


def _text(saved: Struct, name: str) -> str:
    return to_text(vars(saved).get(name, ""))


def _texts(saved: Struct, name: str) -> tuple[str, ...]:
    return tuple(map(to_text, vars(saved).get(name) or ()))


def _plane(numbers: Any) -> Matrix:
    array = to_numeric(numbers)
    if array.ndim > 2:
        raise FileFormatError(f"it has {array.ndim} dimensions, and such arrays have two here")
    return array.real.astype(float)


def _strings(texts: Any) -> Any:
    """From a text or a cell of them, in which a number marks the missing string."""
    items = list(texts) if isinstance(texts, Cell) else [texts]
    shape = texts.shape if isinstance(texts, Cell) else (1, 1)
    return strings_of((item if isinstance(item, str) else MISSING for item in items), shape)


@saved_properties.register(String)
@saved_properties.register(StringArray)
def _of_strings(value: Any) -> tuple[str, Any]:
    elements = elements_of(value)
    if not (is_missing := missing_strings(elements)).any() and isinstance(value, String):
        return "string", str(value)
    return "string", cell_of(np.where(is_missing, np.nan, np.frompyfunc(str, 1, 1)(elements)).T.flat, elements.shape)


def _categorical(saved: Struct) -> Categorical:
    codes, names = _plane(saved.codes), _texts(saved, "categoryNames")
    if not np.isin(codes, np.arange(len(names) + 1)).all():
        raise FileFormatError("it has codes of categories that it does not name")
    return Categorical(np.where(codes, codes, np.nan), names, bool(saved.isOrdinal), bool(saved.isProtected))


@saved_properties.register
def _of_categorical(value: Categorical) -> tuple[str, Struct]:
    codes, names = known(value.numbers).astype(np.uint32), cell_of(value.categories, (-1, 1))
    flags = {"isOrdinal": value.is_ordinal, "isProtected": value.is_protected}
    return "categorical", Struct(codes=codes, categoryNames=names, **flags)


def _datetime(saved: Struct) -> Datetime:
    return Datetime(_plane(vars(saved).get("data", empty())), _text(saved, "fmt"), _text(saved, "tz"))


@saved_properties.register
def _of_datetime(value: Datetime) -> tuple[str, Struct]:
    return "datetime", Struct(data=value.numbers, fmt=value.layout, tz=value.TimeZone)


def _duration(saved: Struct) -> Duration:
    return Duration(_plane(saved.millis), _text(saved, "fmt") or Duration.Format)


@saved_properties.register
def _of_duration(value: Duration) -> tuple[str, Struct]:
    return "duration", Struct(millis=value.numbers, fmt=value.Format)


def _calendar_duration(saved: Struct) -> CalendarDuration:
    months, days, time = (_plane(saved.components[name]) for name in ("months", "days", "millis"))
    return CalendarDuration(months + 1j * (days + time / DAY), _text(saved, "fmt") or CalendarDuration.Format)


@saved_properties.register
def _of_calendar_duration(value: CalendarDuration) -> tuple[str, Struct]:
    part, days = np.modf(np.imag(value.numbers))
    components = Struct(months=np.real(value.numbers), days=days, millis=part * DAY)
    return "calendarDuration", Struct(components=components, fmt=value.Format)


def _names(props: Struct, kind: str, usual: tuple[str, ...]) -> tuple[str, ...]:
    """Names that older releases would refuse are kept apart."""
    ways = (f"{kind}Names{way}" for way in ("2048", "Original") if vars(props).get(f"use{kind}Names{way}"))
    return _texts(props, way) if (way := next(ways, "")) else usual


def _table(saved: Struct) -> Table:
    props, height = saved.props, int(saved.nrows)
    names = _names(props, "Variable", _texts(saved, "varnames"))
    variables = dict(zip(names, saved.data, strict=True))
    for variable in variables.values():
        if isinstance(variable, Unreadable):
            raise FileFormatError(f"one of its variables cannot be loaded: {variable.cause}")
        if shape_of(variable)[0] != height and not (is_empty(variable) and not height):
            raise FileFormatError("its variables differ in height")
    units, descriptions = (
        {name: text for name, text in zip(names, _texts(props, field), strict=False) if text}
        for field in ("VariableUnits", "VariableDescriptions")
    )
    dimensions = _names(props, "Dimension", _texts(props, "DimensionNames") or About().dimension_names)
    user_data = None if is_empty(vars(props).get("UserData", "")) else props.UserData
    rows, description = _texts(saved, "rownames"), _text(props, "Description")
    return Table(variables, About(height, rows, units, descriptions, dimensions, description, user_data))


@saved_properties.register
def _of_table(table: Table) -> tuple[str, Struct]:
    facts, names = about(table), list(vars(table))
    props = Struct(
        Description=facts.description,
        DimensionNames=cell_of(facts.dimension_names),
        UserData=empty() if facts.user_data is None else facts.user_data,
        VariableDescriptions=cell_of(facts.descriptions.get(name, "") for name in names),
        VariableUnits=cell_of(facts.units.get(name, "") for name in names),
    )
    labels = {"varnames": cell_of(names), "rownames": cell_of(facts.row_names, (-1, 1))}
    return "table", Struct(data=cell_of(vars(table).values()), nrows=float(facts.height), props=props, **labels)


def _map(saved: Struct) -> Map:
    parts = saved.serialization
    made = Map("KeyType", parts["keyType"], "ValueType", parts["valueType"])
    for key, value in zip(parts["keys"], parts["values"], strict=True):
        made[key] = value
    return made


@saved_properties.register
def _of_map(value: Map) -> tuple[str, Struct]:
    parts = {"keys": applied("keys", value), "values": applied("values", value)}
    return "containers.Map", Struct(serialization=Struct(parts, keyType=value.KeyType, valueType=value.ValueType))


MAKERS: Makers = {
    "containers.Map": _map,
    "string": _strings,
    "categorical": _categorical,
    "datetime": _datetime,
    "duration": _duration,
    "calendarDuration": _calendar_duration,
    "table": _table,
}
