"""Names and calls: telling variables from functions, and asking a function for the right number of outputs."""

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from nntoolbox.core.arrays import Array
from nntoolbox.matlab import graphics
from nntoolbox.matlab.language.absent import known_reason, why_absent
from nntoolbox.matlab.language.calls import library, parameters_of, python_name
from nntoolbox.translator.code import Code, listed, quoted, shifted, text_code
from nntoolbox.translator.kinds import ANY, ARRAY, FUNCTION, LOGICAL, NETWORK, REAL, REALS, Kind
from nntoolbox.translator.literals import flat
from nntoolbox.translator.results import NUMPY_FUNCTIONS, all_results, first_result, numpy_result
from nntoolbox.translator.scope import Scope, value
from nntoolbox.translator.subscripts import braced, indexed, values
from nntoolbox.translator.survey import EVALUATORS
from nntoolbox.translator.syntax import Field, Handle, Index, Name, Node, Problem, Text, called, is_symbol

# These run MATLAB source, so they belong to the translator.
_EVALUATOR = "nntoolbox.translator.evaluation"
EVALUATION = frozenset({"eval", "evalc", "feval", "inline", "input", "run", "str2func", "str2num"})

_CONSTANTS = {"true": Code("True", LOGICAL), "false": Code("False", LOGICAL)}
_CONSTANTS |= dict.fromkeys("ij", Code("1j", REAL._replace(real=False)))
_NUMPY_CONSTANTS = {"pi": REAL.within(3.141592653589793, 3.141592653589793), "inf": REAL.within(1), "nan": REAL}
_UNPACKED = {"train": 2, "adapt": 3, "mapminmax": 2, "mapstd": 2, "preparets": 4, "postreg": 3}
_GIVE_NETWORKS = frozenset({"newrb", "closeloop", "openloop"})
_GIVE_MATRICES = ("learn", "dist", "mandist", "compet", "softmax", "midpoint", "rand")
_BLANKS = {r"\n": "\n", r"\t": "\t"}
_SILENT = frozenset({"rng", "gensim", "genFunction"})
_TAKE_ANY_TEXT = frozenset({"disp", "fprintf", "error", "warning", "load", "xlsread", "fopen", "readmatrix"})
_METHODS = frozenset({"train", "sim", "adapt", "init", "configure", "view", "perform", "revert", "gensim", "disp"})


class Outputs(NamedTuple):
    """A call, and the kind of each output. With no kinds, there is nothing to show."""

    code: Code
    kinds: Sequence[Kind]


class _Entry(NamedTuple):
    """A function of the library."""

    module: str
    name: str
    part: str  # the subpackage that defines it
    parameters: dict[str, inspect.Parameter]
    returns: str  # the name of the annotation
    is_constant: bool


@functools.cache
def _entry(name: str) -> _Entry | None:
    function: Callable[..., Any]
    if name in EVALUATION:
        import nntoolbox.translator.evaluation as evaluation

        module, function = _EVALUATOR, getattr(evaluation, name)
    elif name in library():
        module, function = library()[name][0].__name__, getattr(*library()[name])
    else:
        return None
    part = str(getattr(function, "__module__", "")).removeprefix("nntoolbox.").removeprefix("matlab.").split(".")[0]
    returns = function.__annotations__.get("return", "") if inspect.isfunction(function) else ""
    returns = "Array" if returns == Array else str(getattr(returns, "__name__", returns)).partition("[")[0]
    parameters = parameters_of(function) if callable(function) else {}
    return _Entry(module, python_name(name), part, parameters, returns, not callable(function))


def is_library(name: str) -> bool:
    return name in EVALUATION or name in library() or name in ("mfilename", "save")


@value.register(Name)
@value.register(Index)
def _reference(node: Name | Index, scope: Scope) -> Code:
    return outputs(node, scope, 1).code


