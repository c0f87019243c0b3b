"""A function's ``arguments`` blocks, as the statements that give its arguments their defaults and check them."""

from collections.abc import Iterator
from typing import NamedTuple

from nntoolbox.translator.syntax.expression_parser import ExpressionParser
from nntoolbox.translator.syntax.tree import (
    Assign,
    Binary,
    Block,
    Brackets,
    Branches,
    Clause,
    Field,
    Function,
    FunctionHandle,
    Helper,
    Index,
    Jump,
    Lambda,
    Name,
    Node,
    Number,
    Place,
    Statement,
    Text,
    Unportable,
    walk,
)

_SEPARATORS = ("\n", ";", ",")


class _Argument(NamedTuple):
    place: Place
    name: str
    option: str  # the field, if it is given by name
    size: str  # as in "1,:"
    class_name: str
    validators: list[Node]
    default: Node | None
    repeats: bool

    def variable(self) -> Node:
        name = Name(self.place, self.name)
        return Field(self.place, name, Text(self.place, self.option)) if self.option else name

    def set_to(self, value: Node) -> Assign:
        return Assign(self.place, [self.variable()], value, shown=False)

    def call(self, helper: str, *arguments: Node | str | int) -> Helper:
        return Helper(self.place, helper, [_node(self.place, argument) for argument in arguments])

    def checks(self, label: str | int) -> Block:
        """`label` is its position or its name."""
        if not (self.size or self.class_name or self.validators):
            return []
        # A call gets the converted value, or each value that repeats, under the argument's name.
        parameters = ["_1" if self.option else self.name]
        validators = [
            FunctionHandle(node.place, node.name)
            if isinstance(node, Name)
            else Lambda(node.place, parameters, node, "")
            for node in self.validators
        ]
        helper = "validated_each" if self.repeats else "validated"
        return [self.set_to(self.call(helper, self.variable(), label, self.size, self.class_name, *validators))]


def _node(place: Place, value: Node | str | int) -> Node:
    return (
        Text(place, value) if isinstance(value, str) else Number(place, str(value)) if isinstance(value, int) else value
    )


def _when(test: Node, body: Block, otherwise: Block | None = None) -> Branches:
    others = [Clause(test.place, None, otherwise)] if otherwise else []
    return Branches(test.place, None, [Clause(test.place, test, body), *others])


