"""Calls of the library's functions, written as their declarations say."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nntoolbox.core.declarations import EVALUATION, Declaration, Literals, Role, find
from nntoolbox.core.kinds import ANY, Kind
from nntoolbox.core.source import quoted
from nntoolbox.matlab.language.calls import parameters_of
from nntoolbox.translator.emit.code import Code, listed, shifted
from nntoolbox.translator.emit.literals import flat
from nntoolbox.translator.emit.scope import Scope
from nntoolbox.translator.syntax.tree import Name, Node, Number, Text, Unary

Argument = tuple[Node, Code]

MAPPERS = ("cellfun", "arrayfun", "structfun")  # They take a function, or its name, first.

_BLANKS = {r"\n": "\n", r"\t": "\t"}


class Outputs(NamedTuple):
    """A call, and the kind of each output. With no kinds, there is nothing to show."""

    code: Code
    kinds: Sequence[Kind]


def declared_as(name: str) -> Declaration:
    """A function that the library is sure to have."""
    declared = find(name)
    assert declared is not None
    return declared


def imported(declared: Declaration, scope: Scope) -> str:
    scope.context.called.add(declared.name)
    return scope.names.imported(declared.namespace, declared.name)


def proven_call(declared: Declaration, arguments: list[Code], scope: Scope) -> Code | None:
    """The function's form in NumPy, where that is proven to do the same."""
    kind = declared.proven and declared.proven.proof([argument.kind for argument in arguments])
    if not (declared.proven and kind):
        return None
    template = re.sub(r"\bnp\.(\w+)", lambda name: scope.names.numpy(name[1]), declared.proven.template)
    return Code(template.format(*(argument.text for argument in arguments)), kind)


def library_call(declared: Declaration, arguments: list[Argument], scope: Scope, wanted: int) -> Outputs:
    if wanted <= 1 and (plain := proven_call(declared, [code for _, code in arguments], scope)):
        return Outputs(plain, [plain.kind])
    if not callable(declared.function) and not arguments:
        return Outputs(Code(imported(declared, scope)), [ANY])
    given = [code.kind._replace(text=node.value) if isinstance(node, Text) else code.kind for node, code in arguments]
    is_spread = any(code.is_spread for _, code in arguments)
    kinds = [ANY] * max(wanted, 1) if is_spread else declared.result_kinds(given, max(wanted, 1))
    texts = [*_arguments(declared, arguments, scope), *_keywords(declared, given, scope, wanted)]
    if declared.evaluates:
        scope.flow.forget(scope.flow.kinds, doubt="clear" in scope.usage.words)
        scope.admit_any_variable(scope.context.evaluated_names(scope.usage))
    code = Code(f"{imported(declared, scope)}({listed(texts)})", kinds[0])
    return Outputs(code, kinds if wanted or declared.is_shown(given) else [])


def _arguments(declared: Declaration, arguments: list[Argument], scope: Scope) -> list[Code | str]:
    if declared.namespace == EVALUATION or any(code.kind.family == "function" for _, code in arguments):
        arguments = [(node, scope.passed(code)) for node, code in arguments]  # They reach the script's own code.
    texts = [_simplest(declared, node, code) for node, code in arguments]
    if texts == ["[]"]:  # An elementwise function would keep a list's one dimension.
        texts = [arguments[0][1]]
    for position, role in declared.roles.items():
        if role is Role.FORMAT and len(arguments) > position + 1 and arguments[position][1].kind.is_double:
            position += 1
        if position < len(arguments):
            texts[position] = _in_role(role, *arguments[position], len(arguments), scope) or texts[position]
    if Role.NAMED in declared.roles.values():
        texts += _names_keyword(arguments, scope)
    if _may_have_axes_before_formula(declared, [code for _, code in arguments]):
        texts[:2] = [f"*{evaluating('axes_and_formula', [code for _, code in arguments[:2]], scope)}"]
    return texts


