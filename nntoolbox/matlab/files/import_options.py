"""Import options: where a file's table lies, and how each of its variables is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Literals, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, PropertyError, SizeError, suggestion
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import FLOATS, INTEGERS, choice, named_options, take_option, to_switch
from nntoolbox.matlab.base.classes import cellstr
from nntoolbox.matlab.language.assignment import parens, update
from nntoolbox.matlab.tables.parts import checked_names, chosen_names, default_names, is_text, names_in
from nntoolbox.matlab.values import (
    About,
    Table,
    ValueType,
    cell_of,
    describe,
    elements_of,
    like,
    method,
    normalized,
    object_array,
    to_text,
    type_of,
    value_type,
)
from nntoolbox.matlab.values.methods import Instance

TYPES = (*FLOATS, *INTEGERS, "logical", "char", "string", "categorical", "datetime", "duration")
MOST_VARIABLES = 1_000_000

_FILLS = ("fill", "error", "omitrow", "omitvar")
# The first of each is its default.
_RULES = {
    "VariableNamingRule": ("modify", "preserve"),
    "MissingRule": _FILLS,
    "ImportErrorRule": _FILLS,
    "ConsecutiveDelimitersRule": ("split", "join"),
    "LeadingDelimitersRule": ("keep", "ignore"),
    "TrailingDelimitersRule": ("ignore",),
    "EmptyLineRule": ("skip", "read"),
    "ExtraColumnsRule": ("addvars", "ignore", "error"),
    "WhitespaceRule": ("trim", "preserve", "trimleading", "trimtrailing"),
    "EmptyFieldRule": ("missing", "auto", "error"),
    "QuoteRule": ("remove",),
}
_SHARED = {name: _RULES[name][0] for name in ("VariableNamingRule", "MissingRule", "ImportErrorRule")}
TEXT_SETTINGS: dict[str, Any] = _SHARED | {
    "Delimiter": ",",
    "CommentStyle": "",
    "Encoding": "",
    "DataLines": np.array([[1, np.inf]]),
}
TEXT_SETTINGS |= {
    name: _RULES[name][0] for name in _RULES if name.endswith(("DelimitersRule", "LineRule", "ColumnsRule"))
}
TEXT_SETTINGS |= dict.fromkeys(
    ("VariableNamesLine", "VariableUnitsLine", "VariableDescriptionsLine", "RowNamesColumn"), 0.0
)
SHEET_SETTINGS = _SHARED | {"Sheet": "", "DataRange": "A1"}
SHEET_SETTINGS |= dict.fromkeys(
    ("VariableNamesRange", "VariableUnitsRange", "VariableDescriptionsRange", "RowNamesRange"), ""
)
VARIABLE_SETTINGS: dict[str, Any] = {"Name": "", "Type": "char", "FillValue": None, "TreatAsMissing": ""}
VARIABLE_SETTINGS |= {name: _RULES[name][0] for name in ("WhitespaceRule", "EmptyFieldRule", "QuoteRule")}
VARIABLE_SETTINGS |= {
    "Prefixes": "",
    "Suffixes": "",
    "DecimalSeparator": ".",
    "ThousandsSeparator": "",
    "TrimNonNumeric": False,
}
VARIABLE_SETTINGS |= dict.fromkeys(("InputFormat", "DatetimeFormat", "DurationFormat", "TimeZone"), "")
VARIABLE_SETTINGS |= {"Categories": None, "Ordinal": False, "Protected": False}
_OF_VARIABLES = {"VariableNames": "Name", "VariableTypes": "Type"}
_OTHERS = (*_OF_VARIABLES, "SelectedVariableNames", "VariableOptions", "PreserveVariableNames")


@dataclass(frozen=True, eq=False, repr=False)
class ImportOptions(Instance):
    settings: Mapping[str, Any]
    variables: tuple[Mapping[str, Any], ...] = ()
    selected: tuple[int, ...] | None = None

    @property
    def is_for_sheet(self) -> bool:
        return "Sheet" in self.settings

    @property
    def names(self) -> list[str]:
        return [variable["Name"] for variable in self.variables]

    def places(self, which: Any) -> tuple[int, ...]:
        numbered = {name: float(k) for k, name in enumerate(self.names)}
        return tuple(int(numbered[name]) for name in chosen_names(Table(numbered, About(1)), which))

    def __getattr__(self, name: str) -> Any:
        if name in _OF_VARIABLES:
            return cell_of(variable[_OF_VARIABLES[name]] for variable in self.variables)
        if name == "SelectedVariableNames":
            return cell_of(self.names if self.selected is None else map(self.names.__getitem__, self.selected))
        if name == "VariableOptions":
            return like(Struct(), object_array(map(Struct, self.variables)))
        if name == "PreserveVariableNames":
            return self.settings["VariableNamingRule"] == "preserve"
        if name.startswith("_") or name not in self.settings:
            known = () if name.startswith("_") else (*self.settings, *_OTHERS)
            raise PropertyError(f"These import options have no property {name!r}.{suggestion(name, known)}")
        return self.settings[name]


@value_type(ImportOptions)
class ImportOptionsType(ValueType):
    def class_name(self, value: ImportOptions) -> str:
        return f"matlab.io.{'spreadsheet.Spreadsheet' if value.is_for_sheet else 'text.DelimitedText'}ImportOptions"

    def lines(self, value: ImportOptions) -> list[str]:
        shown = Struct({name: getattr(value, name) for name in (*value.settings, *_OTHERS[:3])})
        return [f"  {self.class_name(value).rpartition('.')[2]} with properties:", "", *type_of(shown).lines(shown)]


def _checked(name: str, value: Any) -> Any:
    rules = _RULES | {"Type": TYPES}
    return (
        choice(name, value, rules[name])
        if name in rules
        else str(value)
        if name == "Name"
        else normalized(duplicate(value))
    )


def with_count(options: ImportOptions, count: int) -> ImportOptions:
    old = options.variables[:count]
    names = default_names([], count - len(old), len(old), options.names[:count])
    return replace(options, variables=(*old, *({**VARIABLE_SETTINGS, "Name": name} for name in names)))


def _with_variables(options: ImportOptions, changes: Mapping[int, Mapping[str, Any]]) -> ImportOptions:
    checked = {place: {key: _checked(key, value) for key, value in change.items()} for place, change in changes.items()}
    return replace(options, variables=tuple({**old, **checked.get(k, {})} for k, old in enumerate(options.variables)))


def with_setting(options: ImportOptions, name: str, value: Any) -> ImportOptions:
    if name in _OF_VARIABLES:
        texts = names_in(value, name)
        options = with_count(options, max(len(texts), len(options.variables)))
        options = _with_variables(options, {k: {_OF_VARIABLES[name]: text} for k, text in enumerate(texts)})
        checked_names(options.names, len(options.names))
        return options
    if name == "VariableOptions":
        return _with_variables(options, {k: {key: x[key] for key in x} for k, x in enumerate(elements_of(value).flat)})
    if name == "SelectedVariableNames":
        return replace(options, selected=options.places(value))
    if name == "PreserveVariableNames":
        name, value = "VariableNamingRule", "preserve" if to_switch(value, name) else "modify"
    name = "DataLines" if name == "DataLine" else name
    getattr(options, name)
    return replace(options, settings={**options.settings, name: _checked(name, value)})


@method("update", ImportOptions)
def _updated(_: str, options: ImportOptions, path: tuple[Any, ...], value: Any) -> ImportOptions:
    name = to_text(path[0], "A property of import options")
    if path[1:]:
        is_text_in_cells = type(path[1]) is parens and name in _OF_VARIABLES and is_text(value)
        value = update(
            Struct(old=getattr(options, name)), "old", *path[1:], value=cellstr(value) if is_text_in_cells else value
        ).old
    return with_setting(options, name, value)


def with_settings(function: str, options: ImportOptions, pairs: Sequence[Any]) -> ImportOptions:
    for name, value in named_options(function, pairs, **dict.fromkeys((*options.settings, *_OTHERS))).items():
        options = options if value is None else with_setting(options, name, value)
    return options


def _made(function: str, settings: Mapping[str, Any], pairs: Sequence[Any]) -> ImportOptions:
    rest, given = take_option(pairs, "NumVariables", 1)
    if (count := as_count(given, f"{function}: NumVariables")) > MOST_VARIABLES:
        raise SizeError(f"{function}: a table has at most {MOST_VARIABLES:,} variables.")
    return with_settings(function, with_count(ImportOptions(settings), count), rest)


@base_function("opts", literals=Literals.ARRAYS)
def delimitedTextImportOptions(*pairs: Any) -> ImportOptions:
    """Options for `readtable` of a text file, with ``NumVariables`` and any of their properties."""
    return _made("delimitedTextImportOptions", TEXT_SETTINGS, pairs)


@base_function("opts", literals=Literals.ARRAYS)
def spreadsheetImportOptions(*pairs: Any) -> ImportOptions:
    """Options for `readtable` of a workbook, with ``NumVariables`` and any of their properties."""
    return _made("spreadsheetImportOptions", SHEET_SETTINGS, pairs)


def as_options(function: str, opts: Any) -> ImportOptions:
    if not isinstance(opts, ImportOptions):
        raise ArgumentTypeError(
            f"{function}: expected import options, as detectImportOptions gives, got {describe(opts)}."
        )
    return opts


@base_function("opts")
def setvaropts(opts: Any, *args: Any) -> ImportOptions:
    """Options with settings such as ``InputFormat`` or ``TreatAsMissing`` changed, for some variables or for all."""
    places = as_options("setvaropts", opts).places(args[0] if len(args) % 2 else None)
    given = named_options("setvaropts", args[len(args) % 2 :], **dict.fromkeys(VARIABLE_SETTINGS))
    return _with_variables(opts, {place: {key: x for key, x in given.items() if x is not None} for place in places})


@base_function("opts")
def setvartype(opts: Any, *args: Any) -> ImportOptions:
    """Options with a class for all variables, or for some: ``setvartype(opts, names, classes)``."""
    if len(args) not in (1, 2):
        raise ArgumentError("setvartype: expected options, perhaps some variables, and a class.")
    places, kinds = (
        as_options("setvartype", opts).places(args[0] if args[1:] else None),
        names_in(args[-1], "setvartype"),
    )
    if len(kinds) not in (1, len(places)):
        raise SizeError(f"setvartype: got {len(kinds)} classes for {len(places)} variables.")
    return _with_variables(opts, {place: {"Type": kinds[k % len(kinds)]} for k, place in enumerate(places)})


@base_function("varOpts")
def getvaropts(opts: Any, which: Any) -> Any:
    """The settings of some variables, as structs."""
    places = as_options("getvaropts", opts).places(which)
    return like(Struct(), object_array(Struct(opts.variables[place]) for place in places))
