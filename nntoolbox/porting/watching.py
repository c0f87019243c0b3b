"""The exact form with probes in it, and what they saw."""

from collections.abc import Callable, Hashable
from typing import TypeAlias

from nntoolbox.core.declarations import find
from nntoolbox.core.source import LAMBDA, quoted
from nntoolbox.plain.expressions import listed
from nntoolbox.plain.seen import Seen
from nntoolbox.porting.observing import Observer
from nntoolbox.translator.emit.code import Code, Line
from nntoolbox.translator.emit.module import Module
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import (
    Assign,
    Branches,
    Field,
    Function,
    Index,
    Loop,
    Name,
    Node,
    Number,
    Statement,
    Text,
    called,
    root_of,
    walk,
)

OBSERVER = "_observer"
# An expression, or a statement with one of the variables that it sets; "" stands for the statement itself.
Spot: TypeAlias = Node | tuple[Node, str]
# For a trial: the most that the end of a for loop may be, and the most turns of a while loop.
Cuts: TypeAlias = dict[Node, int]


class Spots:
    """A number for each spot, which the script's trial and its port's share."""

    def __init__(self) -> None:
        self._numbers: dict[Spot, int] = {}

    def __getitem__(self, spot: Spot) -> int:
        return self._numbers.setdefault(spot, len(self._numbers))

    def by_number(self) -> list[Spot]:
        return list(self._numbers)


def set_by(node: Statement) -> list[str]:
    """The variables that a statement itself sets."""
    if isinstance(node, Assign):
        return list(dict.fromkeys(root.name for root in map(root_of, node.targets) if isinstance(root, Name)))
    if isinstance(node, Function):
        return [name for name in node.parameters if name != "varargin"]
    return [node.variable] if isinstance(node, Loop) and node.variable else []


def is_load(node: Node) -> bool:
    return isinstance(node, Assign) and not node.targets and called(node.value)[0] == "load"


class CutModule(Module):
    """A module whose long loops may be cut short."""

    def __init__(self, file: SourceFile, folder: Folder) -> None:
        super().__init__(file, folder)
        self.cuts: Cuts = {}

    def cut_end(self, node: Node, text: str) -> str:
        return f"{OBSERVER}.cut({text}, {self.cuts[node]})"

    def cut_turns(self, node: Statement) -> list[Line]:
        """What goes at the start of a loop's body."""
        if node not in self.cuts:
            return []
        test = f"if {OBSERVER}.is_over({quoted(str(node.place))}, {self.cuts[node]}):"
        return [Line(test, node.place), Line("break", node.place, depth=1)]

    def watched(self, node: Node, code: Code) -> Code:
        if node not in self.cuts:
            return code
        return Code(self.cut_end(node, code.text), code.kind._replace(low=min(code.kind.low, self.cuts[node])))

    def traced(self, node: Statement, lines: list[Line], spelling: Callable[[str], str], workspace: str) -> list[Line]:
        return _opened(lines, self.cut_turns(node)) if node in self.cuts else lines


def _opened(loop: list[Line], first: list[Line]) -> list[Line]:
    body = next(k for k, found in enumerate(loop) if found.depth)
    return [*loop[:body], *(line._replace(depth=line.depth + 1) for line in first), *loop[body:]]


