"""The script's own functions. Each is translated once, for all the arguments that its callers give it."""

from __future__ import annotations

from collections.abc import Sequence

from nntoolbox.core.declarations import python_name
from nntoolbox.core.kinds import ANY, CELL, COUNT, Kind, join, narrowed
from nntoolbox.core.source import quoted
from nntoolbox.translator.emit.code import Code, Line, comment, indented, listed
from nntoolbox.translator.emit.context import Context, Surroundings
from nntoolbox.translator.emit.scope import Nesting, Scope
from nntoolbox.translator.emit.statements import RETURN, block
from nntoolbox.translator.inference.flow import Flow, merged
from nntoolbox.translator.inference.nesting import shared_with_nested
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import Assign, Broken, Function, Remark

MAX_CALL_DEPTH = 6

_COUNTS_ARGUMENTS = frozenset({"nargin", "narginchk", "exist"})


class UserFunction:
    def __init__(
        self, context: FunctionTable, file: SourceFile, function: Function, outer: UserFunction | None = None
    ) -> None:
        self.context, self.file, self.function, self.outer = context, file, function, outer
        self.usage = context.usage(function.body, [*function.parameters, *function.outputs])
        self.is_variadic = function.parameters[-1:] == ["varargin"]
        self.parameters = function.parameters[: -1 if self.is_variadic else None]
        self.required = 0 if self.usage.mentioned & _COUNTS_ARGUMENTS else len(self.parameters)
        self.is_command = False  # whether some call asks for no output
        self.arguments: list[Kind] | None = None
        self.results = [ANY] * len(function.outputs)
        self.nesting: Nesting = self._nesting()
        self._head: list[Line] = []  # up to where its nested functions are defined
        self._body: list[Line] = []

    def _nesting(self) -> Nesting:
        function, around = self.function, self.outer.nesting if self.outer else Nesting({}, {})
        own = {*function.parameters, *function.outputs, *self.usage.declared}
        owners = dict.fromkeys(shared_with_nested(function, self.usage), function)
        owners |= {name: owner for name, owner in around.owners.items() if name not in own}
        self.usage.declared |= {name: "nested" for name in owners if name not in self.usage.declared}
        self.usage.declared_in_blocks |= {name for name in owners if self.usage.declared[name] == "nested"}
        return Nesting(owners, around.functions | {nested.name: nested for nested in self.usage.nested})

    @property
    def lines(self) -> list[Line]:
        """Its definition, unless that is a part of another's."""
        return [] if self.outer else self.definition()

    def definition(self) -> list[Line]:
        inner = [line for node in self.usage.nested for line in (Line(""), *self.context.nested(node).definition())]
        lines = [*self._head, *(indented([*inner, Line("")]) if inner else []), *self._body]
        if self.context.counts_outputs:
            lines.append(Line(f"{self.name}.outputs = {self.declared_count(of_outputs=True)}"))
        return lines

    @property
    def name(self) -> str:
        name = self.file.stem if self.function is self.file.main else self.function.name
        return self.context.names.own(
            name if name.isascii() and name.isidentifier() else self.function.name, str(id(self))
        )

    @property
    def takes_nargout(self) -> bool:
        return len(self.function.outputs) > 1 or "varargout" in self.function.outputs or self.reads_nargout

    @property
    def reads_nargout(self) -> bool:
        return "nargout" in self.usage.mentioned

    def fault(self, arguments: list[Code], wanted: int) -> str | None:
        name, outputs = self.function.name, self.function.outputs
        given = sum(not argument.is_spread for argument in arguments)
        if given > len(self.parameters) and not self.is_variadic:
            return f"Too many input arguments: {name} takes {len(self.parameters)}, not {given}."
        if wanted > len(outputs) and "varargout" not in outputs:
            return f"Too many output arguments: {name} gives {len(outputs)}, not {wanted}."
        return None

    def declared_count(self, of_outputs: bool) -> int:
        names = self.function.outputs if of_outputs else self.function.parameters
        return -len(names) if names[-1:] in (["varargin"], ["varargout"]) else len(names)

    def allow_no_output(self) -> None:
        if not self.is_command:
            self.is_command, self.context.is_settled = True, False

    def call(self, arguments: list[Code], wanted: int, names: Sequence[str] = ()) -> tuple[Code, list[Kind]]:
        if not wanted:
            self.allow_no_output()
        is_spread = any(argument.is_spread for argument in arguments)
        self._admit([] if is_spread else [argument.kind for argument in arguments])
        is_asked = wanted > 1 or (not wanted and self.reads_nargout)
        kinds = (self._results_for([argument.kind for argument in arguments]) + [ANY] * wanted)[: max(wanted, 1)]
        keywords = [f"nargout={wanted}"] if is_asked else []
        keywords += [f"_names=[{listed(map(quoted, names))}]"] if "inputname" in self.usage.mentioned else []
        text = f"{self.name}({listed([*arguments, *keywords])})"
        return Code(text, kinds[0] if kinds else ANY), kinds

    def _results_for(self, given: list[Kind]) -> list[Kind]:
        """A formula such as a sigmoid is called with many shapes, and each caller should know the one that it gets."""
        is_formula = (
            all(isinstance(node, Assign | Remark) for node in self.function.body) and len(self.function.body) < 12
        )
        calls_own = any(self.context.is_file(name) for name in self.usage.mentioned - {*self.usage.assigned})
        is_fit = len(given) == len(self.parameters) and all(kind.is_numeric for kind in given)
        if given == self.arguments or not (is_formula and is_fit) or calls_own or self.usage.lambdas or self.outer:
            return self.results
        scope = Scope(self.context, self.file, self.usage, self.function)
        scope.flow.kinds.update(zip(self.parameters, given, strict=True))
        block(self.function.body, scope)
        found = (scope.variable(name).kind for name in self.function.outputs)
        return [narrowed(*pair) for pair in zip(self.results, found, strict=True)]

    def handle(self) -> str:
        """The function's name, for callers that nothing is known of."""
        if self.context.runs_handles:
            self.allow_no_output()
        self._admit([ANY] * len(self.parameters))
        return self.name

    def _admit(self, given: list[Kind]) -> None:
        kinds = [ANY if kind.family in ("part", "parts", "weights") else kind for kind in given[: len(self.parameters)]]
        required = min(self.required, len(kinds))
        kinds += [ANY._replace(unset=True)] * (len(self.parameters) - len(kinds))
        if self.arguments is not None:
            kinds = [join(old, new, widen=True) for old, new in zip(self.arguments, kinds, strict=True)]
        if (kinds, required) != (self.arguments, self.required):
            self.arguments, self.required = kinds, required
            self.context.is_settled = False
        self.context.need(self)

    def translate(self) -> None:
        function, scope = self.function, Scope(self.context, self.file, self.usage, self.function, self.nesting)
        statements = [node for node in function.body if not isinstance(node, Function)]
        for nested in self.usage.nested:
            self.context.nested(nested).handle()
        arguments = self.arguments or []
        for position, (name, kind) in enumerate(zip(self.parameters, arguments, strict=True)):
            scope.flow.bind(name, kind._replace(unset=kind.unset or position >= self.required))
        opening = self._opening(scope)
        if faults := self.file.faults:
            body = block(
                [Broken(fault.place, fault) for fault in faults if function is self.file.main] or statements, scope
            )
        else:
            body = block(statements, scope)
        final = merged([scope.flow, *scope.returns])
        optional = function.outputs if self.takes_nargout or self.is_command else []
        unset = [name for name in optional if not final.is_bound(name) and name not in self.usage.declared]
        opening += [
            f"{scope.spelling(name)} = {scope.names.helper('UNDEFINED')}"
            for name in unset
            if name not in self.parameters
        ]
        ending = self._ending(scope)
        while body and not (body[-1].text or body[-1].remark):
            body.pop()
        if ending != RETURN and not scope.flow.dead:
            body.append(Line(RETURN, function.place))
        body = [line._replace(text=ending) if line.text == RETURN else line for line in body]
        traced = self.context.traced(function, [Line(text, function.place) for text in opening], scope.spelling, "")
        self._head = [Line("", remark=comment(text)) for text in function.comments]
        self._head += [Line(self._header(scope), function.place), *(indented(traced) if traced else [])]
        self._body = indented(body)
        self._note_results(final, scope)

    def _note_results(self, final: Flow, scope: Scope) -> None:
        outputs = self.function.outputs
        is_known = "varargout" not in outputs and self not in self.context.opaque
        self.results = [
            final.kinds.get(name, ANY) if is_known and not scope.is_shared(name) else ANY for name in outputs
        ]

    def _header(self, scope: Scope) -> str:
        undefined = scope.names.helper("UNDEFINED")
        names = [python_name(name) for name in self.parameters]
        names[self.required :] = [f"{name}={undefined}" for name in names[self.required :]]
        if self.is_variadic:
            names.append("*varargin")
        keywords = ["nargout=1"] * self.takes_nargout + ["_names=None"] * ("inputname" in self.usage.mentioned)
        names += ["*", *keywords] if keywords and not self.is_variadic else keywords
        return f"def {self.name}({listed(names)}):"

    def _opening(self, scope: Scope) -> list[str]:
        lines, given = [], [python_name(name) for name in self.parameters]
        if self.is_variadic:
            given.append("*varargin")
        if self.usage.mentioned & {"nargin", "narginchk"}:
            lines.append(f"nargin = {scope.call('count_given', *given).text}")
            scope.flow.bind("nargin", COUNT)
        if self.is_variadic:
            lines.append(f"varargin = {scope.call('cell_array', 'varargin').text}")
            scope.flow.bind("varargin", CELL)
        if self.reads_nargout:
            scope.flow.bind("nargout", COUNT)
        for name in self.parameters:
            code = scope.variable(name)._replace(text=python_name(name))
            if (scope.is_edited(name) or name in self.function.outputs) and not code.kind.is_immutable:
                lines.append(
                    f"{code.text} = {scope.copied(code._replace(kind=ANY if code.kind.unset else code.kind)).text}"
                )
        return lines + scope.opening()

    def _ending(self, scope: Scope) -> str:
        codes = [scope.variable(name)._replace(kind=ANY) for name in self.function.outputs]
        texts = [(scope.copied(code) if scope.is_shared(code.shares or "") else code).text for code in codes]
        if self.function.outputs[-1:] == ["varargout"]:
            texts[-1] = "*" + scope.call("further_outputs", texts[-1]).text
        if not texts:
            return RETURN
        return f"return {scope.call('results', 'nargout', *texts).text if self.takes_nargout else texts[0]}"


