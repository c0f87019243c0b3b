"""The plain forms of tables, which a port holds as DataFrames."""

import ast

from nntoolbox.core.source import quoted
from nntoolbox.plain.calls import Call, PlainForm, Statements, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, as_int, call, held_as, listed, settled
from nntoolbox.plain.files import real_name, sources_in, with_slashes
from nntoolbox.plain.seen import ARRAYS, NUMBERS, Held, Seen


def is_frame(seen: Seen | None) -> bool:
    """Whether all that was seen were tables that a DataFrame can hold."""
    return bool(seen and seen.holders == {"frame"})


def written_names(value: Expr) -> list[str]:
    """The texts of a name, or of a row of names, that the script spells out."""
    parts = list(ast.walk(ast.parse(value.text, mode="eval")))
    constants = sorted((part for part in parts if isinstance(part, ast.Constant)), key=lambda part: part.col_offset)
    names = [part.value for part in constants if isinstance(part.value, str)]
    used = {part.id for part in parts if isinstance(part, ast.Name)}
    used |= {part.attr for part in parts if isinstance(part, ast.Attribute)}
    is_spelt = used <= {"Cell", "from_rows", "String", "horzcat"} and not any(isinstance(x, ast.BinOp) for x in parts)
    if not (is_spelt and names and len(names) == len(constants)):
        raise NotPlain
    return names


def name_list(value: Expr) -> str:
    """Names as a list."""
    if value.held is Held.TEXT:
        return f"[{value.text}]"
    if value.seen and not value.seen.classes <= {"cell", "string"}:
        raise NotPlain
    try:
        return f"[{listed(map(quoted, written_names(value)))}]"
    except NotPlain:
        if not (value.seen and value.seen.holders <= {"Cell", "StringArray"}):
            raise
    return f"list({value.text})"


def numbers_in(part: Expr, seen: Seen | None, held: Held) -> Expr:
    """A DataFrame or a Series as an array. pandas holds whole numbers as integers, and MATLAB as doubles."""
    if not (seen and seen.classes in ({"double"}, {"logical"})):
        raise NotPlain
    is_logical = seen.classes == {"logical"}
    suffix, numbers = (".to_numpy()", Numbers.BOOL) if is_logical else (".to_numpy(float)", Numbers.FLOAT)
    return part.then(suffix, held, numbers, view=True)


def column_of(value: Expr) -> str:
    """A variable's values, as pandas takes a column."""
    value = settled(value)
    if value.held in (Held.NUMBER, Held.COLUMN):
        return f"[{value.text}]" if value.held is Held.NUMBER else value.simplest
    seen = value.seen
    if value.held is Held.MATRIX and seen and seen.held is Held.COLUMN:
        return held_as(value, Held.COLUMN).text
    if value.held is Held.OBJECT and seen and seen.holders == {"Cell"} and seen.forms <= {"column", "scalar"}:
        return name_list(value)
    raise NotPlain


def _frame(given: Call) -> tuple[Expr, list[Expr]]:
    if not given.arguments or given.arguments[0].held is not Held.FRAME or given.wanted > 1:
        raise NotPlain
    return given.arguments[0], given.arguments[1:]


def _new_frame(given: Call, *arguments: str) -> Expr:
    if not is_frame(given.results[0]):
        raise NotPlain
    return call(f"{given.imported('pandas', '')}.DataFrame", *arguments, held=Held.FRAME)


def _data_and_names(given: Call) -> tuple[list[Expr], Expr | None]:
    match given.arguments:
        case [*data, Expr(literal="VariableNames"), names]:
            return data, names
    return given.arguments, None


def table_form(given: Call) -> Expr:
    data, names = _data_and_names(given)
    own = [name or f"Var{k}" for k, name in enumerate(given.names[: len(data)], 1)]
    labels = own if names is None else written_names(names)
    if len(set(labels)) != len(data):
        raise NotPlain
    pairs = [f"{quoted(label)}: {column_of(value)}" for label, value in zip(labels, data, strict=True)]
    return _new_frame(given, *[f"{{{listed(pairs)}}}"] * bool(pairs))


def array2table_form(given: Call) -> Expr:
    data, names = _data_and_names(given)
    if len(data) != 1 or data[0].held not in NUMBERS:
        raise NotPlain
    matrix = data[0] if data[0].held is Held.COLUMN else held_as(data[0], Held.MATRIX)
    if names is not None:
        return _new_frame(given, matrix.text, f"columns={name_list(names)}")
    if matrix.held is Held.COLUMN:
        return _new_frame(given, matrix.text, f"columns=[{quoted(given.names[0] or 'Var1')}]")
    return _new_frame(given, matrix.text).then(f'.rename(columns=lambda k: f"{given.names[0] or "Var"}{{k + 1}}")')


