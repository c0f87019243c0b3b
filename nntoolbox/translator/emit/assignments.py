"""Assignments, and expressions that stand alone."""

import math

from nntoolbox.core.kinds import ANY, AS_ARRAY, AS_FLOAT, CELL, STRUCT, STRUCTS, UNSET, Kind, Length
from nntoolbox.core.source import ATOM, quoted
from nntoolbox.matlab.language.assignment import INDEX_PROPERTIES
from nntoolbox.translator.emit.calls import outputs
from nntoolbox.translator.emit.code import Code, Line, indented, listed
from nntoolbox.translator.emit.lambdas import with_source
from nntoolbox.translator.emit.library import MAPPERS
from nntoolbox.translator.emit.scope import Scope, value
from nntoolbox.translator.emit.subscripts import (
    COLON,
    as_subscript,
    attribute,
    before_braces,
    braced,
    dotted,
    field_name,
    indexed,
    is_function_s_member,
    is_single,
    is_span,
    numpy_key,
    python_key,
    selection_kind,
    several,
    subscripts,
    two_dimensional,
)
from nntoolbox.translator.syntax.tree import (
    Assign,
    Brackets,
    Field,
    Index,
    Lambda,
    Name,
    Node,
    Text,
    Unportable,
    called,
    root_of,
    walk,
)


def prepared(names: list[str], node: Node, scope: Scope) -> list[Line]:
    """MATLAB makes a variable when a part of it is assigned. Python needs the name bound before that."""
    lines = []
    for name in names:
        if scope.flow.is_bound(name) or scope.is_shared(name):
            continue
        text = undefined = scope.names.helper("UNDEFINED")
        may_exist = name in scope.flow.kinds or scope.flow.open
        if may_exist:
            text = f"{scope.workspace}.get({quoted(scope.spelling(name).rpartition('.')[2])}, {undefined})"
        scope.flow.bind(name, scope.flow.kinds.get(name, ANY)._replace(unset=True) if may_exist else UNSET)
        lines.append(scope.line(f"{scope.spelling(name)} = {text}", node))
    return lines


def shown(code: Code, name: str, node: Node, scope: Scope) -> Line:
    return scope.line(scope.call("display", code, quoted(name)).text, node)


def expression_statement(node: Assign, scope: Scope) -> list[Line]:
    expression = node.value
    if isinstance(expression, Name) and scope.is_variable(expression.name):
        code = scope.variable(expression.name)
        return [shown(code, expression.name, node, scope) if node.shown else scope.line(code.text, node)]
    if _may_be_several(expression) and not is_function_s_member(expression, scope):
        code, kinds = several(expression, scope), [ANY]
        if code.is_spread:
            loop, each = scope.line(f"for ans in {code.text[1:]}:", node), Code("ans", shares="ans")
            body = [_bound("ans", each, node, scope)] if scope.is_evaluated else []
            return [loop, *indented([*body, shown(each, "ans", node, scope)] if node.shown else body)]
    else:
        if _may_run_handle(expression, scope) and not scope.context.runs_handles:
            scope.context.runs_handles, scope.context.is_settled = True, False
        code, found = outputs(expression, scope, 0)
        scope.after(expression)
        code, kinds = scope.context.watched(expression, code), list(found)
    name = expression.name if isinstance(expression, Name) and code.shares == expression.name else "ans"
    if kinds and name == "ans" and scope.is_evaluated and scope.context.keeps_ans(scope.usage):
        # Only the run can tell whether a call gives anything. If not, the last answer stays.
        result = Code("_result", shares=code.shares)
        latest = scope.call("latest_answer", scope.copied(result), scope.workspace)
        lines = [scope.line(f"_result = {code.text}", node), _bound("ans", latest, node, scope)]
        return [*lines, shown(result, "ans", node, scope)] if node.shown else lines
    if kinds and name == "ans" and ("ans" in scope.usage.mentioned or scope.context.keeps_ans(scope.usage)):
        lines = [_bound("ans", code, node, scope)]
        return [*lines, shown(scope.variable("ans"), "ans", node, scope)] if node.shown else lines
    return [shown(code, name, node, scope) if kinds and node.shown else scope.line(code.text, node)]


def _calls_handle(node: Node, scope: Scope) -> bool:
    name = called(node)[0] if isinstance(node, Index) else ""
    return scope.variable(name).kind.family == "function" if scope.is_variable(name) else name == "feval"


