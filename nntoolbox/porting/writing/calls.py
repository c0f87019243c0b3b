"""Names and calls. What a library function becomes is for its declaration to say."""

from nntoolbox.core.declarations import TOOLBOX, Declaration, Role, find
from nntoolbox.core.kinds import ANY, TEXT
from nntoolbox.core.source import ATOM, COMPARISON, quoted
from nntoolbox.plain.calls import Call, Statements, Unpacked, Written
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_exact,
    as_float,
    as_int,
    call,
    from_zero,
    held_as,
    listed,
    of_any_length,
    settled,
)
from nntoolbox.plain.forms import for_toolbox
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held, Seen
from nntoolbox.porting.variables import Variable, heads
from nntoolbox.porting.writing.copies import copied
from nntoolbox.porting.writing.counting import is_given
from nntoolbox.porting.writing.literals import all_cells, may_be_several
from nntoolbox.porting.writing.subscripts import braced, field_of, indexed, is_method
from nntoolbox.porting.writing.tables import WITH_METHODS, column_names, frame_column, frame_part, text_entry
from nntoolbox.porting.writing.writer import COUNTS, Care, Writer, plain, spelt
from nntoolbox.translator.emit.calls import in_right_case
from nntoolbox.translator.syntax.tree import (
    Assign,
    Field,
    Index,
    Lambda,
    Name,
    Node,
    called,
    is_symbol,
    root_of,
    walk,
)


@plain.register(Name)
@plain.register(Index)
def _reference(node: Name | Index, writer: Writer) -> Expr:
    match written := outputs(node, writer, [writer.seen(node)]):
        case Statements():
            raise NotPlain
        case Unpacked(text=whole, outputs=[first, *_]):
            return first._replace(text=f"{whole}[0]", level=ATOM)
        case Expr():
            return written
    return written[0]  # type: ignore[return-value]


@plain.register
def _field(node: Field, writer: Writer) -> Expr:
    if isinstance(root := root_of(node), Name) and root not in writer.body.read_by:
        raise NotPlain
    if names := column_names(node, writer):
        return names
    owner = writer.value(node.base)
    return (frame_column if owner.held is Held.FRAME else field_of)(owner, node, writer)


def outputs(node: Node, writer: Writer, results: list[Seen | None], wanted: int = 1) -> Written:
    """An expression that is asked for `wanted` outputs; 0 is for one that is a statement."""
    if isinstance(node, Name) and node in writer.body.read_by:
        value = writer.variable(variable := writer.body.read_by[node])
        if variable.is_global and _is_edited_by_a_call(node.name, writer):
            return Expr(copied(value._replace(seen=writer.seen(node)), writer))
        return value
    name, nodes = called(node)
    if name in COUNTS and isinstance(node, Name) and writer.body.function:
        writer.counts_arguments |= name == "nargin"
        return Expr(name, Held.NUMBER, ATOM, Numbers.INT)
    subject = node.base if isinstance(node, Index) else node
    if name and subject not in writer.body.read_by:
        return _call(in_right_case(name, writer.scope) if nodes else name, subject, nodes, writer, results, wanted)
    if not isinstance(node, Index) or is_method(node.base, writer):
        raise NotPlain
    if entry := text_entry(node, writer):
        return entry
    base = writer.unsettled(node.base)
    if base.held is Held.FRAME:
        return frame_part(base, node, writer)
    if base.seen and base.seen.classes & WITH_METHODS:
        raise NotPlain
    if node.braces:
        return braced(base, node, writer)
    classes = base.seen.classes if base.seen else set()
    if classes == {"network"}:
        arguments = _arguments(node.arguments, writer)
        texts = [_network_input(argument, writer) for argument in arguments] + (
            [f"nargout={wanted}"] if wanted > 1 else []
        )
        return _returned(f"{base.at()}({listed(texts)})", results, wanted)
    if made := _private_lambda(node.base, writer):
        pairs = zip(_arguments(node.arguments, writer), writer.body.parameters_of[made], strict=True)
        whole, result = f"{base.at()}({listed(fitted(*pair, writer) for pair in pairs)})", writer.lambdas[made]
        return Expr(whole, result.held, ATOM, result.numbers)
    if classes == {"function_handle"} and wanted <= 1:
        return Expr(f"{base.at()}({listed(map(as_exact, _arguments(node.arguments, writer)))})")
    return indexed(base, node, writer)


