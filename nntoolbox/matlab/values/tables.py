"""Tables: named variables of any class, each with a row for each row of the table."""

import math
from collections.abc import Iterator, Mapping
from keyword import iskeyword
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np

from nntoolbox.core.cell import duplicate
from nntoolbox.core.errors import ArgumentTypeError, PropertyError
from nntoolbox.core.extras import library
from nntoolbox.core.messages import worded
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current
from nntoolbox.matlab.values.arrays import is_array, is_char, normalized, to_array
from nntoolbox.matlab.values.categoricals import Categorical, as_names
from nntoolbox.matlab.values.cells import cell_of, grid_lines, is_cell
from nntoolbox.matlab.values.coded import Coded, known
from nntoolbox.matlab.values.layout import Format, short_number
from nntoolbox.matlab.values.methods import Instance, method_for
from nntoolbox.matlab.values.model import (
    Matrix,
    ValueType,
    class_of,
    elements_of,
    like,
    shape_of,
    size_text,
    type_of,
    value_type,
)
from nntoolbox.matlab.values.strings import MISSING, is_string
from nntoolbox.matlab.values.structs import Structs
from nntoolbox.matlab.values.times import Datetime, Duration, pandas_zone

if TYPE_CHECKING:
    import pandas as pd

_GAP, _MOST_COLUMNS_SHOWN = "    ", 10


class About(NamedTuple):
    """All of a table but its variables. Units and descriptions go by the variables' names."""

    height: int = 0
    row_names: tuple[str, ...] = ()
    units: Mapping[str, str] = {}
    descriptions: Mapping[str, str] = {}
    dimension_names: tuple[str, ...] = ("Row", "Variables")
    description: str = ""
    user_data: Any = None