def _may_run_handle(node: Node, scope: Scope) -> bool:
    if not isinstance(node, Index):
        return False
    name = called(node)[0]
    if scope.is_variable(name):
        return scope.variable(name).kind.family in ("function", "any")
    return not name or name in ("feval", *MAPPERS)


def _may_be_several(node: Node) -> bool:
    return isinstance(node, Field) or (isinstance(node, Index) and node.braces)


def assignment(node: Assign, scope: Scope) -> list[Line]:
    target, source = node.targets[0], node.value
    if len(node.targets) > 1:
        lines = _several_targets(node, scope)
    elif node.is_bracketed and isinstance(target, Index | Field) and _is_dealt(target, source):
        lines = _dealt(target, node, scope)
    elif (
        isinstance(target, Index)
        and not target.braces
        and type(source) is Brackets
        and not (source.rows or source.braces)
    ):
        lines = _deleted(target, node, scope)
    else:
        code = _first(source, scope)
        if scope.context.runs_handles and _calls_handle(source, scope):  # Its function may return without an output.
            code = scope.call("results", "1", code, kind=code.kind, shares=code.shares)
        if isinstance(source, Lambda) and (node.shown or called(target)[0] in scope.usage.shown):
            code = with_source(code, source, scope)
        lines = _stored(target, code, node, scope)
    roots = [root.name for root in map(root_of, node.targets) if isinstance(root, Name) and node.shown]
    return lines + [shown(scope.variable(name), name, node, scope) for name in roots]


def _first(source: Node, scope: Scope) -> Code:
    """``x = c{:}`` takes the first of the values."""
    if not (_may_be_several(source) and any(is_span(part) for part in walk(source))):
        if isinstance(source, Index) and source.braces:
            return scope.context.watched(source, braced(before_braces(source, scope), source, scope, first=True))
        return value(source, scope)
    code = several(source, scope)
    return scope.call("deal_list", code.text[1:], "1") if code.is_spread else code


def _is_dealt(target: Index | Field, source: Node) -> bool:
    """Whether a target that stands alone in brackets may take several values."""
    if not _may_be_several(target):
        return False
    has_span = isinstance(target, Index) and any(map(is_span, target.arguments))
    return has_span or _may_be_several(source) or called(source)[0] == "deal"


def _dealt(target: Index | Field, node: Assign, scope: Scope) -> list[Line]:
    """``[s.a] = deal(0)`` or ``[c{1:n}] = f(x)``, where the number of outputs is known only at run time."""
    root = root_of(target)
    assert isinstance(root, Name)
    lines = prepared([root.name], node, scope)
    variable = scope.variable(root.name)
    path = _path(variable, _steps(target), scope)
    wanted = scope.call("count_targets", variable, *path).text
    if _may_be_several(node.value):
        source = _from_list(node.value, wanted, scope).text
    else:
        with scope.unrecorded():
            is_asked = outputs(node.value, scope, 2).code.text.endswith("nargout=2)")
        source = outputs(node.value, scope, 2 if is_asked else 1).code.text
        source = f"{source.removesuffix('2)')}{wanted})" if is_asked else source
    return [*lines, _bound(root.name, scope.call("deal_into", variable, *path, f"values={source}"), node, scope)]


def _from_list(source: Node, wanted: str, scope: Scope) -> Code:
    code = several(source, scope, joined=True)
    return scope.call("deal_list", code.text[1:] if code.is_spread else f"[{code.text}]", wanted)


def _several_targets(node: Assign, scope: Scope) -> list[Line]:
    wanted = len(node.targets)
    if _may_be_several(node.value):
        code, kinds = _from_list(node.value, str(wanted), scope), [ANY] * wanted
    else:
        code, found = outputs(node.value, scope, wanted)
        scope.after(node.value)
        kinds = list(found)
    names, later = [], []
    # In [best(k), k] = max(x), the subscript is the k from before.
    parts = walk(*(target for target in node.targets if not isinstance(target, Name)))
    in_subscripts = {part.name for part in parts if isinstance(part, Name)}
    for position, (target, kind) in enumerate(zip(node.targets, kinds, strict=True), 1):
        if isinstance(target, Name) and target.name not in in_subscripts:
            names.append(scope.spelling(target.name))
            scope.flow.bind(target.name, kind)
        elif isinstance(target, Name | Index | Field):
            names.append(f"_output{position}")
            later.append((target, Code(names[-1], kind)))
        else:
            names.append("_")
    later.sort(key=lambda pair: isinstance(pair[0], Name))
    first = scope.line(f"{listed(names)} = {code.text}", node)
    return [first, *(line for target, part in later for line in _stored(target, part, node, scope))]