def outputs(node: Node, scope: Scope, wanted: int) -> Outputs:
    """An expression that is asked for `wanted` outputs; 0 is for one that is a statement."""
    name, arguments = called(node)
    match node:
        case Index(base=Field(base=Name(name=owner), name=Text(value="apply" | "reverse") as mode), braces=False):
            if is_library(owner) and not scope.is_variable(owner):  # mapminmax.apply(x, ps)
                name, arguments = owner, [mode, *node.arguments]
    if name and _is_function(name, arguments, scope):
        return _call(name, arguments, node, scope, wanted)
    if isinstance(node, Name):
        code = _variable(name, scope)
    elif not isinstance(node, Index):
        code = value(node, scope)
    elif node.braces:
        code = braced(value(node.base, scope), node, scope)
    else:
        code = indexed(_subject(node.base, scope), node, scope, wanted)
        return Outputs(code, [code.kind] + [ANY] * (wanted - 1))
    if wanted > 1:
        return _refused(node, "Too many output arguments: this is one value.", scope, wanted)
    return Outputs(code, [code.kind])


def _variable(name: str, scope: Scope) -> Code:
    """Until a script sets a variable such as ``j`` or ``pi``, it is the constant."""
    constant = _constant(name, scope) if name in scope.flow.doubtful and not scope.function else None
    if constant is None:
        return scope.variable(name)
    return Code(f"{scope.workspace}.get({quoted(name)}, {constant.text})", shares=name)


def _subject(node: Node, scope: Scope) -> Code:
    """What parentheses follow. A variable that is set on some paths only leaves a function of its name on the rest."""
    if not isinstance(node, Name):
        return value(node, scope)
    entry = _entry(node.name) if node.name in scope.flow.doubtful and not scope.function else None
    if entry is None or node.name in _CONSTANTS:
        return scope.variable(node.name)
    function = scope.names.imported(entry.module, entry.name)
    return Code(f"{scope.workspace}.get({quoted(python_name(node.name))}, {function})", shares=node.name)


def _is_function(name: str, arguments: list[Node], scope: Scope) -> bool:
    if scope.is_variable(name):
        return False
    if not scope.flow.open:
        return True
    if any(is_symbol(argument, ":") for argument in arguments):
        scope.program.reserve({name})
        return False
    is_known = is_library(name) or scope.program.routine(name, scope) is not None
    return is_known or bool(arguments and known_reason(name) and name not in scope.survey.assigned and len(name) > 6)


def _refused(node: Node, message: str, scope: Scope, wanted: int) -> Outputs:
    return Outputs(scope.refuse(Problem(node.place, message)), [ANY] * wanted)


def _call(name: str, nodes: list[Node], node: Node, scope: Scope, wanted: int) -> Outputs:
    if name == "feval" and nodes and isinstance(nodes[0], Text) and nodes[0].value.isidentifier():
        name, nodes = nodes[0].value, nodes[1:]
    name = _in_right_case(name, scope) if nodes else name
    routine, entry = scope.program.routine(name, scope), _entry(name)
    if name == "mfilename" and not routine:
        return Outputs(text_code(scope.files[-1].name.removesuffix(".m")), [ANY])
    if not (routine or entry):
        return _refused(node, _why_not_callable(name, scope), scope, wanted)
    arguments = values(nodes, scope)
    if name.startswith(("ez", "fplot")) and not routine and arguments and arguments[0].kind.family == "text":
        arguments[0] = Code(f"{scope.names.imported(_EVALUATOR, 'inline')}({arguments[0].text})", FUNCTION)
        nodes = [node, *nodes[1:]]
    if name == "display" and not routine and len(nodes) == 1 and isinstance(nodes[0], Name):
        nodes = [*nodes, Text(node.place, nodes[0].name)]
        arguments = values(nodes, scope)
    if name in ("fprintf", "sprintf") and not routine:
        nodes, arguments = _with_plain_format(nodes, arguments)
    first = arguments[0].kind.family if arguments and name in _METHODS else ""
    if entry and (not routine or first == "network"):
        return _library_call(name, entry, nodes, arguments, node, scope, wanted)
    assert routine is not None
    if entry and first == "any":
        functions = scope.names.imported(entry.module, entry.name), routine.handle()
        return Outputs(scope.call("call_method", *functions, *arguments, f"nargout={wanted}"), [ANY] * max(wanted, 1))
    if fault := routine.fault(arguments, wanted):
        return _refused(node, fault, scope, wanted)
    return Outputs(*routine.call(arguments, wanted))