class FunctionTable(Context):
    """The functions that a port reaches. Each is translated when a caller first needs to know its results."""

    def __init__(self, file: SourceFile, folder: Folder, surroundings: Surroundings | None = None) -> None:
        super().__init__(file, folder, surroundings)
        self.needed: dict[UserFunction, object] = {}  # and the arguments for which each was translated in this pass
        self.opaque: set[UserFunction] = set()  # some caller, such as itself, cannot wait to learn its results
        self._defined: dict[Function, UserFunction] = {}
        self._active: list[UserFunction] = []

    def function(self, name: str, file: SourceFile) -> UserFunction | None:
        if name in file.functions:
            return self.defined(file, file.functions[name])
        beside = self.folder.find(name)
        return self.defined(beside, beside.main) if beside and beside.main else None

    def defined(self, file: SourceFile, function: Function, outer: UserFunction | None = None) -> UserFunction:
        if function not in self._defined:
            self._defined[function] = made = UserFunction(self, file, function, outer)
            for nested in made.usage.nested:
                self.defined(file, nested, made)
        return self._defined[function]

    def nested(self, function: Function) -> UserFunction:
        return self._defined[function]

    def need(self, function: UserFunction) -> None:
        if function in self._active or len(self._active) >= MAX_CALL_DEPTH:
            if function not in self.opaque:
                self.opaque.add(function)
                function.results, self.is_settled = [ANY] * len(function.results), False
            self.needed.setdefault(function, None)
        elif self.needed.get(function) != (state := (function.arguments, function.required)):
            self.needed[function] = state
            self._active.append(function)
            try:
                function.translate()
            finally:
                self._active.pop()