def variable_names(arguments: Iterable[Argument], scope: Scope) -> list[str]:
    """Which variable each argument is, as far as their places are known."""
    placed = itertools.takewhile(lambda argument: not argument[1].is_spread, arguments)
    return [node.name if isinstance(node, Name) and scope.is_variable(node.name) else "" for node, _ in placed]


def _names_keyword(arguments: list[Argument], scope: Scope) -> list[str]:
    names = variable_names(arguments, scope)
    while names and not names[-1]:
        names.pop()
    return [f"names=[{listed(list(map(quoted, names)))}]"] if names else []


def _may_have_axes_before_formula(declared: Declaration, codes: list[Code]) -> bool:
    if not (declared.draws and declared.roles == {0: Role.FORMULA} and len(codes) > 1):
        return False
    return (
        codes[0].kind.family not in ("text", "function") and not codes[0].is_spread and codes[1].kind.family == "text"
    )


def evaluating(helper: str, codes: list[Code], scope: Scope) -> str:
    """The call of a helper that makes text into a function, which may be one of this file's."""
    functions = [f"functions={found}"] if (found := scope.local_functions) else []
    return f"{scope.names.imported(EVALUATION, helper)}({listed([*codes, *functions])})"


def _in_role(role: Role, node: Node, code: Code, count: int, scope: Scope) -> Code | str | None:
    match role, node:
        case Role.FORMAT, Text(double_quoted=False, value=text):
            # Python's own new lines and tabs need no doubled backslash.
            return quoted(re.sub(r"\\.", lambda escape: _BLANKS.get(escape[0], escape[0]), text))
        case Role.FORMULA, _ if code.kind.family in ("text", "any") and not code.is_spread:
            return evaluating("function_of", [code], scope)
        case Role.INDEX, _:
            return shifted(code, -1) if code.kind.is_int else scope.call("minus", code, "1")
        case Role.EXACT, Number(text=digits) if digits.isdigit():
            return str(int(digits))
        case Role.EXACT, Unary(operator="-", operand=Number(text=digits)) if digits.isdigit():
            return str(-int(digits))
        case Role.LABELLED, Name(name=name) if count == 1:
            return listed([code, quoted(name)])
    return None


def _simplest(declared: Declaration, node: Node, code: Code) -> Code | str:
    """An argument in the simplest form that the function takes."""
    if isinstance(node, Text) and declared.any_text:
        return quoted(node.value)
    if code.as_list is None or declared.literals is Literals.ARRAYS:
        return code
    if code.kind.family == "cell":
        return code.as_list if declared.literals is Literals.NAMES else code
    if declared.literals is Literals.NESTED:
        return code if code.kind.is_scalar else code.as_list
    return code.as_list[1:-1] if declared.literals is Literals.NAMES and code.kind.rows == 1 else flat(code)


def _keywords(declared: Declaration, given: list[Kind], scope: Scope, wanted: int) -> list[str]:
    parameters = parameters_of(declared.function)
    keywords = [f"workspace={scope.workspace}"] if "workspace" in parameters else []
    is_handle = bool(given) and given[0].family == "function"
    if "functions" in parameters and not is_handle and (functions := scope.local_functions):
        keywords.append(f"functions={functions}")
    if "nargin" in parameters and scope.is_variable("nargin"):
        keywords.append(f"nargin={scope.spelling('nargin')}")
    if "asked" in parameters and scope.is_variable("nargout"):
        keywords.append(f"asked={scope.spelling('nargout')}")
    if declared.name == "inputname" and scope.function:
        keywords.append("names=_names")
    if not wanted and declared.name in ("feval", *MAPPERS) and scope.context.has_command_handles:
        return [*keywords, "nargout=0"]
    returned = declared.returned(given)
    is_usual = wanted == returned or (wanted, returned) == (0, 1) or 0 < wanted == declared.unpacks
    if "nargout" in parameters and not is_usual:
        keywords.append(f"nargout={max(wanted, 1)}")
    return keywords
