"""Names and chains such as ``net.IW{1,1}(:,2)``, read as values."""

from collections.abc import Sequence
from keyword import iskeyword

from nntoolbox.core.infer import simulated
from nntoolbox.core.kinds import (
    ANY,
    AS_ARRAY,
    AS_NUMPY,
    CELL,
    COUNT,
    MATRIX,
    PART,
    REALS,
    STRUCTS,
    Kind,
    Length,
    count,
)
from nntoolbox.core.source import ATOM
from nntoolbox.matlab.language.members import METHOD_NAMES
from nntoolbox.matlab.language.subscripts import is_python_attribute
from nntoolbox.processing.division import DivideParam
from nntoolbox.processing.processes import ProcessSettings
from nntoolbox.translator.emit.code import Code, listed, shifted, text_code
from nntoolbox.translator.emit.context import is_library
from nntoolbox.translator.emit.lambdas import result_of
from nntoolbox.translator.emit.ranges import limits
from nntoolbox.translator.emit.scope import Scope, expression, value
from nntoolbox.translator.inference.results import range_kind
from nntoolbox.translator.syntax.tree import (
    Binary,
    Brackets,
    Field,
    Index,
    Name,
    Node,
    Number,
    Range,
    Symbol,
    Text,
    Unary,
    Unportable,
    called,
    is_symbol,
    root_of,
    walk,
)

# Fields that may count from 0 in Python. Whether one does is decided at run time, by its owner's type.
INDEX_FIELDS = frozenset(name.lower() for owner in (DivideParam, ProcessSettings) for name in owner.__index_fields__)
COLON = Code('":"')

_WEIGHTS, _PARTS = Kind("weights", real=True), Kind("parts")
_PROPERTIES = dict.fromkeys(["iw", "lw", "b"], _WEIGHTS)
_PROPERTIES |= dict.fromkeys(["inputs", "layers", "outputs", "biases", "inputweights", "layerweights"], _PARTS)
_PROPERTIES |= dict.fromkeys(["trainparam", "adaptparam", "divideparam", "performparam", "learnparam"], PART)
_PROPERTIES |= dict.fromkeys(["numinputs", "numlayers", "numoutputs"], COUNT)
_RECORD = Kind("record")
_CONTENTS = {"weights": MATRIX, "parts": PART, "cell": ANY}
_MAX_REPEATED = 2000


def values(nodes: Sequence[Node], scope: Scope, joined: bool = False) -> list[Code]:
    """Arguments or, if `joined`, elements in brackets, where ``c{:}`` and ``s.name`` may give several values."""
    codes = [COLON if is_symbol(node, ":") and not joined else several(node, scope, joined) for node in nodes]
    return [scope.before(code, *nodes[k + 1 :]) for k, code in enumerate(codes)] if scope.shared else codes


def several(node: Node, scope: Scope, joined: bool = False) -> Code:
    if isinstance(node, Index) and node.braces:
        return scope.context.watched(node, braced(before_braces(node, scope), node, scope, spread=True))
    if isinstance(node, Field) and not is_function_s_member(node, scope):
        owner = value(node.base, scope)
        is_array = isinstance(node.base, Name) and node.base.name in scope.usage.struct_arrays
        if _may_be_structs(owner, node.base, joined or is_array):
            fields = scope.call("fields", owner, value(node.name, scope))
            return scope.context.watched(node, Code(f"*{fields.text}", shares=_holder(owner, node, scope)))
        return scope.context.watched(node, dotted(owner, node, scope))
    return value(node, scope)


def _holder(owner: Code, node: Index | Field, scope: Scope) -> str | None:
    """The variable that a field or a cell's contents lie in. ``p(2)`` is a new struct, but ``p(2).x`` is still p's."""
    root = root_of(node)
    if owner.shares or not isinstance(root, Name):
        return owner.shares
    return root.name if scope.is_variable(root.name) or scope.flow.open else None


def is_function_s_member(node: Node, scope: Scope) -> bool:
    """Whether a dot follows the name of a function, as in ``containers.Map``."""
    if not (isinstance(node, Field) and isinstance(node.base, Name)) or scope.is_variable(node.base.name):
        return False
    return not scope.flow.open or is_library(node.base.name)