def _is_edited_by_a_call(name: str, writer: Writer) -> bool:
    """Whether the statement calls a function that may change a global variable in place, under its own value."""
    parts = walk(*heads(writer.statement)) if writer.statement else ()
    return writer.program.may_edit(name, [part.name for part in parts if isinstance(part, Name)], writer.file)


def _is_set(name: str, writer: Writer) -> Expr | None:
    """The test of whether a variable has a value, or None if the script has no such variable."""
    function = writer.body.function
    if function and name in function.parameters:
        return is_given(name)
    if not any(variable.name == name for variable in writer.body.variables):
        return None
    if any(variable.name == name and variable.is_implicit for variable in writer.body.variables):
        raise NotPlain  # It has its name before it has a value.
    namespace = "locals" if function and name not in writer.body.globals else "globals"
    return Expr(f"{quoted(spelt(name))} in {namespace}()", Held.NUMBER, COMPARISON, Numbers.BOOL)


def _private_lambda(node: Node, writer: Writer) -> Lambda | None:
    variable = writer.body.read_by.get(node) if isinstance(node, Name) else None
    match variable and variable.definitions:
        case [Assign(value=Lambda() as made)] if made in writer.lambdas:
            return made
    return None


def _network_input(value: Expr, writer: Writer) -> Expr:
    """To a network of several inputs, a 1-D array of that length is one sample."""
    is_sample = value.held is Held.COLUMN and writer.care is Care.PLAIN and not value.as_matrix
    return value._replace(text=value.simplest) if is_sample else for_toolbox(value, writer.care is Care.CAREFUL)


def _arguments(nodes: list[Node], writer: Writer, settle: bool = True) -> list[Expr]:
    if any(is_symbol(node, ":") or may_be_several(node, writer) for node in nodes):
        raise NotPlain
    return [writer.value(node) if settle else writer.unsettled(node) for node in nodes]


def _returned(whole: str, results: list[Seen | None], wanted: int) -> Written:
    return Unpacked(whole, [Expr("", seen=seen) for seen in results]) if wanted > 1 else Expr(whole)


def _call(
    name: str, subject: Node, nodes: list[Node], writer: Writer, results: list[Seen | None], wanted: int
) -> Written:
    declared, own = find(name), writer.scope.user_function(name)
    first = writer.seen(nodes[0]) if nodes else None
    is_the_network_s = bool(declared and declared.is_method and first and first.classes == {"network"})
    if own and not is_the_network_s:
        callee = writer.program.plain_function(name, writer.file)
        return (
            _own_call(callee, nodes, writer, wanted)
            if callee
            else _exact_own_call(name, nodes, writer, results, wanted)
        )
    if declared is None or writer.care is Care.EXACT or wanted > declared.most_outputs:
        raise NotPlain
    is_open = declared.family not in writer.program.exact_families
    if (
        declared.plain
        and is_open
        and (wanted == 0 or declared.study or all(seen is None or _is_plain(seen) for seen in results))
    ):
        spread = all_cells(nodes[-1], writer) if declared.joins and nodes else None
        single = nodes[:-1] if spread else nodes
        unsettled = _arguments(single, writer, settle=False)
        names = [node.name if isinstance(node, Name) and node in writer.body.read_by else "" for node in single]
        given = Call(
            list(map(settled, unsettled)), wanted, results, writer.care is Care.CAREFUL,
            writer.observations.answers(subject), unsettled, names, writer.imported, writer.named,
            writer.fresh, writer.put_before, writer.program.setup.setdefault, lambda name: _is_set(name, writer),
            spread,
        )  # fmt: skip
        try:
            return declared.plain(given)
        except NotPlain:
            if declared.namespace != TOOLBOX:
                raise
    if declared.namespace != TOOLBOX:
        raise NotPlain
    return _toolbox_call(declared, _arguments(nodes, writer, settle=False), writer, results, wanted)


