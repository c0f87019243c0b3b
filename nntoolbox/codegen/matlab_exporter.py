"""A network as a function file for MATLAB or Octave, which needs no toolbox."""

from typing import Any, ClassVar

from nntoolbox.codegen.description import names, sizes
from nntoolbox.codegen.exporter import Exporter
from nntoolbox.codegen.expression import FUNCTIONS, Expression
from nntoolbox.codegen.notation import ATOM, Text, indented
from nntoolbox.core.arrays import Array

# The operators as functions, for bsxfun: before R2016b a row or a column is not repeated to fit a matrix.
_BY_NAME = {
    "add": "plus", "subtract": "minus", "multiply": "times", "divide": "rdivide", "power": "power",
    "equal": "eq", "not_equal": "ne", "less": "lt", "less_equal": "le", "greater": "gt", "greater_equal": "ge",
    "bitwise_and": "and", "bitwise_or": "or",
}  # fmt: skip

# MATLAB's max and min skip NaN, so these are written to pass it on.
_EXTREME = """function c = {0}imum(a, b)
    c = bsxfun(@{0}, a, b);
    c(bsxfun(@or, isnan(a), isnan(b))) = NaN;
end"""
_COLUMN_EXTREME = """function m = column_{0}(a)
    m = {0}(a, [], 1);
    m(any(isnan(a), 1)) = NaN;
end"""
_LIBRARY = {
    "maximum": _EXTREME.format("max"),
    "minimum": _EXTREME.format("min"),
    "column_max": _COLUMN_EXTREME.format("max"),
    "column_min": _COLUMN_EXTREME.format("min"),
    "heaviside": """function a = unit_step(n, at_zero)
    a = (n > 0) + (n == 0) .* at_zero;
    a(isnan(n)) = NaN;
end""",
    "where": """function c = where(condition, a, b)
    blank = zeros(size(bsxfun(@plus, bsxfun(@plus, double(condition), double(a)), double(b))));
    chosen = bsxfun(@plus, blank, double(condition)) ~= 0;
    a = bsxfun(@plus, blank, double(a));
    c = bsxfun(@plus, blank, double(b));
    c(chosen) = a(chosen);
end""",
    "take": """function y = take_rows(x, rows)
    y = x(rows, :);
end""",
}

_ARGUMENTS = """function C = as_cells(C, sizes, steps, samples)
    % A cell per signal and time step. Empty means zero, and a matrix has the steps side by side.
    if isempty(C)
        C = zeros(sum(sizes), steps * samples);
    elseif iscell(C)
        if size(C, 1) == numel(sizes) && any(cellfun(@(c) size(c, 1), C(:, 1)) ~= sizes(:))
            error('Expected signals of %s rows, in that order.', mat2str(sizes));
        end
        C = cell2mat(C);
    end
    if size(C, 1) ~= sum(sizes) || size(C, 2) ~= steps * samples
        error('Expected %d rows for %d steps of %d samples.', sum(sizes), steps, samples);
    end
    if isempty(sizes) || steps == 0
        C = cell(numel(sizes), steps);
    else
        C = mat2cell(double(C), sizes, repmat(samples, 1, steps));
    end
end"""

_FILE = """function [Y, Xf, Af] = {name}(X, Xi, Ai)
    % A neural network that needs no toolbox. Written by nntoolbox's genFunction.
    %
    % X       {meaning}
    % Xi, Ai  the inputs of {input_delays} and the layer outputs of {layer_delays} earlier steps; zero by default
    % Y       the outputs (sizes {output_sizes}), in the form of X
    % Xf, Af  the Xi and Ai that continue the sequence
    if nargin < 2, Xi = []; end
    if nargin < 3, Ai = []; end

    {constants}

    sequence = iscell(X);
    {start}
    X = [as_cells(Xi, {input_sizes}, {input_delays}, Q), as_cells(X, {input_sizes}, TS, Q)];
    A = [as_cells(Ai, {layer_sizes}, {layer_delays}, Q), cell({layers}, TS)];
    P = cell(size(X));
    for t = {first_step}:TS
        {inputs}
    end
    Y = cell({outputs}, TS);
    for t = 1:TS
        {body}
    end
    Xf = X(:, TS + 1:end);
    Af = A(:, TS + 1:end);
    if ~sequence, Y = cell2mat(Y); end
end

{helpers}
"""