def _may_be_text(node: Node, scope: Scope) -> bool:
    match node, root_of(node):
        case Text() | Brackets(braces=True), _:
            return True
        case Brackets(rows=rows), _:
            return any(_may_be_text(part, scope) for row in rows for part in row)
        case Binary(operator="+"), _:
            return any(isinstance(part, Text) and part.double_quoted for part in walk(node))
        case Unary(operator="'" | ".'", operand=operand), _:
            return _may_be_text(operand, scope)
        case _, Name(name=name):
            return not scope.variable(name).kind.is_numeric
    return False


def may_take_names(node: Index, scope: Scope) -> bool:
    """Whether this may be ``T.Age('Smith')``, where only the table can tell what the subscript means."""
    match node:
        case Index(base=Field(name=Text(value="IW" | "LW" | "layers")), braces=True):
            return False
        case Index(base=Field() as base, arguments=[first, *_]):
            return _may_be_text(first, scope) and not is_function_s_member(base, scope)
    return False


def as_member(node: Field, scope: Scope) -> Code:
    owner = value(node.base, scope)
    if owner.kind.family != "any":
        return dotted(owner, node, scope)
    return scope.call("member", owner, field_name(node, scope), shares=_holder(owner, node, scope))


def before_braces(node: Index, scope: Scope) -> Code:
    if isinstance(node.base, Field) and may_take_names(node, scope):
        return scope.context.watched(node.base, as_member(node.base, scope))
    return value(node.base, scope)


def _may_be_structs(owner: Code, base: Node, joined: bool) -> bool:
    if isinstance(base, Index) and not base.braces and any(map(is_span, base.arguments)):
        return True
    return owner.kind.family == "structs" or (joined and owner.kind.family == "any")


def is_span(node: Node) -> bool:
    return isinstance(node, Range) or is_symbol(node, ":")


def subscripts(base: Code, node: Index, scope: Scope) -> list[Code]:
    codes = []
    for position, argument in enumerate(node.arguments, 1):
        with scope.ending(lambda position=position: _last(base, node, position, scope)):  # type: ignore[misc]
            codes += [_span(argument, scope)] if isinstance(argument, Range) else values([argument], scope)
    return codes


def _span(node: Range, scope: Scope) -> Code:
    parts = limits(node, scope)
    is_whole = all(part.kind.is_int for part in parts[:-1])
    kind = range_kind([part.kind for part in parts])
    return scope.call("span", *parts, kind=kind if is_whole else kind.within())


def _last(base: Code, node: Index, position: int, scope: Scope) -> Code:
    if len(base.text) > _MAX_REPEATED:
        raise Unportable(node.place, "This chain of subscripts is too long. Split it up.")
    kind, total = base.kind, len(node.arguments)
    length = COUNT if kind.unset or total > 2 else count(kind.shape[position - 1] if total == 2 else _count(kind))
    if kind.is_array and not kind.unset and total <= 2:
        return Code(base.at(ATOM) + (f".shape[{position - 1}]" if total == 2 else ".size"), length)
    if position < total:
        return scope.call("end", base, str(position), str(total), kind=length)
    return scope.call("end", base, str(position), kind=length) if position > 1 else scope.call("end", base, kind=length)


def _count(kind: Kind) -> Length:
    return None if kind.rows is None or kind.columns is None else kind.rows * kind.columns


@expression.register
def _symbol(node: Symbol, scope: Scope) -> Code:
    if node.symbol != "end" or not scope.ends:
        raise Unportable(node.place, f"{node.symbol} can only be used in the subscripts of a variable.")
    return scope.ends[-1]()


def is_position(code: Code) -> bool:
    """Whether a subscript is a whole number from 1, so that Python's check of the upper end is enough."""
    return code.kind.is_int and code.kind.low >= 1


def is_single(code: Code) -> bool:
    return code.kind.is_double and code.kind.shape == (1, 1)


def numpy_key(base: Kind, node: Index, codes: list[Code], scope: Scope, checked: bool = True) -> list[str] | None:
    """NumPy's two subscripts for MATLAB's, if they are proven to select the same. Unless `checked`, in range too."""
    if not (base.is_array and base.is_real) or base.unset or len(codes) not in (1, 2):
        return None
    if len(codes) == 1 and (1 not in base.shape or codes[0] is COLON):
        return None
    lengths = base.shape if len(codes) == 2 else [base.columns if base.rows == 1 else base.rows]
    parts = [_numpy_subscript(*each, scope, checked) for each in zip(node.arguments, codes, lengths, strict=True)]
    if len(codes) == 1:
        other = ":" if ":" in (parts[0] or "") else "0"
        parts = [other, *parts] if base.rows == 1 else [*parts, other]
    return None if None in parts else [part or "" for part in parts]


