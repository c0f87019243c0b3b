"""The Python in a docstring, spelt as MATLAB. What has no plain counterpart raises `NoSpelling`."""

import ast
import re

from nntoolbox.core.declarations import Role, find, matlab_name

_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: ".*", ast.Div: "./", ast.Pow: ".^", ast.MatMult: "*",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "~=",
}  # fmt: skip
_CONSTANTS = {"np.nan": "NaN", "np.inf": "Inf", "np.pi": "pi", "float('nan')": "NaN", "float('inf')": "Inf"}
_CELLS = frozenset({"IW", "LW", "b", "inputs", "layers", "outputs", "biases", "inputWeights", "layerWeights"})
_AS_IN_NUMPY = frozenset({"linspace", "sin", "cos", "exp", "eye", "sqrt", "abs"})
_PYTHONS_OWN = frozenset({"axes", "dtype", "ndim", "real", "imag"})
# Methods that only tidy what Python shows.
_FOR_SHOW = frozenset({"round", "item", "tolist", "copy"})
_WORDS = {
    r"\bCell(?=s?\b)(?!\()": "cell array",
    r"\bStruct\b(?!\()": "struct",
    r"\bTrue\b": "true",
    r"\bFalse\b": "false",
    "matplotlib Figure": "figure handle",
    "list of matplotlib artists": "handles",
    r",? or (?:as )?keywords|, or just those that it reads, by keyword| The arguments can also be given by keyword": "",
}
# A sentence, after another, on how Python gets several outputs or passes keywords.
_FOR_PYTHON = re.compile(r"(?<=\.)\s[^.:\n]*(?:\n[^.:\n]+)?(?:`nargout`|``nargout=.``|unpacks)(?:[^.]|\.\S)*\.")


class NoSpelling(Exception):
    pass


def respelt(code: str, *, is_whole: bool = False) -> list[str]:
    """The statements of some Python. If it `is_whole`, as an example is, it must call only what scripts can.

    >>> respelt('Y, Pf = sim(net, [[1, 2], [3, 4]], nargout=2); net.IW[0, 0]')
    ['[Y, Pf] = sim(net, [1 2; 3 4])', 'net.IW{1,1}']
    """
    try:
        module = ast.parse(code)
    except (SyntaxError, ValueError):
        raise NoSpelling from None
    if not is_whole:
        return [line for statement in module.body for line in _statement(statement, "")]
    known = {name.id for name in _names(module) if isinstance(name.ctx, ast.Store)} | {"np", "float", "Cell", "Struct"}
    lines = []
    for statement in module.body:
        try:
            if not all(name.id in known or find(matlab_name(name.id)) for name in _names(statement)):
                raise NoSpelling
            lines += _statement(statement, ";")
        except NoSpelling:
            if not isinstance(statement, ast.Expr):  # An example can do without a look at its result.
                raise
    return lines


def _names(node: ast.AST) -> list[ast.Name]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name)]


def _statement(node: ast.stmt, ending: str) -> list[str]:
    match node:
        case ast.Assign(targets=[ast.Name(id="_")], value=value):
            return [_code(value) + ending]
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            return [f"{_code(name)} = {_code(value)}{ending}" for name, value in zip(targets, values, strict=True)]
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Call() as call):
            return [f"[{', '.join(map(_code, targets))}] = {_code(call)}{ending}"]
        case ast.Assign(targets=[target], value=value) if _outputs(value) == 1:
            return [f"{_code(target)} = {_code(value)}{ending}"]
        case ast.Expr(value=value):
            return [_shown(item) for item in (value.elts if isinstance(value, ast.Tuple) else [value])]
    raise NoSpelling


def _outputs(node: ast.expr) -> int:
    """How many values a call gives in Python."""
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and (declared := find(node.func.id))):
        return 1
    asked = [word.value for word in node.keywords if word.arg == "nargout"]
    return int(ast.literal_eval(asked[0])) if asked else declared.returns if isinstance(declared.returns, int) else 1


def _shown(node: ast.expr) -> str:
    if (count := _outputs(node)) < 2:
        return _code(node)
    declared = find(_code(node).partition("(")[0])
    if declared is None or "..." in declared.outputs[:count]:
        raise NoSpelling
    return f"[{', '.join(declared.outputs[:count])}] = {_code(node)}"