def _bound(name: str, code: Code, node: Node, scope: Scope) -> Line:
    is_output = scope.function is not None and name in scope.function.outputs
    if scope.is_edited(name) or scope.is_edited(code.shares) or (is_output and code.shares != name):
        code = scope.copied(code)
    family = code.kind.family
    scope.flow.bind(name, ANY if family in ("part", "parts", "weights") else code.kind._replace(unset=False))
    return scope.line(f"{scope.spelling(name)} = {code.text}", node)


def _steps(target: Node) -> list[Index | Field]:
    steps: list[Index | Field] = []
    while isinstance(target, Index | Field):
        steps.append(target)
        target = target.base
    return steps[::-1]


def _stored(target: Node, code: Code, node: Assign, scope: Scope) -> list[Line]:
    root, steps = root_of(target), _steps(target)
    if not isinstance(root, Name):
        return [scope.line(code.text, node)]
    if not steps:
        return [_bound(root.name, code, node, scope)]
    is_new = not (scope.is_variable(root.name) or scope.flow.open) or scope.variable(root.name).kind == UNSET
    if is_new and len(steps) == 1 and isinstance(steps[0], Field) and (name := attribute(steps[0], STRUCT)):
        return [_bound(root.name, scope.call("Struct", f"{name}={scope.kept(code).text}", kind=STRUCT), node, scope)]
    lines = prepared([root.name], node, scope)
    variable = scope.variable(root.name)
    # Python reads the variable first, which would undo what a function on either side does to it.
    if scope.may_change(root.name, node.value) and not code.text.isidentifier():
        lines.append(scope.line(f"_value = {code.text}", node))
        code = Code("_value", code.kind, shares=code.shares)
    if scope.may_change(root.name, *(part for step in steps if isinstance(step, Index) for part in step.arguments)):
        lines.append(scope.line(f"_path = [{listed(_path(variable, steps, scope))}]", node))
        return [*lines, _bound(root.name, scope.call("update", variable, "*_path", f"value={code.text}"), node, scope)]
    if plain := _in_place(variable, steps, code, scope):
        return [*lines, scope.line(plain, node)]
    return [*lines, _bound(root.name, _rebuilt(variable, steps, code, scope), node, scope)]


def _in_place(variable: Code, steps: list[Index | Field], code: Code, scope: Scope) -> str | None:
    """Python's own assignment to a part, where that is proven to do the same."""
    family, last = variable.kind.family, steps[-1]
    if variable.kind.unset or (family != "network" and len(steps) > 1):
        return None
    if family == "double" and isinstance(last, Index) and not last.braces:
        return _into_matrix(variable, last, code, scope)
    if family not in ("network", "struct"):
        return None
    named = [step.name.value.lower() for step in steps if isinstance(step, Field) and isinstance(step.name, Text)]
    if family == "network" and named and named[-1] in INDEX_PROPERTIES:
        return None
    place = variable
    for step in steps:
        has_fields = place.kind.family in ("network", "part", "struct")
        if isinstance(step, Field) and has_fields and attribute(step, place.kind):
            place = dotted(place, step, scope)
        elif isinstance(step, Index) and step.braces and python_key(place.kind, step, subscripts(place, step, scope)):
            place = braced(place, step, scope)
        else:
            return None
    if family == "network" and code.as_list and not code.kind.is_scalar:
        return f"{place.text} = {code.as_list}"
    return f"{place.text} = {scope.kept(code).text}"


def _into_matrix(variable: Code, step: Index, code: Code, scope: Scope) -> str | None:
    codes, old, new = subscripts(variable, step, scope), variable.kind, code.kind
    key = numpy_key(old, step, codes, scope, checked=False)
    if key is None or not (old.real and new.is_real):
        return None
    if not any(old.shape):  # It may be [], in which colons take their lengths from the value.
        return None
    spans, part = [":" in item for item in key], selection_kind(old, codes)
    if new.is_scalar:
        text = code.text
    elif new.is_array and not any(spans):
        text = f"{code.at(ATOM)}.item()"
    elif new.is_array and new.shape == part.shape and None not in new.shape:
        key, text = two_dimensional(key, scope), code.text
    else:
        return None
    scope.flow.bind(variable.shares or "", old.within(min(old.low, new.low), max(old.high, new.high)))
    return f"{variable.text}[{listed(key)}] = {text}"


