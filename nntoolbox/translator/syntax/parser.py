"""Tokens to statements. One that cannot be read becomes `Broken`, and reading goes on with the next line."""

from collections import Counter

from nntoolbox.translator.syntax.argument_blocks import ArgumentBlocks
from nntoolbox.translator.syntax.expression_parser import ExpressionParser
from nntoolbox.translator.syntax.lexer import Lexer, Token
from nntoolbox.translator.syntax.tree import (
    Assign,
    Block,
    Brackets,
    Branches,
    Broken,
    Clause,
    Declare,
    Function,
    Index,
    Jump,
    Loop,
    Name,
    Node,
    Place,
    Problem,
    Remark,
    Statement,
    Text,
    Try,
    Unportable,
    is_symbol,
    root_of,
    walk,
)

# Python compiles no more than 20 loops and try blocks inside each other.
MAX_NESTING = 18
MAX_PROBLEMS = 100

_BLOCK_ENDS = frozenset({"end", "else", "elseif", "case", "otherwise", "catch", "function", "eof"})
OPENERS = ("if", "switch", "for", "parfor", "while", "try", "function")
_SEPARATORS = ("\n", ";", ",")


class _GiveUp(Exception):
    """Nothing more of the file is worth reading."""


def parse(source: str, file: str, variables: frozenset[str] = frozenset()) -> Block:
    """The statements and functions of a file whose lines end in ``\\n``."""
    parser = _Parser(Lexer(source, file, variables))
    try:
        return parser.file()
    except _GiveUp:
        return [Broken(problem.place, problem) for problem in parser.problems]