_WITH_INPUTS = {
    "meaning": "a matrix with a column per sample, or a cell of them per input (sizes {}) and time step",
    "start": "if ~sequence, X = {X}; end\n    TS = size(X, 2);\n    Q = size(X{1}, 2);",
}
_WITHOUT_INPUTS = {
    "meaning": "cell(0, TS), for TS time steps",
    "start": "TS = size(X, 2);\n    Q = 1;\n    if iscell(Ai) && ~isempty(Ai), Q = size(Ai{1}, 2); end",
}
_NOT_A_SERIES = """
    if ~sequence && Q > 1 && isempty(Xi) && isempty(Ai)
        warning('nntoolbox:matrixForSeries', ['A matrix holds separate samples, so the delays of this network ' ...
            'see only zeros. For a time series, pass a cell per step: con2seq(X) or num2cell(X, 1).']);
    end"""

_MATRIX_ONLY = """function [{results}] = {name}({parameters})
    % A neural network that needs no toolbox. Written by nntoolbox's genFunction.
    %
    % Each x is an input and each y an output, with a column per {column}.{states}
    {body}
end

"""
_MATRIX_STATES = """
    % Each xi and ai holds an input's or a layer's values before the first step, oldest first; zero if empty.
    % Each xf and af holds those that continue the series."""


def _row(numbers: Any) -> str:
    return " ".join(map(repr, numbers))


def _literal(array: Array) -> str:
    if not array.size:
        return f"zeros{array.shape}"
    rows = list(map(_row, array.tolist()))
    return f"[{'; '.join(rows)}]" if array.size <= 4 else indented(["[", *rows], 1) + "\n]"


def _cells(matrices: list[str], heights: list[int], steps: int | str) -> str:
    """The matrices of some signals, with a column per step, as a cell per signal and step."""
    rows = [f"as_cells({name}, {size}, {steps}, 1)" for name, size in zip(matrices, heights, strict=False)]
    return f"[{'; '.join(rows)}]"