def _code(node: ast.expr) -> str:
    if constant := _CONSTANTS.get(ast.unparse(node)):
        return constant
    match node:
        case ast.Constant(value=value):
            return _constant(value)
        case ast.Name(id=name) if name not in ("np", "float"):
            return "~" if name == "_" else matlab_name(name)
        case ast.List(elts=items):
            return _brackets(items)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return f"-{_operand(operand)}"
        case ast.BinOp(left=left, op=op, right=right) | ast.Compare(left=left, ops=[op], comparators=[right]):
            # To Python, a sum of lists is the two joined.
            if type(op) in _OPERATORS and not (isinstance(left, ast.List) or isinstance(right, ast.List)):
                return f"{_operand(left)} {_OPERATORS[type(op)]} {_operand(right)}"
        case ast.Attribute(value=owner, attr="T"):
            return f"{_operand(owner)}'"
        case ast.Attribute(value=owner, attr="shape"):
            return f"size({_code(owner)})"
        case ast.Attribute(value=owner, attr=name) if name not in _PYTHONS_OWN:
            return f"{_code(owner)}.{name}"
        case ast.Subscript(value=ast.Attribute(attr=name) as owner, slice=place) if name in _CELLS:
            indices = place.elts if isinstance(place, ast.Tuple) else [place]
            return f"{_code(owner)}{{{','.join(map(_subscript, indices))}}}"
        case ast.Call():
            return _call(node)
    raise NoSpelling


def _constant(value: object) -> str:
    if isinstance(value, str):
        if not value.isprintable():
            raise NoSpelling
        return "'" + value.replace("'", "''") + "'"
    return "[]" if value is None else "..." if value is ... else str(value).lower()


def _operand(node: ast.expr) -> str:
    return f"({_code(node)})" if isinstance(node, ast.BinOp | ast.Compare) else _code(node)


def _subscript(node: ast.expr) -> str:
    match node:
        case ast.Constant(value=int(index)):
            return str(index + 1)
        case ast.Name(id=name):
            return name
    raise NoSpelling


def _brackets(items: list[ast.expr]) -> str:
    if items and all(isinstance(item, ast.List) for item in items):
        if len({len(item.elts) for item in items if isinstance(item, ast.List)}) > 1:
            return f"{{{', '.join(map(_code, items))}}}"
        return f"[{'; '.join(_code(item)[1:-1] for item in items)}]"
    if any(isinstance(item, ast.Constant) and isinstance(item.value, str) for item in items):
        return f"{{{', '.join(map(_code, items))}}}"
    return f"[{' '.join(map(_operand, items))}]"


def _call(node: ast.Call) -> str:
    named = {word.arg: word.value for word in node.keywords if word.arg != "nargout"}
    if any(_outputs(argument) > 1 for argument in node.args):
        raise NoSpelling
    match node.func, node.args:
        case ast.Attribute(value=ast.Name(id="np"), attr="array"), [rows] if not named:
            return _code(rows)
        case ast.Attribute(value=ast.Name(id="np"), attr=name), arguments if name in _AS_IN_NUMPY and not named:
            return f"{name}({', '.join(map(_code, arguments))})"
        case ast.Call(func=ast.Name(id=name)), [inputs] if name.startswith(("train", "new")):
            return f"sim({_code(node.func)}, {_code(inputs)})"
        case ast.Attribute(value=owner, attr=method), _ if method in _FOR_SHOW:
            return _code(owner)
        case ast.Name(id="round"), [number, _]:
            return _code(number)
        case ast.Name(id="Cell"), []:
            return "{}"
        case ast.Name(id="Cell"), [ast.List(elts=items)]:
            columns = (_code(x) + "'" * (isinstance(x, ast.List) and not _is_nested(x)) for x in items)
            return f"{{{', '.join(columns)}}}"
        case ast.Name(id="Struct"), []:
            return "struct(" + ", ".join(f"'{name}', {_code(value)}" for name, value in named.items()) + ")"
        case ast.Name(id=name), arguments if not named and name not in ("Cell", "Struct"):
            roles = declared.roles if (declared := find(name)) else {}
            codes = ((_subscript if roles.get(k) is Role.INDEX else _code)(x) for k, x in enumerate(arguments))
            return f"{_code(node.func)}({', '.join(codes)})"
    raise NoSpelling


def _is_nested(row: ast.List) -> bool:
    return any(isinstance(item, ast.List) for item in row.elts)


def in_prose(text: str) -> str:
    """A docstring's text with its code as MATLAB, and without what concerns only Python."""
    text = re.sub(r"from 0\s+\((?:in a MATLAB script, from 1|from 1 in a MATLAB script)\)", "from 1", text)
    text = re.sub(r"([Ww]ith)\s+``nargout=([2-9])``", r"\1 \2 outputs", text)
    text = re.sub(r"``help\((\w+)\)``", r"help \1", _FOR_PYTHON.sub("", text))
    text = re.sub(r"(?m)^( {4})(\S.*?)( {2,}#.*)?$", _indented, text) if "::\n" in text else text
    text = re.sub(r"``([^`]+)``", lambda found: _if_possible(found[1]), text.replace("::\n", ":\n"))
    for python, matlab in _WORDS.items():
        text = re.sub(python, matlab, text)
    return re.sub(r'"([^"\n\']*)"', r"'\1'", text.replace("`", "").replace(".:\n", ":\n"))


def _indented(line: re.Match[str]) -> str:
    return line[1] + _if_possible(line[2]) + (line[3] or "").replace("#", "%", 1)


def _if_possible(code: str) -> str:
    try:
        (statement,) = respelt(code)
    except (NoSpelling, ValueError):
        return code
    return statement