class Table(Instance):
    """A MATLAB table. Its variables are its attributes, so `vars` lists them; `to_pandas` gives a DataFrame."""

    __slots__ = ("__dict__", "_about")
    _about: About

    def __init__(self, variables: Mapping[str, Any], about: About) -> None:
        """The table shares the variables, which must have its height and never change."""
        object.__setattr__(self, "_about", about._replace(row_names=as_names(about.row_names)))
        vars(self).update({name: normalized(value) for name, value in variables.items()})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not (read := method_for("field", self)):
            raise AttributeError(name)
        return read(self, name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name)  # T.class_ is T.class

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise PropertyError("A table does not change. Use addvars for a new one, or to_pandas for a DataFrame.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (vars(self), self._about)

    def __array__(self, *arguments: Any, **options: Any) -> NoReturn:
        in_python = "Pass T.to_pandas().to_numpy(), and its .T where samples are columns, as they are for a network."
        in_matlab = "Use table2array(T), T{:,1:4} or T.name; a network takes samples as columns, as in table2array(T)'."
        raise ArgumentTypeError(f"Numbers are needed here, got a table. {worded(in_python, in_matlab)}")

    def to_pandas(self) -> "pd.DataFrame":
        """A DataFrame of its own. A variable x of several columns becomes x_1, x_2 and so on."""
        return type_of(self).in_python(self)


def about(table: Table) -> About:
    return table._about  # noqa: SLF001  # Any public name could be a variable's.


class TableProperties(Struct):
    """What ``T.Properties`` gives."""


@value_type(TableProperties)
class Properties(Structs):
    def class_name(self, value: Any) -> str:
        return "matlab.tabular.TableProperties"

    def labelled_lines(self, value: Any) -> list[str]:
        return ["  TableProperties with properties:", "", *self.lines(value)]


@value_type(Table)
class Tables(ValueType):
    def class_name(self, value: Table) -> str:
        return "table"

    def shape(self, value: Table) -> tuple[int, ...]:
        return about(value).height, len(vars(value))

    def elements(self, value: Table) -> Matrix:
        raise ArgumentTypeError("This cannot be done to a table. Convert it first, with table2array or table2cell.")

    def parts(self, value: Table) -> list[Any]:
        return [cell_of(vars(value)), cell_of(about(value).row_names), *vars(value).values()]

    def in_python(self, value: Table) -> Any:
        names = about(value).row_names
        columns = {name: _series(column) for name, column in single_columns(value)}
        return library("A table in Python", "pandas").DataFrame(columns, index=names or range(about(value).height))

    def lines(self, value: Table) -> list[str]:
        blocks = [_headed(name, column_lines(variable)) for name, variable in vars(value).items()]
        if names := about(value).row_names:
            blocks.insert(0, _aligned(["", "", "", *names], str.ljust))
        heading, rule, _, *rows = (_GAP + _GAP.join(row) for row in zip(*blocks, strict=True))
        return [heading, rule, "", *rows, ""]

    def labelled_lines(self, value: Table) -> list[str]:
        if 0 in self.shape(value):
            return [f"  {size_text(value)} empty table"]
        return [f"  {size_text(value)} table", "", *self.lines(value)[:-1]]


def single_columns(table: Table) -> Iterator[tuple[str, Any]]:
    """Each column with a name of its own, as a file or a DataFrame has them. Rows of characters become cells."""
    for name, variable in vars(table).items():
        if isinstance(variable, Table):
            yield from ((f"{name}_{inner}", column) for inner, column in single_columns(variable))
        elif is_char(variable) and not is_string(variable):
            yield name, cell_of(type_of(variable).lines(variable), (-1, 1))
        elif shape_of(variable)[1:] == (1,):
            yield name, variable
        else:
            grid = elements_of(variable)
            for k, column in enumerate(grid.reshape(len(grid), math.prod(grid.shape[1:]), order="F").T, 1):
                yield f"{name}_{k}", like(variable, column.reshape(-1, 1))


def _series(column: Any) -> Any:
    pandas = library("A table in Python", "pandas")
    if isinstance(column, Categorical):
        return pandas.Categorical.from_codes(known(column.numbers.ravel()) - 1, column.categories, column.is_ordinal)
    if isinstance(column, Datetime | Duration):
        ticks = np.rint(column.numbers.ravel() * 1000).astype("M8[us]" if isinstance(column, Datetime) else "m8[us]")
        zone = pandas_zone(column.TimeZone) if isinstance(column, Datetime) else ""
        return pandas.DatetimeIndex(ticks, tz="UTC").tz_convert(zone) if zone else ticks
    if isinstance(column, Coded):
        return column.texts()
    items = elements_of(column).ravel()
    if items.dtype.kind != "O":
        return items.copy()
    plain = (
        None if item is MISSING else str(item) if isinstance(item, str) else normalized(duplicate(item))
        for item in items
    )
    return np.fromiter(plain, object, len(items))


def _aligned(texts: list[str], pad: Any) -> list[str]:
    width = max(map(len, texts), default=0)
    return [pad(text, width) for text in texts]


def _headed(name: str, lines: list[str]) -> list[str]:
    width = max([len(name), *map(len, lines[:1])])
    return [f"{text:^{width}}" for text in (name, "_" * width, "", *lines)]


def _number_text(number: complex, spec: str) -> str:
    if isinstance(number, bool):
        return str(number).lower()
    return (
        format(number, spec) if isinstance(number, float) and np.isfinite(number) and number else short_number(number)
    )


def column_lines(variable: Any) -> list[str]:
    """A line for each row, all of one length."""
    height, *others = shape_of(variable)
    if is_char(variable) and not is_string(variable):
        return type_of(variable).lines(variable)
    if (
        not (is_array(variable) or is_cell(variable) or is_string(variable) or isinstance(variable, Coded))
        or others[1:]
        or not 0 < others[0] <= _MOST_COLUMNS_SHOWN
    ):
        return [f"{'×'.join(map(str, [1, *others]))} {class_of(variable)}"] * height
    if isinstance(variable, Coded):
        pad = str.ljust if isinstance(variable, Categorical) else str.rjust
        columns = [_aligned(list(texts), pad) for texts in variable.text_grid().T]
    elif is_cell(variable) or is_string(variable):
        frame, grid = "{{{}}}" if is_cell(variable) else "{}", elements_of(variable)
        columns = [[line[len(_GAP) :] for line in grid_lines(grid[:, [k]], frame)] for k in range(others[0])]
    else:
        array, spec = to_array(variable), {"short": ".5g", "long": ".15g", "bank": ".2f"}[current()[Format].digits]
        pad = str.ljust if array.dtype == bool else str.rjust
        columns = [_aligned([_number_text(x, spec) for x in numbers], pad) for numbers in array.T.tolist()]
    return [_GAP.join(row) for row in zip(*columns, strict=True)]
