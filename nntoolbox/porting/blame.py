"""Which statements a fault is laid to, and how they are written next."""

from collections.abc import Iterable, Iterator

from nntoolbox.core.declarations import Declaration, find
from nntoolbox.porting.comparing import Fault
from nntoolbox.porting.variables import heads
from nntoolbox.porting.watching import set_by
from nntoolbox.porting.writing.module import Choices, PlainModule
from nntoolbox.porting.writing.writer import Care
from nntoolbox.translator.emit.module import Port
from nntoolbox.translator.syntax.tree import Assign, Name, Statement, walk


def take_more_care(
    fault: Fault, statements: list[Statement], module: PlainModule, tried: Port, choices: Choices, is_hurried: bool
) -> list[Statement]:
    """Move what is likeliest to be at fault a step towards the exact form, and tell which statements that concerns.

    If there is time for few more trials, a statement goes all the way at once.
    """
    to = Care.EXACT if is_hurried else None
    probes = module.probes or {}
    by_place = {node.place: node for node in statements}
    here = [probes[probe] for probe in fault.probes if probe in probes]
    here += [by_place[place] for line in fault.lines if (place := tried.places[line - 1]) in by_place]
    if fault.variable:
        here += [node for node in reversed(statements) if fault.variable in set_by(node)]
    if fault.is_in_a_file:
        here += [node for node in statements if any(declared.writes for declared in _declarations_in(node))]
    drawing = [node for node in statements if _uses_figures(node) or module.sets_a_handle(node)]
    rounded = [probes[probe] for probe in fault.rounded]
    sources = _sources(here, statements)
    first_rounded, care = _first_to_round(rounded, here, sources), choices.care

    def steps() -> Iterator[list[Statement]]:
        """From the smallest change to the largest. Only the first that changes something is made."""
        if fault.is_slight or fault.is_drawing:
            yield _moved([node for node in first_rounded if node not in care], care, to)
        if fault.is_drawing:
            yield _moved(drawing, care, Care.EXACT)
        if fault.is_slight:
            yield _moved(first_rounded, care)
        yield _moved(here[:1], care, to)
        if any(node in drawing for node in here[:1]):
            yield _moved(drawing, care, Care.EXACT)
        for node in here:
            yield _moved([node], care)
            yield _held_exactly(node, module, choices)
        yield _moved(first_rounded, care)
        yield _moved(rounded, care, Care.EXACT)
        yield _moved([node for node in statements if sources & {*set_by(node)}], care, Care.EXACT)
        for function in filter(None, map(module.function_at, here)):
            choices.exact_functions.add(function)
            yield [function]

    return next(filter(None, steps()), [])


def identity(fault: Fault, tried: Port) -> object:
    """Equal for one fault in two ports, whose lines may have moved."""
    return fault.what, fault.probes[-1:], fault.script_line or [tried.places[line - 1] for line in fault.lines[:1]]


def _moved(nodes: Iterable[Statement], care: dict[Statement, Care], to: Care | None = None) -> list[Statement]:
    chosen = [node for node in dict.fromkeys(nodes) if care.get(node, Care.PLAIN) is not Care.EXACT]
    care.update({node: to or Care(care.get(node, Care.PLAIN) + 1) for node in chosen})
    return chosen


def _held_exactly(node: Statement, module: PlainModule, choices: Choices) -> list[Statement]:
    """An exact statement can still be at fault through the way that its variables are held."""
    definitions = module.definitions_met_by(node) - choices.exact_variables
    choices.exact_variables.update(definitions)
    return [node] if definitions else []


def _first_to_round(rounded: list[Statement], here: list[Statement], sources: set[str]) -> list[Statement]:
    """Of the statements whose last bits differ, those that lead to the fault and did not get that from another."""
    first: list[Statement] = []
    differing: set[str] = set()
    for node in dict.fromkeys(rounded):
        if not differing & _names_read(node) and (not here or sources & {*set_by(node)}):
            first.append(node)
        differing.update(set_by(node))
    return first or rounded[:1]


def _sources(nodes: list[Statement], statements: list[Statement]) -> set[str]:
    """The names of the variables that some statements depend on."""
    sources = {name for node in nodes for name in _names_read(node)}
    while True:
        more = {name for node in statements if sources & {*set_by(node)} for name in _names_read(node)}
        if more <= sources:
            return sources
        sources |= more


def _names_read(node: Statement) -> set[str]:
    parts = [node.value, *(t for t in node.targets if not isinstance(t, Name))] if isinstance(node, Assign) else None
    return {part.name for part in walk(*(parts or heads(node))) if isinstance(part, Name)}


def _declarations_in(node: Statement) -> list[Declaration]:
    return [declared for name in _names_read(node) if (declared := find(name))] if isinstance(node, Assign) else []


def _uses_figures(node: Statement) -> bool:
    return any(declared.draws or declared.takes_handles for declared in _declarations_in(node))
