"""Tokens to expressions, by precedence climbing."""

from functools import cached_property

from nntoolbox.translator.syntax.lexer import Lexer, Token
from nntoolbox.translator.syntax.tree import (
    Binary,
    Brackets,
    Field,
    FunctionHandle,
    Index,
    Lambda,
    Name,
    Node,
    Number,
    Place,
    Range,
    Symbol,
    Text,
    Unary,
    Unportable,
)

# Python compiles 200 levels of brackets, and a port may need two for one of MATLAB's.
MAX_DEPTH = 90

_RANGE, _PREFIX, _POWER = 6, 9, 10
_LEVELS = {"||": 1, "&&": 2, "|": 3, "&": 4, ":": _RANGE, "+": 7, "-": 7, "^": _POWER, ".^": _POWER}
_LEVELS |= dict.fromkeys(["<", "<=", ">", ">=", "==", "~="], 5) | dict.fromkeys(["*", "/", "\\", ".*", "./", ".\\"], 8)
_LEVELS |= {"'": _POWER, ".'": _POWER}
_WORDS = {"\n": "end of line", "eof": "end of file", "text": "text", "string": "text"}


def _spelt(token: Token) -> str:
    """A token as ``func2str`` writes it."""
    if quote := {"text": "'", "string": '"'}.get(token.kind):
        return quote + token.text.replace(quote, quote * 2) + quote
    return "" if token.kind == "comment" else token.text


class NumberTable(Brackets):
    """Long brackets of numbers alone. They get a node for each number only if a port asks for its `rows`."""

    def __init__(self, place: Place, text: str) -> None:
        self.place, self.braces, self.text = place, False, text

    @cached_property
    def rows(self) -> list[list[Node]]:  # type: ignore[override]
        lexer = Lexer("\n" * (self.place.line - 1) + " " * (self.place.column - 1) + self.text, self.place.file)
        lexer.reads_tables = False
        parser = ExpressionParser(lexer)
        while parser.take().kind != "[":
            pass
        return parser.rows("]")


class ExpressionParser:
    def __init__(self, lexer: Lexer) -> None:
        self.tokens = lexer.scan()
        self.position = self.depth = 0
        self.comments: list[str] = []

    @property
    def next(self) -> Token:
        """The next token. Comments on the way are kept for the statement that is being read."""
        while (token := self.tokens[self.position]).kind == "comment":
            self.comments.append(token.text)
            self.position += 1
        return token

    def take(self) -> Token:
        token = self.next
        self.position += token.kind != "eof"
        return token

    def accept(self, *kinds: str) -> Token | None:
        return self.take() if self.next.kind in kinds else None

    def expect(self, kind: str, wanted: str = "") -> Token:
        if self.next.kind != kind:
            raise self.unexpected(wanted or repr(kind))
        return self.take()

    def unexpected(self, wanted: str) -> Unportable:
        token = self.next
        found = _WORDS.get(token.kind, repr(token.text[:30]))
        message = token.text if token.kind == "error" else f"Syntax error: expected {wanted}, found {found}."
        return Unportable(token.place, message, fatal=not message.startswith("!"))

    def _deepen(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unportable(self.next.place, f"The expression nests or chains over {MAX_DEPTH} levels. Split it up.")

    def expression(self, least: int = 0) -> Node:
        """An expression whose operators all bind at least as tightly as `least`."""
        outer = self.depth
        self._deepen()
        if sign := self.accept("-", "+", "~"):
            left: Node = Unary(sign.place, sign.kind, self.expression(max(least, _PREFIX)))
        else:
            left = self._chain()
        while (level := _LEVELS.get(self.next.kind, -1)) >= least:
            self._deepen()
            token = self.take()
            if token.kind in ("'", ".'"):
                left = Unary(token.place, token.kind, left)
            elif level == _RANGE:
                second = self.expression(level + 1)
                third = self.expression(level + 1) if self.accept(":") else None
                left = Range(left.place, left, second if third else None, third or second)
            else:
                left = Binary(token.place, token.kind, left, self.expression(level + 1))
        self.depth = outer
        return left

    def _chain(self) -> Node:
        node = self._primary()
        while isinstance(node, Name | Index | Field) and (token := self.accept("(", "{", ".")):
            self._deepen()
            if token.kind != ".":
                node = Index(node.place, node, self._arguments(")" if token.kind == "(" else "}"), token.kind == "{")
            elif self.accept("("):
                node = Field(node.place, node, self.expression())
                self.expect(")")
            else:
                name = self.expect("name", "a field's name")
                node = Field(node.place, node, Text(name.place, name.text))
        return node

    def _arguments(self, closer: str) -> list[Node]:
        arguments: list[Node] = []
        while not self.accept(closer):
            if arguments:
                self.expect(",", f"',' or {closer!r}")
            if colon := self.accept(":"):
                arguments.append(Symbol(colon.place, ":"))
                continue
            argument = self.expression()
            if isinstance(argument, Name) and self.accept("="):
                arguments.append(Text(argument.place, argument.name))
                argument = self.expression()
            arguments.append(argument)
        return arguments

    def _primary(self) -> Node:
        token = self.accept("number", "table", "text", "string", "name", "last", "(", "[", "{", "@")
        match token.kind if token else None:
            case _ if token is None:
                raise self.unexpected("a value")
            case "number":
                return Number(token.place, token.text)
            case "table":
                return NumberTable(token.place, token.text)
            case "text" | "string":
                return Text(token.place, token.text, token.kind == "string")
            case "name":
                return Name(token.place, token.text)
            case "last":
                return Symbol(token.place, "end")
            case "(":
                inner = self.expression()
                self.expect(")")
                return inner
            case "@":
                return self._function_handle(token)
        return Brackets(token.place, self.rows("]" if token.kind == "[" else "}"), token.kind == "{")

    def _function_handle(self, at: Token) -> Node:
        if not self.accept("("):
            return FunctionHandle(at.place, self.expect("name", "a function's name").text)
        start = self.position
        parameters, body = self.names("@)"), self.expression()
        return Lambda(at.place, parameters, body, "@(" + "".join(map(_spelt, self.tokens[start : self.position])))

    def names(self, closer: str) -> list[str]:
        """A list of parameters or outputs; one that is ignored with ``~`` gets a name that MATLAB cannot write."""
        names: list[str] = []
        while not self.accept(closer):
            if names:
                self.expect(",")
            place = self.next.place
            names.append(f"_{len(names) + 1}" if self.accept("~") else self.expect("name", "a name").text)
            if names[-1] in names[:-1]:
                raise Unportable(place, f"The name {names[-1]} appears twice in this list.", fatal=True)
        return names

    def rows(self, closer: str) -> list[list[Node]]:
        rows: list[list[Node]] = [[]]
        while not self.accept(closer):
            if self.accept(";"):
                rows.append([])
            elif not self.accept(","):
                rows[-1].append(self._element())
                if self.next.kind not in (",", ";", closer):
                    raise self.unexpected(f"',', ';' or {closer!r}")
        return [row for row in rows if row]

    def _element(self) -> Node:
        if self.next.kind == "~" and self.tokens[self.position + 1].kind in (",", "]"):
            return Symbol(self.take().place, "~")
        return self.expression()