def table2array_form(given: Call) -> Expr:
    (frame,), seen = given.given(Held.FRAME), given.results[0]
    return numbers_in(frame, seen, Held.MATRIX)


def head_form(end: str) -> PlainForm:
    def form(given: Call) -> Expr:
        frame, counts = _frame(given)
        return frame.then(f".{end}({as_int(counts[0]).text if counts else 8})", view=True)

    return form


def ismissing_form(given: Call) -> Expr:
    (value,) = given.given(NUMBERS | {Held.FRAME})
    if value.held is Held.FRAME:
        return value.then(".isna().to_numpy(copy=True)", Held.MATRIX, Numbers.BOOL)
    return call("np.isnan", value, held=value.held, numbers=Numbers.BOOL)


def fillmissing_form(given: Call) -> Expr:
    """By a constant, or in a table from the row above or below."""
    match given.arguments if given.wanted <= 1 else []:
        case [Expr(held=Held.FRAME) as frame, Expr(literal="previous" | "next" as way)]:
            return frame.then(".ffill()" if way == "previous" else ".bfill()")
        case [value, Expr(literal="constant"), Expr(held=Held.NUMBER) as filler] if value.held in (*ARRAYS, Held.FRAME):
            if value.held is Held.FRAME:
                return value.then(f".fillna({filler.text})")
            value = given.named(value, "values")
            return call("np.where", call("np.isnan", value), filler, value, held=value.held)
    raise NotPlain


def standardize_form(given: Call) -> Expr:
    """Of one number, which marks nothing among texts and dates."""
    value, mark = given.given(ARRAYS | {Held.FRAME}, Held.NUMBER)
    if value.held is Held.FRAME:
        return value.then(f".replace({mark.text}, np.nan)")
    value = given.named(value, "values")
    return call("np.where", f"{value.at()} == {mark.at()}", "np.nan", value, held=value.held)


def rmmissing_form(given: Call) -> Expr:
    if given.wanted <= 1 and [value.held in ARRAYS for value in given.arguments] == [True]:
        value = given.named(given.arguments[0], "values")
        by_rows = ".any(axis=1)" if value.held is Held.MATRIX else ""
        return value.then(f"[~np.isnan({value.text}){by_rows}]")._replace(is_picked=True)
    frame, options = _frame(given)
    match options:
        case []:
            return frame.then(".dropna()")
        case [Expr(literal="DataVariables"), names]:
            return frame.then(f".dropna(subset={name_list(names)})")
    raise NotPlain


def removevars_form(given: Call) -> Expr:
    frame, names = _frame(given)
    return frame.then(f".drop(columns={name_list(*names)})")


def renamevars_form(given: Call) -> Expr:
    frame, names = _frame(given)
    pairs = zip(*map(written_names, names), strict=True)
    return frame.then(f".rename(columns={{{listed(f'{quoted(old)}: {quoted(new)}' for old, new in pairs)}}})")


def or_sorted_frame(usual: PlainForm) -> PlainForm:
    """`sortrows`, by names. MATLAB counts NaN as the greatest, and keeps equal rows in their order."""

    def form(given: Call) -> Written:
        if not given.arguments or given.arguments[0].held is not Held.FRAME:
            return usual(given)
        frame, rest = _frame(given)
        if not rest or [word.literal for word in rest[1:]] not in ([], ["ascend"], ["descend"]):
            raise NotPlain
        falling = ', ascending=False, na_position="first"' if rest[-1].literal == "descend" else ""
        return frame.then(f'.sort_values({name_list(rest[0])}{falling}, kind="stable")')

    return form


def _refuse_variables(options: list[Expr]) -> None:
    if any(option.literal is None and option.text not in ("True", "False") for option in options):
        raise NotPlain


def readtable_form(given: Call) -> Expr:
    name, *options = given.arguments or [Expr("")]
    _refuse_variables(options)
    sources = sources_in(given.watched, name)
    found = dict(sources[0].options)
    keywords = (f"{key}={value}" for key, value in found.items() if key != "rename")
    reader = f"{given.imported('pandas', '')}.{sources[0].reader}"
    frame = call(reader, real_name(name, sources), *keywords, held=Held.FRAME)
    return frame.then(f".rename(columns={found['rename']})") if "rename" in found else frame


def writetable_form(given: Call) -> Statements:
    frame, rest = _frame(given)
    if set(given.watched) != {True} or len(rest) != 1:
        raise NotPlain
    name = with_slashes(rest[0]).text
    return Statements([f'{frame.at()}.to_csv({name}, index=False, float_format="%.15g", na_rep="NaN")'])
