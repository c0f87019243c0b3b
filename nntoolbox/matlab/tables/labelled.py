"""Names as subscripts after a dot, as in ``T.Age('Smith')`` and ``T.Properties.VariableUnits{'Age'}``."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nntoolbox.core.errors import SubscriptError
from nntoolbox.matlab.language.subscripts import contents, field, index, is_colon
from nntoolbox.matlab.tables.parts import all_after_rows, is_text, names_in
from nntoolbox.matlab.values import Table, ValueType, about, method, shape_of, to_array, value_type
from nntoolbox.matlab.values.categoricals import as_names
from nntoolbox.matlab.values.tables import TableProperties


@dataclass(frozen=True)
class Labelled:
    """A part of a table on its way to a subscript, which anywhere else would take text for its characters' codes."""

    value: Any
    names: Sequence[str]
    noun: str


@value_type(Labelled)
class LabelledType(ValueType):
    def shape(self, value: Labelled) -> tuple[int, ...]:
        return shape_of(value.value)


@method("member", Table)
def _variable(_: str, table: Table, name: Any) -> Any:
    return Labelled(field(table, name), about(table).row_names, "row")


@method("member", TableProperties)
def _property(_: str, properties: TableProperties, name: Any) -> Any:
    if name == "RowNames":
        return Labelled(properties.RowNames, properties.RowNames, "row")
    value = field(properties, name)
    return Labelled(value, list(properties.VariableNames), "variable") if name.startswith("Variable") else value


@method("index contents", Labelled)
def _selected(step: str, part: Labelled, first: Any, *others: Any) -> Any:
    if is_text(first) and not is_colon(first) and not callable(part.value):
        wanted, places = names_in(first, "The names"), as_names(part.names).places
        if unknown := [name for name in wanted if name not in places]:
            raise SubscriptError(f"Unrecognized {part.noun} name {unknown[0]!r}.")
        first = to_array([places[name] + 1.0 for name in wanted])
        others = others or (tuple(all_after_rows(part.value)) if part.noun == "row" else ())
    return (index if step == "index" else contents)(part.value, first, *others)