class _Parser(ExpressionParser):
    def __init__(self, lexer: Lexer) -> None:
        super().__init__(lexer)
        self.nesting = 0
        self.heading: list[str] = []  # the comments above a function, when the one before it has no end
        self.problems: list[Problem] = []
        kinds = Counter(token.kind for token in self.tokens)
        # Only if every function has its end can one lie in another.
        self.can_nest = kinds["end"] == sum(kinds[kind] for kind in (*OPENERS, "arguments"))

    def file(self) -> Block:
        statements = self._block()
        while self.next.kind != "eof":
            if self.next.kind == "function":
                statements.append(self._guarded())
            else:
                token = self.take()
                message = f"Syntax error: this {token.text} belongs to no open block."
                statements.append(self._broken(Problem(token.place, message, fatal=True)))
            statements += self._block()
        return statements

    def _broken(self, problem: Problem) -> Broken:
        self.problems.append(problem)
        if len(self.problems) >= MAX_PROBLEMS:
            raise _GiveUp
        return Broken(problem.place, problem)

    def _block(self, until: str = "") -> Block:
        statements: Block = []
        while (token := self.tokens[self.position]).kind not in _BLOCK_ENDS and token.kind != until:
            starts_line = not self.position or self.tokens[self.position - 1].kind == "\n"
            if token.kind == "comment" and not starts_line and statements and not _follows_end(token, statements[-1]):
                statements[-1].comments.append(token.text)
            elif token.kind == "comment" or (token.kind == "\n" and starts_line):
                statements.append(Remark(token.place, token.text if token.kind == "comment" else None))
            elif token.kind not in _SEPARATORS:
                statements.append(self._guarded())
                continue
            self.position += 1
        return statements

    def _guarded(self) -> Statement:
        try:
            statement = self._statement()
        except Unportable as failure:
            statement = self._skip_line(failure.problem)
        statement.comments += self._take_comments()
        return statement

    def _skip_line(self, problem: Problem) -> Broken:
        self.depth = 0
        while self.next.kind not in ("\n", "eof"):
            self.take()
        return self._broken(problem)

    def _take_comments(self) -> list[str]:
        comments, self.comments = self.comments, []
        return comments

    def _statement(self) -> Statement:
        place, kind = self.next.place, self.next.kind
        if kind in OPENERS:
            self.nesting += 1
            try:
                return self._compound(place, self.take().kind)
            finally:
                self.nesting -= 1
        if kind == "classdef":
            self._broken(Problem(place, "Classes (classdef) are not supported. Use a struct.", fatal=True))
            raise _GiveUp
        if kind == "arguments":
            self._broken(Problem(place, "An arguments block must come first in a function.", fatal=True))
            raise _GiveUp
        if keyword := self.accept("break", "continue", "return"):
            return Jump(place, keyword.kind)
        if keyword := self.accept("global", "persistent"):
            return Declare(place, keyword.kind, [token.text for token in iter(lambda: self.accept("name"), None)])
        return self._simple(place)

    def _simple(self, place: Place) -> Assign:
        value, targets = self.expression(), []
        is_bracketed = isinstance(value, Brackets)
        if self.next.kind == "word":
            value = Index(
                place, value, [Text(word.place, word.text) for word in iter(lambda: self.accept("word"), None)]
            )
        elif self.accept("="):
            targets, value = _targets(value), self.expression()
        if self.next.kind not in (*_SEPARATORS, *_BLOCK_ENDS):
            raise self.unexpected("an operator or the end of the statement")
        return Assign(place, targets, value, shown=self.next.kind != ";", is_bracketed=is_bracketed)

    def _compound(self, place: Place, keyword: str) -> Statement:
        if self.nesting > MAX_NESTING:
            self._broken(Problem(place, f"Blocks nest over {MAX_NESTING} levels. Move some into a function.", True))
            raise _GiveUp
        if keyword == "function":
            return self._function(place)
        faults: Block = []
        statement: Statement
        if keyword == "try":
            statement = self._try(place)
        elif keyword in ("if", "switch"):
            statement = self._branches(place, keyword, faults)
        else:
            variable, over = (None, self._test(faults)) if keyword == "while" else self._counter(faults)
            comments, body = self._body()
            statement = Loop(place, variable, over, body, comments=comments)
        if not self.accept("end"):
            # A line that could not be read may have held the end.
            faults += [node for node in walk(statement) if isinstance(node, Broken) and node.place.line == place.line]
            faults.append(self._broken(Problem(place, f"Syntax error: this {keyword} has no end.", fatal=True)))
        return faults[0] if faults else statement

    def _arguments_of(self, blocks: ArgumentBlocks) -> tuple[list[str], Block]:
        try:
            return blocks.read()
        except Unportable as failure:
            self._broken(failure.problem)
            raise _GiveUp from None

    def _body(self, until: str = "") -> tuple[list[str], Block]:
        """The comments on the line that opens a block, and the block."""
        while self.accept(",", ";"):
            pass
        return self._take_comments(), self._block(until)

    def _test(self, faults: Block) -> Node:
        """The expression after a keyword. A fault in it must not lose track of the block that the keyword opens."""
        try:
            return self.expression()
        except Unportable as failure:
            faults.append(self._skip_line(failure.problem))
            return faults[-1]

    def _counter(self, faults: Block) -> tuple[str, Node]:
        wrapped, name = self.accept("("), self.accept("name")
        if name is None or not self.accept("="):
            faults.append(self._skip_line(self.unexpected("a loop such as for k = 1:n").problem))
            return "", faults[-1]
        over = self._test(faults)
        if wrapped and not faults and not self.accept(")"):
            faults.append(self._skip_line(self.unexpected("')'").problem))
        return name.text, over

    def _branches(self, place: Place, keyword: str, faults: Block) -> Branches:
        first = self._test(faults)
        comments, body = self._body()
        if keyword == "if":
            branches = Branches(place, None, [Clause(place, first, body, comments=comments)])
        else:
            comments += [remark.text for remark in body if isinstance(remark, Remark) and remark.text]
            branches = Branches(place, first, [], comments=comments)
            if stray := [statement for statement in body if not isinstance(statement, Remark)]:
                faults.append(self._broken(Problem(stray[0].place, "Syntax error: expected case.", fatal=True)))
        more, last = ("elseif", "else") if keyword == "if" else ("case", "otherwise")
        while token := self.accept(more, last):
            test = self._test(faults) if token.kind == more else None
            comments, body = self._body()
            branches.clauses.append(Clause(token.place, test, body, comments=comments))
            if test is None:
                break
        return branches

    def _try(self, place: Place) -> Try:
        comments, body = self._body()
        variable, handler = None, []
        if self.accept("catch"):
            first, second = self.tokens[self.position], self.tokens[min(self.position + 1, len(self.tokens) - 1)]
            if first.kind == "name" and second.kind in (*_SEPARATORS, "comment"):
                variable = self.take().text
            handler = self._block()
        return Try(place, body, variable, handler, comments=comments)

    def _function(self, place: Place) -> Function:
        outputs = self.names("]") if self.accept("[") else None
        if outputs is not None:
            self.expect("=")
        name = self.expect("name", "the function's name").text
        if outputs is None and self.accept("="):
            outputs, name = [name], self.expect("name", "the function's name").text
        parameters = self.names(")") if self.accept("(") else []
        blocks, (comments, body) = ArgumentBlocks(self, parameters, outputs or []), self._body(until="arguments")
        comments[:0], self.heading = self.heading, []
        if all(isinstance(statement, Remark) for statement in body) and self.next.kind == "arguments":
            parameters, checks = self._arguments_of(blocks)
            body += checks
        body += self._block()
        while self.can_nest and self.next.kind == "function":
            body += [self._guarded(), *self._block()]
        if not self.accept("end") and self.next.kind == "function":
            while body and isinstance(last := body[-1], Remark) and not (self.heading and last.text is None):
                self.heading[:0] = [] if last.text is None else [last.text]
                body.pop()
        return Function(place, name, parameters, outputs or [], blocks.with_output_checks(body), comments=comments)


def _targets(left: Node) -> list[Node]:
    several = isinstance(left, Brackets) and not left.braces and len(left.rows) == 1
    targets = left.rows[0] if several and isinstance(left, Brackets) else [left]
    for target in targets:
        if not isinstance(root_of(target), Name) and not is_symbol(target, "~"):
            raise Unportable(target.place, "Syntax error: the left side of = must be a variable.", fatal=True)
    return targets


def _follows_end(comment: Token, statement: Statement) -> bool:
    """Such a comment stays below its block, since Python has no line that ends one."""
    return isinstance(statement, Loop | Branches | Try) and comment.place.line > statement.place.line