def _numpy_subscript(node: Node, code: Code, length: Length, scope: Scope, checked: bool) -> str | None:
    if code is COLON:
        return "0" if length == 1 else ":"
    if is_symbol(node, "end"):
        return "-1" if checked or length else None
    is_inside = length is not None and code.kind.low >= 1 and code.kind.high <= length
    if is_position(code) and (checked or is_inside):
        return shifted(code, -1) if ":" not in code.text else None
    if not (isinstance(node, Range) and not node.step and is_inside and code.kind.columns):
        return None
    first, last = _slice_limit(node.start, -1, scope), _slice_limit(node.stop, 0, scope)
    if first is None or last is None:
        return None
    return ":".join("" if limit == "0" else limit for limit in (first, last))


def _slice_limit(node: Node, offset: int, scope: Scope) -> str | None:
    """A limit of a range that lies inside an array. Python counts back from the end with negative numbers."""
    match node:
        case Symbol():
            return str(offset)
        case Binary(operator="-", left=Symbol(), right=Number(text=back)) if back.isdigit():
            return str(offset - int(back))
    if any(isinstance(part, Symbol | Range) for part in walk(node)):
        return None
    code = value(node, scope)
    return shifted(code, offset) if code.kind.is_int else None


def selection_kind(base: Kind, codes: list[Code]) -> Kind:
    if base.family in _CONTENTS:
        return CELL._replace(real=base.real)
    if base.family == "structs":
        return _RECORD if all(map(is_single, codes)) else STRUCTS
    if not base.is_numeric or not all(code is COLON or code.kind.is_numeric for code in codes):
        return base.sized(None, None) if len(codes) <= 2 and not any(code.is_spread for code in codes) else ANY
    if len(codes) == 2:
        rows, columns = (n if code is COLON else _chosen(code.kind) for code, n in zip(codes, base.shape, strict=True))
        return base.sized(rows, columns)
    if len(codes) != 1:
        return ANY
    if codes[0] is COLON:
        return base.sized(_count(base), 1)
    chosen = codes[0].kind
    if is_single(codes[0]):
        return base.sized(1, 1)
    if chosen.is_double and chosen.rows == 1 and base.rows == 1:
        return base.sized(1, chosen.columns)
    if chosen.is_double and 1 in chosen.shape and base.columns == 1 and base.is_many:
        return base.sized(_count(chosen), 1)
    return base.sized(None, None)


def _chosen(subscript: Kind) -> Length:
    return _count(subscript) if subscript.is_double else None


def as_subscript(code: Code) -> Code | str:
    return code.as_list[1:-1] if code.as_list and code.kind.rows == 1 and code.kind.is_array else code


def indexed(base: Code, node: Index, scope: Scope, wanted: int = 1) -> Code:
    """``base(arguments)`` of a variable, or of a part of one."""
    if base.kind.family in ("network", "function") or wanted > 1:
        codes = [scope.passed(code) for code in values(node.arguments, scope)]
        made, result = _called(base, codes, scope, wanted), result_of(called(node)[0], codes, scope)
        return made._replace(kind=result) if result.is_numeric and wanted <= 1 else made
    codes = subscripts(base, node, scope)
    result_of(called(node)[0], [], scope)  # It may be a function after all, which then gets any arguments.
    if base.kind.family == "any":
        codes = [scope.passed(code) for code in codes]
        if not wanted and scope.context.has_command_handles:
            return scope.call("index_alone", base, *map(as_subscript, codes))
    kind, key = selection_kind(base.kind, codes), numpy_key(base.kind, node, codes, scope)
    if key is None:
        return scope.call("index", base, *map(as_subscript, codes), kind=kind)
    spans = [":" in part for part in key]
    if not any(spans):
        return Code(f"{base.at(ATOM)}[{listed(key)}]", base.kind.sized(1, 1)._replace(forms=AS_NUMPY))
    key = two_dimensional(key, scope)
    is_copy = any(part.startswith("[") for part in key)
    return Code(
        f"{base.at(ATOM)}[{listed(key)}]", kind._replace(forms=AS_ARRAY), shares=None if is_copy else base.shares
    )