class ArgumentBlocks:
    def __init__(self, parser: ExpressionParser, parameters: list[str], outputs: list[str]) -> None:
        self.parser, self.parameters, self.outputs = parser, parameters, outputs
        self._results: list[_Argument] = []
        self._ignored = (name for name in parameters if name[0] == "_")  # each written as ~

    def read(self) -> tuple[list[str], Block]:
        """The parameters that the function then has, and the statements that it starts with."""
        place, arguments = self.parser.next.place, list(self._blocks())
        declared = list(dict.fromkeys(argument.name for argument in arguments))
        if self._results and [argument.name for argument in self._results] != self.outputs:
            message = f"The block of outputs must declare {', '.join(self.outputs) or 'nothing'}, in that order."
            raise Unportable(place, message, fatal=True)
        if self._results and not arguments:
            return self.parameters, []
        if declared != self.parameters:
            message = f"The arguments block must declare {', '.join(self.parameters) or 'nothing'}, in that order."
            raise Unportable(place, message, fatal=True)
        single = [argument for argument in arguments if not (argument.option or argument.repeats)]
        if len(single) == len(arguments):
            return self.parameters, [node for pair in enumerate(single, 1) for node in _positional(*pair)]
        required = [argument.name for argument in single if argument.default is None]
        return [*required, "varargin"], list(_from_varargin(place, arguments, single, len(required)))

    def with_output_checks(self, body: Block) -> Block:
        """A function's body that checks each output that it has set, at its end and before each ``return``."""
        if not self._results:
            return body
        own = [node for node in body if not isinstance(node, Function)]
        blocks = [body, *(part for node in walk(*own) for part in vars(node).values() if isinstance(part, list))]
        for block in blocks:
            for k in reversed(range(len(block))):
                if isinstance(node := block[k], Jump) and node.keyword == "return":
                    block[k:k] = self._output_checks()
        return [*body, *self._output_checks()]

    def _output_checks(self) -> Block:
        return [
            _when(Index(x.place, Name(x.place, "exist"), [Text(x.place, x.name), Text(x.place, "var")]), checks)
            for x in self._results
            if (checks := x.checks(x.name))
        ]

    def _blocks(self) -> Iterator[_Argument]:
        parser = self.parser
        while opening := parser.accept("arguments"):
            attributes = parser.names(")") if parser.accept("(") else []
            if others := set(attributes) - {"Input", "Output", "Repeating"}:
                raise Unportable(opening.place, f"An arguments ({min(others)}) block is not supported.", fatal=True)
            while not parser.accept("end"):
                if parser.accept(*_SEPARATORS):
                    continue
                argument = self._argument("Repeating" in attributes)
                if "Output" in attributes:
                    self._results.append(argument)
                else:
                    yield argument
            while parser.accept(*_SEPARATORS):
                pass

    def _argument(self, repeats: bool) -> _Argument:
        parser, place = self.parser, self.parser.next.place
        is_ignored = parser.accept("~")
        name = next(self._ignored, "") if is_ignored else self._word()
        option = self._word() if parser.accept(".") else ""
        lengths: list[str] = []
        while parser.accept("," if lengths else "("):
            lengths.append((parser.accept(":") or parser.expect("number", "a length or ':'")).text)
        if lengths:
            parser.expect(")")
        class_name = self._word() if parser.next.kind == "name" else ""
        while class_name and parser.accept("."):
            class_name += f".{self._word()}"
        validators = parser.expression() if parser.next.kind == "{" else None
        default = parser.expression() if parser.accept("=") else None
        if parser.next.kind not in _SEPARATORS or not all(map(str.isdigit, set(lengths) - {":"})):
            raise parser.unexpected("a size, a class, validators in braces and a default, in that order")
        listed = [node for row in validators.rows for node in row] if isinstance(validators, Brackets) else []
        return _Argument(place, name, option, ",".join(lengths), class_name, listed, default, repeats)

    def _word(self) -> str:
        return self.parser.expect("name", "a name").text


def _positional(position: int, argument: _Argument, given: Node | None = None) -> Block:
    """`given` is where its value is, if that is not in its own variable."""
    place, lines = argument.place, argument.checks(position)
    if argument.default is None:
        return lines
    is_missing = Binary(place, "<", Name(place, "nargin"), Number(place, str(position)))
    return [_when(is_missing, [argument.set_to(argument.default)], [argument.set_to(given)] if given else None), *lines]


def _from_varargin(
    place: Place, arguments: list[_Argument], single: list[_Argument], required: int
) -> Iterator[Statement]:
    """With names or repeats, all that follows the required arguments comes in ``varargin``, and is sorted here."""
    repeating, named = [x for x in arguments if x.repeats], [x for x in arguments if x.option]
    first, optional = arguments[0]._replace(place=place, option=""), len(single) - required

    def variable(name: str) -> _Argument:
        return first._replace(name=name)

    def rest(name: str = "_unnamed") -> Node:
        return Name(place, name)

    names = " ".join(x.option for x in named)
    for owner in dict.fromkeys(x.name for x in named):
        own = " ".join(x.option for x in named if x.name == owner)
        yield variable(owner).set_to(first.call("named_arguments", rest("varargin"), names, own))
    most = "any" if repeating else optional
    yield variable("_unnamed").set_to(first.call("unnamed_arguments", rest("varargin"), names, most))
    yield variable("nargin").set_to(Binary(place, "+", Number(place, str(required)), first.call("numel", rest())))
    for position, argument in enumerate(single, 1):
        yield from _positional(position, argument, Index(place, rest(), [_node(place, position - required)], True))
    for offset, argument in enumerate(repeating):
        yield argument.set_to(argument.call("repeated_arguments", rest(), optional, offset, len(repeating)))
        yield from argument.checks(len(single) + offset + 1)
    for argument in named:
        is_given = argument.call("isfield", Name(place, argument.name), argument.option)
        checks = argument.checks(argument.option)
        if argument.default is not None:
            yield from [_when(argument.call("not_", is_given), [argument.set_to(argument.default)]), *checks]
        elif checks:
            yield _when(is_given, checks)
