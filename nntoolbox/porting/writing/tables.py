"""Subscripts of the tables that a port holds as DataFrames: reading, assigning and deleting."""

from nntoolbox.core.source import quoted
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call, held_as, listed
from nntoolbox.plain.frames import column_of, name_list, numbers_in
from nntoolbox.plain.seen import NUMBERS, Held
from nntoolbox.porting.writing.subscripts import ALL, Subscript, subscript_at
from nntoolbox.porting.writing.writer import Writer
from nntoolbox.translator.syntax.tree import Brackets, Field, Index, Name, Node, Range, Text, is_symbol, root_of, walk

# Python's own subscripts of these, and its assignments to their fields, are not MATLAB's.
WITH_METHODS = {"table", "datetime", "duration", "calendarDuration", "categorical"}
WITH_METHODS |= {"matlab.io.text.DelimitedTextImportOptions", "matlab.io.spreadsheet.SpreadsheetImportOptions"}


def _names(node: Node, writer: Writer) -> Expr | None:
    """A subscript that names variables."""
    if isinstance(node, Range) or any(is_symbol(part, "end") or is_symbol(part, ":") for part in walk(node)):
        return None
    value = writer.value(node)
    return None if value.held in NUMBERS else value


def _keys(frame: Expr, node: Index, writer: Writer) -> tuple[Subscript, Subscript | Expr]:
    if len(node.arguments) != 2:
        raise NotPlain
    rows = subscript_at(frame, node, 0, writer)
    return rows, _names(node.arguments[1], writer) or subscript_at(frame, node, 1, writer)


def _selected(frame: Expr, rows: Subscript, columns: Subscript) -> Expr:
    if columns is ALL and (rows is ALL or rows.kind == "mask"):
        return frame if rows is ALL else frame.then(f"[{rows.text}]")
    return frame.then(
        f".iloc[{listed(key.text for key in ([rows] if columns is ALL else [rows, columns]))}]", view=True
    )


def _kept(key: Subscript) -> Subscript:
    """One row or column stays a table."""
    return Subscript(f"[{key.text}]", "array") if key.kind == "number" else key


def frame_part(frame: Expr, node: Index, writer: Writer) -> Expr:
    """``T(rows, vars)`` or ``T{rows, vars}``."""
    rows, columns = _keys(frame, node, writer)
    is_one_column = columns.held is Held.TEXT if isinstance(columns, Expr) else columns.kind == "number"
    if isinstance(columns, Expr):
        frame = frame.then(f"[{columns.text if is_one_column and node.braces else name_list(columns)}]", view=True)
        columns = ALL
    if not node.braces:
        return _selected(frame, _kept(rows), _kept(columns))
    part, seen = _selected(frame, rows, columns), writer.seen(node)
    held = (Held.ROW if rows.kind == "number" else Held.MATRIX) if not is_one_column else Held.COLUMN
    if is_one_column and rows.kind == "number":
        numbers = numbers_in(part, seen, Held.NUMBER).numbers
        return call("bool" if numbers is Numbers.BOOL else "float", part, held=Held.NUMBER, numbers=numbers)
    return numbers_in(part, seen, held)


def _name(node: Field, writer: Writer) -> str:
    if isinstance(node.name, Text):
        if node.name.value in ("Properties", "Row"):
            raise NotPlain
        return quoted(node.name.value)
    name = writer.value(node.name)
    if name.held in NUMBERS:
        raise NotPlain
    return held_as(name, Held.TEXT).text


def frame_column(frame: Expr, node: Field, writer: Writer) -> Expr:
    """``T.name``."""
    if (name := _name(node, writer)) == quoted("Variables"):
        return numbers_in(frame, writer.seen(node), Held.MATRIX)
    return numbers_in(frame.then(f"[{name}]", view=True), writer.seen(node), Held.COLUMN)


def column_names(node: Field, writer: Writer) -> Expr | None:
    """``T.Properties.VariableNames`` of a DataFrame."""
    match node:
        case Field(base=Field(base=Name() as table, name=Text(value="Properties")), name=Text(value="VariableNames")):
            if (frame := writer.value(table)).held is Held.FRAME:
                return call(writer.imported("nntoolbox", "Cell"), f"list({frame.text}.columns)")
    return None


def text_entry(node: Index, writer: Writer) -> Expr | None:
    """``T.name{k}`` of a DataFrame's texts, and ``T.Properties.VariableNames{k}``."""
    root = root_of(node)
    if not (node.braces and len(node.arguments) == 1 and isinstance(root, Name) and root in writer.body.read_by):
        return None
    if (frame := writer.value(root)).held is not Held.FRAME:
        return None
    match node.base:
        case Field(base=Field(base=Name(), name=Text(value="Properties")), name=Text(value="VariableNames")):
            texts, way = frame.then(".columns"), ""
        case Field(base=Name()) as column:
            texts, way = frame.then(f"[{_name(column, writer)}]"), ".iloc"
        case _:
            return None
    key = subscript_at(texts._replace(held=Held.COLUMN), node, 0, writer)
    return texts.then(f"{way}[{key.text}]", Held.TEXT) if key.kind == "number" else None


def frame_assignment(frame: Expr, target: Index | Field, value: Expr, source: Node, writer: Writer) -> list[str]:
    match target:
        case Field(base=Name()) if isinstance(source, Brackets) and not (source.rows or source.braces):
            return [f"del {frame.text}[{_name(target, writer)}]"]
        case Field(base=Name()) if _name(target, writer) != quoted("Variables"):
            return [f"{frame.text}[{_name(target, writer)}] = {column_of(value)}"]
        case Field(base=Field(base=Name(), name=Text(value="Properties")), name=Text(value="VariableNames")):
            return [f"{frame.text}.columns = {name_list(value)}"]
        case Index(base=Field(base=Name()) as column, braces=False, arguments=[_]) if value.held is Held.NUMBER:
            if (rows := subscript_at(frame, target, 0, writer)).kind == "mask":
                series = f"{frame.text}[{_name(column, writer)}]"
                return [f"{series} = np.where({rows.text}, {value.text}, {series})"]
    raise NotPlain


def frame_deletion(frame: Expr, target: Index, writer: Writer) -> list[str]:
    rows, columns = _keys(frame, target, writer)
    if rows is ALL and columns is not ALL:
        dropped = name_list(columns) if isinstance(columns, Expr) else f"{frame.text}.columns[{columns.text}]"
        return [f"{frame.text} = {frame.text}.drop(columns={dropped})"]
    if columns is not ALL:
        raise NotPlain
    if rows.kind == "mask":
        return [f"{frame.text} = {frame.text}[~{rows.text if rows.text.isidentifier() else f'({rows.text})'}]"]
    which = f"np.s_[{rows.text}]" if rows.kind == "slice" else rows.text
    return [f"{frame.text} = {frame.text}.iloc[np.delete(np.arange(len({frame.text})), {which})]"]
