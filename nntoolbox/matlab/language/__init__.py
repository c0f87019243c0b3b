"""The run-time of MATLAB's language: operators, subscripts, display, cells, structs, errors and workspaces."""

# ruff: noqa: I001, RUF022
# fmt: off
from nntoolbox.core.cell import duplicate
from nntoolbox.matlab.language.assignment import assign, assign_content, braces, parens, update, without
from nntoolbox.matlab.language.calls import (
    anonymous, call, call_method, count_given, deal, deal_list, func2str, further_outputs, narginchk, results,
)
from nntoolbox.matlab.language.concatenation import cat, cell_array, horzcat, vertcat
from nntoolbox.matlab.language.containers import (
    arrayfun, bsxfun, cell2mat, cell2struct, cellfun, fieldnames, getfield, iscell, isfield, isstruct, mat2cell,
    num2cell, rmfield, setfield, struct, struct2cell, structfun,
)
from nntoolbox.matlab.language.control import (
    EndOfScript, colon, columns, counting, either, is_case, is_true, scalar_is_true, span, steps,
)
from nntoolbox.matlab.language.exceptions import (
    MException, assert_, caught, error, exit, getReport, lasterr, quit, rethrow, throw, unported, warning,
)
from nntoolbox.matlab.language.operators import (
    and_, ctranspose, eq, ge, gt, ldivide, le, lt, minus, mldivide, mpower, mrdivide, mtimes, ne, not_, or_, plus,
    power, rdivide, times, transpose, uminus, uplus,
)
from nntoolbox.matlab.language.showing import celldisp, disp, display, format
from nntoolbox.matlab.language.subscripts import content, contents, end, field, fields, index
from nntoolbox.matlab.language.toolbox import (
    divideblock, divideind, divideint, dividerand, dividetrain, initnw, initwb, nntraintool, removerows,
)
from nntoolbox.matlab.language.workspace import (
    Shared, Variables, clear, clearvars, echo, exist, isvarname, load_into, more, save_from, who,
    whos,
)
from nntoolbox.matlab.values import UNDEFINED, String, empty

# What ports are written with. MATLAB has no functions of these names, so scripts cannot call them.
__all__ = [
    "EndOfScript", "Shared", "String", "UNDEFINED", "Variables", "anonymous", "assign", "assign_content", "braces",
    "call", "call_method", "caught", "cell_array", "columns", "content", "contents", "count_given", "counting",
    "deal_list", "duplicate", "either", "empty", "end", "field", "fields", "further_outputs", "index", "is_case",
    "is_true", "load_into", "parens", "results", "save_from", "scalar_is_true", "span", "steps", "unported", "update",
    "without",
]
PORT_HELPERS = frozenset(__all__)

__all__ += [
    "MException", "and_", "arrayfun", "assert_", "bsxfun", "cat", "cell2mat", "cell2struct", "celldisp", "cellfun",
    "clear", "clearvars", "colon", "ctranspose", "deal", "disp", "display", "divideblock", "divideind", "divideint",
    "dividerand", "dividetrain", "echo", "eq", "error", "exist", "exit", "fieldnames", "format", "func2str", "ge",
    "getReport", "getfield", "gt", "horzcat", "initnw", "initwb", "iscell", "isfield", "isstruct", "isvarname",
    "lasterr", "ldivide", "le", "lt", "mat2cell", "minus", "mldivide", "more", "mpower", "mrdivide", "mtimes",
    "narginchk", "ne", "nntraintool", "not_", "num2cell", "or_", "plus", "power", "quit", "rdivide", "removerows",
    "rethrow", "rmfield", "setfield", "struct", "struct2cell", "structfun", "throw", "times", "transpose", "uminus",
    "uplus", "vertcat", "warning", "who", "whos",
]