class MatlabExporter(Exporter):
    """Static or not, the signals are kept in cells, as MATLAB's own exported functions take them."""

    first = 1
    keywords = frozenset(
        """break case catch classdef continue do else elseif end for function global if otherwise parfor persistent
        return spmd switch try until while nargin inf nan NaN""".split()  # noqa: SIM905
    )
    comment, library = ";  %", _LIBRARY
    operators: ClassVar = {
        "add": "+", "subtract": "-", "negative": "-", "multiply": ".*", "divide": "./", "power": ".^", "matmul": "*",
        "equal": "==", "not_equal": "~=", "less": "<", "less_equal": "<=", "greater": ">", "greater_equal": ">=",
        "bitwise_and": "&", "bitwise_or": "|", "invert": "~",
    }  # fmt: skip
    templates: ClassVar = {
        **{name: f"{name}({{all}})" for name in (*FUNCTIONS, "isnan", "maximum", "minimum", "where")},
        "absolute": "abs({0})",
        "arctan": "atan({0})",
        "arcsinh": "asinh({0})",
        "heaviside": "unit_step({0}, {1})",
        "column_max": "column_max({0})",
        "column_min": "column_min({0})",
        "column_sum": "sum({0}, 1)",
        "column_cumsum": "cumsum({0}, 1)",
        "spread": "repmat({0}, 1, Q)",
    }

    def number(self, value: float) -> str:
        return repr(value).removesuffix(".0")

    def spelt(self, part: Expression, operands: list[Text]) -> Text:
        shapes = {(operand.rows, operand.varies) for operand in part.operands} - {(1, False)}
        if part.operation in _BY_NAME and len(shapes) > 1:
            return f"bsxfun(@{_BY_NAME[part.operation]}, {operands[0][0]}, {operands[1][0]})", ATOM
        return super().spelt(part, operands)

    def neuron_by_neuron(self, name: str, assignments: list[str], row: str) -> str:
        body = [f"{line};" for line in ("w = W(i, :)'", *assignments, f"z(i, :) = {row}")]
        lines = ["z = zeros(size(W, 1), size(p, 2));", indented(["for i = 1:size(W, 1)", *body], 1), "end"]
        return indented([f"function z = {name}(W, p)", *lines], 1) + "\nend"

    def define(self, name: str, array: Array) -> str:
        return f"{name} = {_literal(array)};"

    def at(self, signal: str, delays: tuple[int, ...] = (0,)) -> str:
        letter, row = signal[0].upper(), signal[1:]
        earlier = self.computation.layer_delays if letter == "A" else self.computation.input_delays
        if len(delays) > 1:
            return f"vertcat({letter}{{{row}, t + {earlier} - [{_row(delays)}]}})"
        return f"{letter}{{{row}, t + {earlier - delays[0]}}}".replace(" + 0}", "}")

    def rows_of(self, matrix: str, rows: list[int]) -> str:
        return f"take_rows({matrix}, [{_row(row + 1 for row in rows)}])"

    def source(self, name: str, matrix_only: bool) -> str:
        return self._matrix_only(name) + self._with_cells("simulate") if matrix_only else self._with_cells(name)

    def _matrix_only(self, name: str) -> str:
        whole, form = self.computation, self.matrix_form()
        required, states = form.inputs or ["TS"], form.input_states + form.layer_states
        body = [f"if nargin < {k}, {state} = []; end" for k, state in enumerate(states, len(required) + 1)]
        if self.is_dynamic:
            inputs = _cells(form.inputs, sizes(whole.inputs), "size(x1, 2)") if form.inputs else "cell(0, TS)"
            body += [
                f"X = {inputs};",
                f"Xi = {_cells(form.input_states, sizes(whole.inputs), whole.input_delays)};",
                f"Ai = {_cells(form.layer_states, sizes(whole.layers), whole.layer_delays)};",
                "[Y, Xf, Af] = simulate(X, Xi, Ai);",
            ]
        else:
            body.append(f"Y = simulate({{{'; '.join(form.inputs)}}});")
        for result in form.results:
            letters = result.rstrip("0123456789")
            body.append(f"{result} = [{letters.capitalize()}{{{result.removeprefix(letters)}, :}}];")
        return _MATRIX_ONLY.format(
            name=name,
            parameters=", ".join(required + states),
            results=", ".join(form.results),
            column="time step" if self.is_dynamic else "sample",
            states=_MATRIX_STATES if states else "",
            body=indented(body, 1),
        )

    def _with_cells(self, name: str) -> str:
        whole = self.computation
        inputs = self.input_statements([self.at(name) for name in names(whole.inputs)])
        body = self.layer_and_output_statements()
        body += [f"Y{{{k}, t}} = {name};" for k, name in enumerate(names(whole.outputs), 1)]
        wording = _WITH_INPUTS if whole.inputs else _WITHOUT_INPUTS
        return _FILE.format(
            name=name,
            meaning=wording["meaning"].format(_row(sizes(whole.inputs))),
            start=wording["start"] + _NOT_A_SERIES if whole.inputs and self.is_dynamic else wording["start"],
            constants=indented(self.constants.values(), 1),
            input_delays=whole.input_delays,
            layer_delays=whole.layer_delays,
            first_step=1 - whole.input_delays,
            input_sizes=f"[{_row(sizes(whole.inputs))}]",
            layer_sizes=f"[{_row(sizes(whole.layers))}]",
            output_sizes=_row(sizes(whole.outputs)),
            layers=len(whole.layers),
            outputs=len(whole.outputs),
            inputs=indented(inputs, 2),
            body=indented(body, 2),
            helpers="\n\n".join([*self.helpers.values(), _ARGUMENTS]),
        )