def _with_plain_format(nodes: list[Node], arguments: list[Code]) -> tuple[list[Node], list[Code]]:
    """The new lines and tabs of a literal format as Python's own, which need no doubled backslash."""
    at = int(len(nodes) > 1 and arguments[0].kind.is_double)  # A file's number may come first.
    node = nodes[at] if nodes else None
    if not isinstance(node, Text) or node.double_quoted:
        return nodes, arguments
    text = re.sub(r"\\.", lambda escape: _BLANKS.get(escape[0], escape[0]), node.value)
    return (
        [*nodes[:at], Text(node.place, text), *nodes[at + 1 :]],
        [*arguments[:at], text_code(text), *arguments[at + 1 :]],
    )


def _in_right_case(name: str, scope: Scope) -> str:
    """Releases before R2011b found a function whatever its case, and their help printed names in capitals."""
    if len(name) < 3 or is_library(name) or name in scope.survey.assigned or scope.program.routine(name, scope):
        return name
    if any(variable.lower() == name.lower() for variable in scope.flow.kinds):
        return name
    return scope.program.folder.spelling(name) or (name.lower() if is_library(name.lower()) else name)


def _why_not_callable(name: str, scope: Scope) -> str:
    file = scope.program.folder.find(name)
    if file is None:
        return why_absent(name, scope.flow.kinds)
    if file.faults:
        return str(file.faults[0])
    if file in scope.files:
        return f"{name} is this script's own name, and no function has it."
    return f"{name} is a script, so it takes no arguments and has no value."


def _constant(name: str, scope: Scope) -> Code | None:
    if name in ("pi", "inf", "Inf", "nan", "NaN"):
        return Code(scope.names.numpy(name.lower()), _NUMPY_CONSTANTS[name.lower()])
    return _CONSTANTS.get(name)


def _by_numpy(name: str, arguments: list[Code], scope: Scope) -> Code | None:
    kinds = [argument.kind for argument in arguments]
    if name in NUMPY_FUNCTIONS and len(kinds) == 1 and kinds[0].is_double:
        return Code(f"{scope.names.numpy(name)}({arguments[0].text})", numpy_result(name, kinds[0]))
    if name in ("zeros", "ones") and len(kinds) == 2 and all(kind.is_int and kind.low >= 0 for kind in kinds):
        made = first_result(name, kinds)
        if made.shape != (1, 1) and (made.rows or 1) * (made.columns or 1) < 1e8:
            return Code(f"{scope.names.numpy(name)}(({listed(arguments)}))", made._replace(forms=ARRAY))
    return None if arguments else _constant(name, scope)


def _library_call(
    name: str, entry: _Entry, nodes: list[Node], arguments: list[Code], node: Node, scope: Scope, wanted: int
) -> Outputs:
    if wanted <= 1 and (plain := _by_numpy(name, arguments, scope)):
        return Outputs(plain, [plain.kind])
    if entry.is_constant and not arguments:
        return Outputs(Code(scope.names.imported(entry.module, entry.name)), [ANY])
    if wanted > 1 and "nargout" not in entry.parameters and entry.returns != "tuple":
        return _refused(node, f"Too many output arguments: {name} gives one, not {wanted}.", scope, wanted)
    texts = [_argument(name, entry, *pair) for pair in zip(nodes, arguments, strict=True)]
    if texts == ["[]"]:  # An elementwise function would keep a list's one dimension.
        texts = [*arguments]
    if name == "configure" and len(texts) == 4:  # Its last argument counts inputs or outputs.
        texts[3] = shifted(arguments[3], -1) if arguments[3].kind.is_int else scope.call("minus", arguments[3], "1")
    texts += _keywords(name, entry, nodes, scope, wanted)
    given = [argument.kind for argument in arguments]
    if any(argument.is_spread for argument in arguments):
        kinds = [ANY] * max(wanted, 1)
    else:
        kinds = all_results(name, given, wanted) if wanted > 1 else [_result(name, entry, nodes, given)]
    code = Code(f"{scope.names.imported(entry.module, entry.name)}({listed(texts)})", kinds[0])
    if entry.returns == "tuple" and wanted:
        code = Code(code.text + ("[0]" if wanted == 1 else f"[:{wanted}]" * (_UNPACKED.get(name) != wanted)))
    scope.program.draws |= (entry.part in ("graphics", "plots")) and name != "close"
    if name in EVALUATORS:
        scope.flow.forget(scope.flow.kinds, doubt="clear" in scope.survey.words)
        scope.flow.open = True
    return Outputs(code, [] if not wanted and _is_silent(name, entry, nodes) else kinds)