class WatchedModule(CutModule):
    def __init__(self, file: SourceFile, folder: Folder, spots: Spots, cuts: Cuts) -> None:
        super().__init__(file, folder)
        self.spots, self.cuts = spots, cuts

    def watched(self, node: Node, code: Code) -> Code:
        is_literal = isinstance(node, Number | Text) or code.as_list or code.as_integer or code.level == LAMBDA
        if code.is_spread:
            return code._replace(text=f"*{OBSERVER}.see_each({self.spots[node]}, {code.text})")
        if not is_literal:
            code = Code(f"{OBSERVER}.see({self.spots[node]}, {code.text})", code.kind, shares=code.shares)
        return super().watched(node, code)

    def tested(self, node: Node, code: Code) -> Code:
        return Code(f"{OBSERVER}.probe({self.spots[node, '']}, {code.text})", code.kind)

    def traced(self, node: Statement, lines: list[Line], spelling: Callable[[str], str], workspace: str) -> list[Line]:
        def line(call: str) -> Line:
            return Line(f"{OBSERVER}.{call}", node.place)

        notes = [f"note({self.spots[node, name]}, {spelling(name)})" for name in set_by(node)]
        if isinstance(node, Loop):
            return _opened(lines, [*self.cut_turns(node), *map(line, notes)])
        if not isinstance(node, Assign):
            return [*lines, *map(line, notes)]
        calls = [part for part in walk(node.value) if isinstance(part, Name)]
        asked = [
            line(f"ask({quoted(name)}, {listed(str(self.spots[call, '']) for call in calls if call.name == name)})")
            for name in dict.fromkeys(call.name for call in calls)
            if (declared := find(name)) and (declared.watch or declared.study)
        ]
        if is_load(node):
            ending = line(f"after_load({self.spots[node, '']}, {workspace})")
            return [line(f"before_load({workspace})"), *asked, *lines, ending]
        parts = {
            root.name for target in node.targets if isinstance(root := root_of(target), Name) and root is not target
        }
        before = [line(f"see({self.spots[node, '']}, None)")]
        before += [line(f"measure({self.spots[node, name]}, lambda: {spelling(name)})") for name in sorted(parts)]
        for base in (target.base for target in node.targets if isinstance(target, Index)):
            names: list[str] = []
            owner = base
            while isinstance(owner, Field) and isinstance(owner.name, Text):
                names, owner = [quoted(owner.name.value), *names], owner.base
            if names and isinstance(owner, Name):
                notes.append(f"see_field({self.spots[base]}, {spelling(owner.name)}, {listed(names)})")
                before.append(line(f"measure({self.spots[base]}, lambda: {spelling(owner.name)}, {listed(names)})"))
        return [*before, *asked, *lines, *map(line, notes)]


class Observations:
    """What the probes saw, by the nodes of the script."""

    def __init__(self, spots: Spots, observer: Observer, has_ended: bool, cuts: Cuts) -> None:
        self.spots, self._observer, self.cuts = spots, observer, cuts
        self.has_ended = has_ended  # so that what did not run lies in branches that were not taken
        self.is_complete = has_ended and not cuts  # so that arrays were seen in their final sizes

    def seen(self, spot: Spot) -> Seen | None:
        return self._observer.seen.get(self.spots[spot])

    def forget(self, spot: Spot) -> None:
        self._observer.seen.pop(self.spots[spot], None)

    def has_run(self, node: Statement) -> bool:
        """Whether the run got to the end of a simple statement, or into a compound one."""
        if isinstance(node, Branches):
            return any(map(self.has_run, node.clauses))
        if isinstance(node, Assign) and (names := set_by(node)):
            return self.spots[node, names[0]] in self._observer.turns
        return any(self.spots[spot] in self._observer.turns for part in walk(node) for spot in (part, (part, "")))

    def turns(self, loop: Loop) -> int:
        """How many it began, over all the times that it was entered."""
        return self._observer.turns[self.spots[(loop, loop.variable) if loop.variable else (loop.over, "")]]

    def growth(self, node: Statement, name: str) -> set[str]:
        return self._observer.growth.get(self.spots[node, name], set())

    def growth_of_field(self, field: Node) -> set[str]:
        return self._observer.growth.get(self.spots[field], set())

    def answers(self, name: Node) -> frozenset[Hashable]:
        return frozenset(self._observer.answers.get(self.spots[name, ""], ()))

    def loaded(self, node: Statement) -> dict[str, Seen]:
        return self._observer.loaded.get(self.spots[node, ""], {})
