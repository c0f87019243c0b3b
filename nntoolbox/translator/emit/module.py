"""A script and the functions that it reaches, as one Python module."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from nntoolbox.core.declarations import TOOLBOX, find, matlab_name
from nntoolbox.core.source import STRING, quoted
from nntoolbox.translator.emit.code import Line, LoopKinds
from nntoolbox.translator.emit.context import TooMuch
from nntoolbox.translator.emit.functions import FunctionTable, UserFunction
from nntoolbox.translator.emit.layout import laid_out
from nntoolbox.translator.emit.names import Names
from nntoolbox.translator.emit.scope import Scope
from nntoolbox.translator.emit.statements import block
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import Place, Problem


@dataclass
class Port:
    """Python source, the place in the MATLAB source that each line came from, and what could not be ported."""

    source: str
    places: list[Place | None]
    problems: list[Problem]
    loops: dict[int, LoopKinds] = field(default_factory=dict, repr=False, kw_only=True)  # by their first lines


_TOO_DEEP = "Blocks and expressions nest too deeply here. Move some into a function or a variable."
_CODE_WORD = re.compile(rf"{STRING}|(?<![\w.])([A-Za-z_]\w*+)(?!=[^=])")
_BLANK = Line("")


class Module(FunctionTable):
    """With `surroundings`, the source is evaluated text, which finds them in ``_own`` and ``_functions``."""

    def port(self, release: str | None = None, alone: bool = False) -> Port:
        """With `alone`, it is for Python to run or import, and not for `run`."""
        try:
            return self._checked(self.assembled(self._settled(alone), release, alone))
        except TooMuch as failure:
            problem = failure.problem
        except (RecursionError, MemoryError):
            problem = Problem(self.place, _TOO_DEEP, fatal=True)
        self.needed = {}
        line = Line(f"{self.names.helper('unported')}({quoted(problem.message)})", problem.place, (problem,))
        return self.assembled([line], release, alone)

    def _checked(self, made: Port) -> Port:
        """Python has limits of its own on nesting, which constructs that are each allowed can pass together."""
        try:
            compile(made.source, "port", "exec")
        except SyntaxError as error:
            if not error.msg.startswith("too many"):
                raise
            raise TooMuch(made.places[(error.lineno or 1) - 1] or self.place, _TOO_DEEP) from None
        return made

    def _settled(self, alone: bool) -> list[Line]:
        """The script, translated until a pass learns nothing new of its names and functions."""
        workspaces = None
        while True:
            if workspaces != self.workspaces:  # A file that was read just now changes how all others keep variables.
                workspaces, self._defined = self.workspaces, {}
                usage = self.usage(self.file.body, self.surroundings.variables if self.surroundings else ())
            self.is_settled, self.needed = True, {}
            self.names = Names(self.names.reserved)
            lines = self._pass(usage, alone)
            if self.is_settled and workspaces == self.workspaces:
                return lines

    def _pass(self, usage: Usage, alone: bool) -> list[Line]:
        scope = Scope(self, self.file, usage)
        lines = [Line(text) for text in scope.opening()]
        if self.surroundings:
            scope.flow.forget(self.surroundings.variables)
            scope.flow.doubtful.clear()
            usage.edited |= {*self.surroundings.variables, *usage.assigned}
        lines += block(self.file.body, scope)
        if self.file.main:
            lines += self._main_call(self.defined(self.file, self.file.main), alone)
        for function in self.file.functions.values():
            if (defined := self.defined(self.file, function)) not in self.needed:
                defined.handle()
        while waiting := [function for function, state in self.needed.items() if state is None]:
            self.need(waiting[0])
        return lines

    def _main_call(self, main: UserFunction, alone: bool) -> list[Line]:
        """Running a function file calls its first function, with no arguments."""
        main.handle()
        if alone and main.required:
            return []
        code, kinds = main.call([], 0)
        text = f'{self.names.helper("display")}({code.text}, "ans")' if kinds else code.text
        return [Line('if __name__ == "__main__":'), Line(text, main.function.place, depth=1)]

    def assembled(self, script: list[Line], release: str | None, alone: bool) -> Port:
        script = trimmed(script)
        if alone and script:
            script = self.started_and_shown(script, release)
        lines = [line for definition in self.definitions() for line in (_BLANK, _BLANK, *definition)]
        lines += [_BLANK, _BLANK, *script] if lines else [_BLANK, *script]
        for name, store in (("persistent", self._persistent_variables), ("shared", self.shared_variables)):
            if self.names.own(name) in _words(lines):
                lines[:0] = [_BLANK, Line(f"{self.names.own(name)} = {store()}")]
        if self.workspaces and not self.surroundings:
            lines[:0] = [_BLANK, Line(f"{self.names.helper('as_base')}({self.names.builtin('globals')}())")]
        if release:
            lines[:0] = [_BLANK, Line(f"{self.names.helper('release')}({quoted(release)})")]
        if imports := trimmed(self.names.imports(_words(lines))):
            lines[:0] = [_BLANK, *imports]
        # The title keeps comments off the first two lines, where Python would look for an encoding in them.
        title = re.sub(r"coding(?=[:=])", "coding ", quoted(f"Ported from {self.file.name}."))
        rows = [(text, line) for line in (Line(f'""{title}""'), *lines) for text in laid_out(line)]
        problems = sorted({problem for line in lines for problem in line.problems})
        loops = {number: line.loop for number, (_, line) in enumerate(rows, 1) if line.loop}
        source = "".join(f"{text}\n" for text, _ in rows)
        return Port(source, [line.place for _, line in rows], problems, loops=loops)

    def shared_variables(self) -> str:
        return f"{self.names.helper('Shared')}()"

    def _persistent_variables(self) -> str:
        return f"{self.names.helper('Shared')}(persistent=True)"

    def definitions(self) -> list[list[Line]]:
        return [function.lines for function in self.needed if function.lines]

    def started_and_shown(self, script: list[Line], release: str | None) -> list[Line]:
        """What `run` does for a script, a port does for itself: it starts the random stream, and shows its figures."""
        called = [declared for name in self.called if (declared := find(matlab_name(name)))]
        guard, body = (script[:1], script[1:]) if self.file.main else ([], script)
        if not release and any(declared.is_random for declared in called):
            seed = Line(
                f"{self.names.imported(TOOLBOX, 'rng')}(0)", depth=len(guard), remark="# as a new MATLAB starts"
            )
            body = [seed, *body]
        if any(declared.draws for declared in called):
            show = Line(f"{self.names.module('matplotlib.pyplot', 'plt')}.show()", depth=len(guard))
            body = _shown_before_exits(body, show)
            if not body or body[-1].text != "raise SystemExit" or body[-1].depth > len(guard):
                body = [*body, show] if guard else [*body, _BLANK, show]
        return guard + body


def _shown_before_exits(body: list[Line], show: Line) -> list[Line]:
    """A script that ends early, as by ``return``, leaves its figures open too."""
    shown = []
    for line in body:
        shown += [show._replace(depth=line.depth), line] if line.text == "raise SystemExit" else [line]
    return shown


def _words(lines: list[Line]) -> set[str]:
    return {word for line in lines for word in _CODE_WORD.findall(line.text)}


def trimmed(lines: list[Line]) -> list[Line]:
    filled = [k for k, line in enumerate(lines) if line.text or line.remark]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def translate(source: str, name: str = "script.m", folder: Path | None = None, release: str | None = None) -> Port:
    """Translate MATLAB source; functions and scripts that it calls are looked for in `folder`.

    Examples
    --------
    >>> print(translate("for k = 1:3, y = 2*k; end").source)
    \"\"\"Ported from script.m.\"\"\"
    <BLANKLINE>
    for k in range(1, 4):
        y = 2 * k
    """
    return Module(SourceFile.parsed(source, name), Folder(folder)).port(release, alone=True)