def _result(name: str, entry: _Entry, nodes: list[Node], given: list[Kind]) -> Kind:
    if name == "load" and len(nodes) == 1 and isinstance(nodes[0], Text):
        return first_result("dlmread", given) if nodes[0].value.lower().endswith((".txt", ".dat", ".csv")) else ANY
    if entry.returns == "Network" or (entry.part == "constructors" and name in _GIVE_NETWORKS):
        return NETWORK
    known = first_result(name, given)
    is_computed = entry.part == "functions" and bool(given) and given[0].is_real and name.startswith(_GIVE_MATRICES)
    return (
        REALS if known == ANY and entry.module == "nntoolbox" and (entry.returns == "Array" or is_computed) else known
    )


def _argument(name: str, entry: _Entry, node: Node, code: Code) -> Code | str:
    """An argument in the simplest form that the function takes."""
    is_toolbox = entry.module == "nntoolbox"
    if isinstance(node, Text) and (is_toolbox or entry.part == "graphics" or name in _TAKE_ANY_TEXT):
        return quoted(node.value)
    if (
        code.as_list is None
        or entry.part in ("language", "translator")
        or (code.kind.family == "cell" and not is_toolbox)
    ):
        return code
    if code.kind.family == "cell":
        return code.as_list if entry.part == "constructors" else code
    if entry.part == "constructors" and code.kind.rows == 1 and not name.startswith(("sim", "train", "solve")):
        return code.as_list[1:-1]
    # To the rest of the toolbox, a flat list may be a column.
    return (code if code.kind.is_scalar else code.as_list) if is_toolbox else flat(code)


def _keywords(name: str, entry: _Entry, nodes: list[Node], scope: Scope, wanted: int) -> list[str]:
    keywords = [f"workspace={scope.workspace}"] * ("workspace" in entry.parameters)
    if "nargin" in entry.parameters and scope.is_variable("nargin"):
        keywords.append(f"nargin={scope.spelling('nargin')}")
    if "nargout" not in entry.parameters:
        return keywords
    default = entry.parameters["nargout"].default
    is_applied = entry.part == "processing" and bool(nodes) and isinstance(nodes[0], Text)
    is_usual = wanted in (default, _UNPACKED.get(name)) or (wanted, default) == (0, 1)
    if is_usual or (wanted <= 1 and (is_applied or name in ("train", "adapt"))):
        return keywords
    return [*keywords, f"nargout={max(wanted, 1)}"]


def _is_silent(name: str, entry: _Entry, nodes: list[Node]) -> bool:
    """Whether a call that is a statement has nothing to show."""
    if name in graphics.__all__ or entry.part == "plots":
        return name not in graphics.QUERIES or (bool(nodes) and name in ("axis", "xlim", "ylim", "zlim", "caxis"))
    if name in ("rand", "randn"):
        return len(nodes) == 2 and isinstance(nodes[0], Text)
    has_mode = "nargout" in entry.parameters and entry.parameters["nargout"].default == 0
    return has_mode or entry.returns in ("None", "NoReturn") or name in _SILENT


@value.register
def _handle(node: Handle, scope: Scope) -> Code:
    if routine := scope.program.routine(node.name, scope):
        return Code(routine.handle(), FUNCTION)
    if entry := _entry(node.name):
        function = scope.names.imported(entry.module, entry.name)
        gives_tuple = "nargout" in entry.parameters and entry.parameters["nargout"].default not in (0, 1)
        return Code(function, ANY if gives_tuple else FUNCTION)
    return scope.refuse(Problem(node.place, why_absent(node.name)))