def _rebuilt(variable: Code, steps: list[Index | Field], code: Code, scope: Scope) -> Code:
    """The variable's new value, by a function that grows and creates as MATLAB does."""
    first, new = steps[0], f"value={code.text}"
    if len(steps) == 1 and isinstance(first, Index):
        codes = subscripts(variable, first, scope)
        kind = _updated(variable.kind, first) if first.braces else _grown(variable.kind, codes, code.kind)
        helper = "assign_content" if first.braces else "assign"
        return scope.call(helper, variable, *map(as_subscript, codes), new, kind=kind)
    return scope.call("update", variable, *_path(variable, steps, scope), new, kind=_updated(variable.kind, first))


def _path(variable: Code, steps: list[Index | Field], scope: Scope) -> list[Code]:
    path, place = [], variable
    for step in steps:
        if isinstance(step, Field):
            path.append(field_name(step, scope))
            place = scope.call("field", place, path[-1])
        else:
            codes = subscripts(place, step, scope)
            path.append(scope.call("braces" if step.braces else "parens", *map(as_subscript, codes)))
            place = braced(place, step, scope) if step.braces else indexed(place, step, scope)
    return path


def _updated(old: Kind, first: Index | Field) -> Kind:
    if isinstance(first, Index) and first.braces:
        return ANY if old.family == "any" else CELL  # Tables and strings take braces too.
    if isinstance(first, Index):
        return STRUCTS if old.family in ("unset", "struct", "structs") else ANY
    if old.family in ("unset", "struct") or old.shape == (0, 0):
        return STRUCT
    return old._replace(unset=False) if old.family == "network" and not old.unset else ANY


def _grown(old: Kind, codes: list[Code], new: Kind) -> Kind:
    if old.family == "cell" or (old.family == "unset" and new.family == "cell"):
        return CELL
    if old.family == "unset" and new.is_double:
        old = new._replace(rows=0, columns=0)
    # An array keeps its class, but anything can be made of one that is missing or empty.
    stays = old.is_double and (new.is_double or (not old.unset and (new.is_numeric or all(old.shape))))
    if not stays or len(codes) > 2 or any(code.is_spread for code in codes):
        return ANY
    shape: tuple[Length, Length] = (None, None)
    if len(codes) == 2 and not old.unset:
        rows, columns = (_kept(n, code) for n, code in zip(old.shape, codes, strict=True))
        shape = (rows, columns)
    elif len(codes) == 1 and (old.rows == 1 or old.shape == (0, 0)) and codes[0].kind.is_double:
        is_row = is_single(codes[0]) or (old.rows == 1 and not old.unset)
        shape = (1, None if old.unset else _kept(old.columns, codes[0])) if is_row else shape
    elif len(codes) == 1 and not old.unset and old.rows not in (None, 0, 1):
        shape = (_kept(old.rows, codes[0]), 1) if old.columns == 1 else old.shape if old.columns else shape
    real = old.real and new.real
    low, high = (min(old.low, new.low, 0), max(old.high, new.high, 0)) if real else (-math.inf, math.inf)
    return Kind("double", AS_ARRAY if real else AS_ARRAY | AS_FLOAT, *shape, real, low, high)


def _kept(length: Length, subscript: Code) -> Length:
    """A length after an assignment, if the subscript cannot have passed it."""
    is_inside = subscript is COLON or (subscript.kind.is_double and subscript.kind.high <= (length or 0))
    return length if length and is_inside else None


def _deleted(target: Index, node: Assign, scope: Scope) -> list[Line]:
    base = value(target.base, scope)
    if base.shares is None:
        raise Unportable(target.place, "Only a part of a variable can be deleted, and this one has no value yet.")
    kind = CELL if base.kind.family == "cell" else base.kind.sized(None, None)
    rest = scope.call("without", base, *map(as_subscript, subscripts(base, target, scope)), kind=kind)
    return _stored(target.base, rest, node, scope)