def _is_plain(seen: Seen) -> bool:
    """NumPy's integers and complex numbers behave otherwise than MATLAB's. Forms that give bytes allow for that."""
    return not any(name in ("complex", "single") or "int" in name for name in seen.classes - {"uint8"})


def _toolbox_call(
    declared: Declaration, arguments: list[Expr], writer: Writer, results: list[Seen | None], wanted: int
) -> Written:
    def spelling(argument: Expr, role: Role | None) -> str:
        if role is Role.INDEX:
            return from_zero(argument).text
        if role is Role.INPUTS:
            return _network_input(settled(argument), writer).text
        return for_toolbox(settled(argument), writer.care is Care.CAREFUL).text

    texts = [spelling(argument, declared.roles.get(position)) for position, argument in enumerate(arguments)]
    returned = declared.returned([TEXT if argument.held is Held.TEXT else ANY for argument in arguments])
    if not (wanted == returned or (wanted, returned) == (0, 1) or 0 < wanted == declared.unpacks):
        texts.append(f"nargout={max(wanted, 1)}")
    return _returned(f"{writer.imported(TOOLBOX, declared.name)}({listed(texts)})", results, wanted)


def _exact_own_call(name: str, nodes: list[Node], writer: Writer, results: list[Seen | None], wanted: int) -> Written:
    function = writer.scope.user_function(name)
    _arguments(nodes, writer)
    codes = [writer.scope.value(node) for node in nodes]
    if function is None or function.fault(codes, wanted):
        raise NotPlain
    return _returned(function.call(codes, wanted)[0].text, results, wanted)


def _own_call(callee: Writer, nodes: list[Node], writer: Writer, wanted: int) -> Written:
    """A plain function always returns all its outputs."""
    function = callee.body.function
    assert function is not None
    if len(nodes) > len(function.parameters) or wanted > len(function.outputs):
        raise NotPlain
    if len(nodes) < callee.required:
        callee.required, writer.program.is_settled = len(nodes), False
    if not (wanted or callee.is_a_command):
        callee.is_a_command, writer.program.is_settled = True, False
    parameters = [callee.body.set_by[function, name] for name in function.parameters]
    arguments = [
        fitted(value, parameter, writer)
        for value, parameter in zip(_arguments(nodes, writer, settle=False), parameters, strict=False)
    ]
    count = [f"nargout={wanted}"] if "nargout" in callee.usage.mentioned and wanted != len(function.outputs) else []
    whole = f"{writer.program.name_of(callee)}({listed([*arguments, *count])})"
    results = [
        callee.variable(callee.body.outputs[name])._replace(text=whole, shares=frozenset(), seen=None)
        for name in function.outputs
    ]
    return Unpacked(whole, results) if len(results) > 1 else next(iter(results), Statements([whole]))


def fitted(value: Expr, variable: Variable, writer: Writer) -> Expr:
    """A value in the representation of the variable that gets it, which learns what numbers it then holds."""
    vector = of_any_length(value)
    if value.seen and vector.held in VECTORS and variable.may_be_a_vector:
        variable.held, variable.may_be_a_vector, writer.program.is_settled = vector.held, False, False
    if variable.held in VECTORS and vector.held is Held.NUMBER and value.is_name and not value.plus:
        value = call("np.atleast_1d", value, held=variable.held, numbers=value.numbers)._replace(seen=value.seen)
    value = held_as(value, variable.held)
    if variable.counts_from_zero:
        value = from_zero(value)
    elif variable.is_integer:
        value = settled(as_int(value))
    elif variable.seen and max(variable.seen.high, -variable.seen.low) > 2**53 and value.held in NUMBERS:
        value = as_float(value)  # Integers would overflow, or keep digits that MATLAB rounds away.
    elif variable.is_edited and value.held in ARRAYS and variable.seen and variable.seen.classes != {"logical"}:
        value = as_float(value)  # An array of integers would cut off what is put into it.
    learn(variable, value.numbers, writer)
    return settled(value)


def learn(variable: Variable, numbers: Numbers, writer: Writer) -> None:
    known = numbers if variable.numbers is None else variable.numbers | numbers
    if known is not variable.numbers:
        variable.numbers, writer.program.is_settled = known, False