def two_dimensional(key: list[str], scope: Scope) -> list[str]:
    """Subscripts that keep a row or column a matrix. A list is easier to read, and None much quicker in a loop."""
    rows, columns = key
    if ":" in rows and ":" in columns:
        return key
    if ":" in rows:
        return [*key, "None"] if scope.loops else [rows, f"[{columns}]"]
    return ["None", *key] if scope.loops else [f"[{rows}]", columns]


def _called(function: Code, arguments: list[Code], scope: Scope, wanted: int) -> Code:
    if function.kind.family == "network":
        texts = [code.as_list or code.text for code in arguments]
        if wanted > 1:
            texts.append(f"nargout={wanted}")
        return Code(f"{function.at(ATOM)}({listed(texts)})", simulated([code.kind for code in arguments]))
    if wanted > 1 or (not wanted and scope.context.has_command_handles):
        return scope.call("call", function, *arguments, f"nargout={wanted}")
    return Code(f"{function.at(ATOM)}({listed(arguments)})")


def python_key(base: Kind, node: Index, codes: list[Code]) -> str | None:
    """The subscripts of a `Cell` for MATLAB's braces, if they are proven to select the same one cell."""
    if base.family not in _CONTENTS or base.unset or len(codes) not in (1, 2):
        return None
    ends = [is_symbol(argument, "end") for argument in node.arguments]
    if not all(is_end or is_position(code) for is_end, code in zip(ends, codes, strict=True)):
        return None
    return listed("-1" if is_end else shifted(code, -1) for is_end, code in zip(ends, codes, strict=True))


def braced(base: Code, node: Index, scope: Scope, spread: bool = False, first: bool = False) -> Code:
    """Of several cells' contents it gives all if `spread`, the first if `first`, and otherwise an error."""
    codes, holder = subscripts(base, node, scope), _holder(base, node, scope)
    is_doubles = base.kind.real and base.kind.family in _CONTENTS
    if key := python_key(base.kind, node, codes):
        return Code(f"{base.at(ATOM)}[{key}]", MATRIX if is_doubles else _CONTENTS[base.kind.family], shares=holder)
    arguments = [base, *map(as_subscript, codes)]
    if spread and not all(map(is_single, codes)):
        return Code("*" + scope.call("contents", *arguments).text, shares=holder)
    helper = "first_content" if first and not all(map(is_single, codes)) else "content"
    return scope.call(helper, *arguments, kind=REALS if is_doubles else ANY, shares=holder)


def attribute(node: Field, owner: Kind) -> str | None:
    """The Python attribute for a field, if it has one that means the same."""
    name = node.name.value if isinstance(node.name, Text) else ""
    if name.lower() in INDEX_FIELDS or not (
        name.isascii() and name.isidentifier() and name[0] != "_" and name[-1] != "_"
    ):
        return None
    if _may_be_pythons(owner, node, name):
        return None
    return f"{name}_" if iskeyword(name) else name


def field_name(node: Field, scope: Scope) -> Code:
    return text_code(node.name.value) if isinstance(node.name, Text) else value(node.name, scope)


def _may_be_pythons(owner: Kind, node: Field, name: str) -> bool:
    """Whether Python's dot might read an attribute of its own, where the script must get an error."""
    match owner.family, name, node.base:
        case "struct" | "record", _, _:
            return False
        case "part", "size", Index(base=Field(name=Text(value=parts))):
            return parts.lower() not in ("inputs", "layers")  # The others are [] where nothing is connected.
    return is_python_attribute(name) or (name in METHOD_NAMES and owner.family == "any")


def dotted(owner: Code, node: Field, scope: Scope) -> Code:
    name = attribute(node, owner.kind)
    # An element of an array of graphics handles is a bare number.
    is_element = isinstance(node.base, Index) and not node.base.braces and owner.kind.family == "any"
    if name is None or is_element or owner.kind.family in ("structs", "double", "logical", "cell", "text"):
        return scope.call("field", owner, field_name(node, scope), shares=_holder(owner, node, scope))
    kind = _PROPERTIES.get(name.lower(), ANY) if owner.kind.family in ("network", "part") else ANY
    return Code(f"{owner.at(ATOM)}.{name}", kind, shares=_holder(owner, node, scope))
