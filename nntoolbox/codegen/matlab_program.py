"""A network as a function file for MATLAB or Octave, which needs no toolbox."""

from typing import Any

from nntoolbox.codegen.program import Program, indented

# MATLAB's max and min skip NaN, so these are written to pass it on.
_TRANSFERS = {
    "logsig": "a = 1 ./ (1 + exp(-n));",
    "tansig": "a = tanh(n);",
    "hardlim": "a = double(n >= 0);\na(isnan(n)) = NaN;",
    "hardlims": "a = 2 * (n >= 0) - 1;\na(isnan(n)) = NaN;",
    "poslin": "a = n;\na(n < 0) = 0;",
    "satlin": "a = n;\na(n < 0) = 0;\na(n > 1) = 1;",
    "satlins": "a = n;\na(n < -1) = -1;\na(n > 1) = 1;",
    "radbas": "a = exp(-n .* n);",
    "radbasn": "a = exp(bsxfun(@minus, min(n .* n, [], 1), n .* n));\na = bsxfun(@rdivide, a, sum(a, 1));",
    "tribas": "a = 1 - abs(n);\na(a < 0) = 0;",
    "compet": """[~, winner] = max(n, [], 1);
a = double(bsxfun(@eq, (1:size(n, 1))', winner));
a(:, any(isnan(n), 1)) = NaN;""",
    "softmax": "a = exp(bsxfun(@minus, n, max(n, [], 1)));\na = bsxfun(@rdivide, a, sum(a, 1));",
    "elliotsig": "a = n ./ (1 + abs(n));",
    "netinv": "a = 1 ./ n;",
}
_BY_NEURON = """z = zeros(size(W, 1), size(p, 2));
for i = 1:size(W, 1)
    d = bsxfun(@minus, W(i, :)', p);
    z(i, :) = {};
end"""
_WEIGHTINGS = {
    "normprod": "sums = sum(abs(p), 1);\nsums(sums == 0) = 1;\nz = bsxfun(@rdivide, W * p, sums);",
    "dist": _BY_NEURON.format("sqrt(sum(d .* d, 1))"),
    "negdist": _BY_NEURON.format("-sqrt(sum(d .* d, 1))"),
    "mandist": _BY_NEURON.format("sum(abs(d), 1)"),
    "boxdist": _BY_NEURON.format("max(abs(d), [], 1)") + "\nz(:, any(isnan(p), 1)) = NaN;",
}
_PROCESSING = {
    "scale": "y = bsxfun(@plus, bsxfun(@times, bsxfun(@minus, x, s.offset), s.gain), s.shift);",
    "unscale": "y = bsxfun(@plus, bsxfun(@rdivide, bsxfun(@minus, x, s.shift), s.gain), s.offset);",
    "keep_rows": "y = x(s.keep, :);",
    "restore_rows": "y = repmat(s.filler, 1, size(x, 2));\ny(s.keep, :) = x;",
    "project": "y = s.matrix * x;",
    "unproject": "y = s.inverse * x;",
    "flag_unknowns": """y = x;
for i = fliplr(s.unknown)
    known = ~isnan(x(i, :));
    y(i, ~known) = s.means(i);
    y = [y(1:i, :); known; y(i + 1:end, :)];
end""",
    "unflag_unknowns": """y = x;
for i = s.unknown
    y(i, y(i + 1, :) < 0.5) = NaN;
    y(i + 1, :) = [];
end""",
}


def _definitions(bodies: dict[str, str], signature: str) -> dict[str, str]:
    return {name: indented([f"function {signature.format(name)}", body], 1) + "\nend" for name, body in bodies.items()}


_ARGUMENTS = """function C = as_cells(C, sizes, steps, samples)
    % A cell per signal and time step. Empty means zero, and a matrix has the steps side by side.
    if isempty(C)
        C = zeros(sum(sizes), steps * samples);
    elseif iscell(C)
        C = cell2mat(C);
    end
    if size(C, 1) ~= sum(sizes) || size(C, 2) ~= steps * samples
        error('Expected %d rows for %d steps of %d samples.', sum(sizes), steps, samples);
    end
    C = mat2cell(double(C), sizes, repmat(samples, 1, steps));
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


def _row(numbers: Any) -> str:
    return " ".join(map(repr, numbers))


def _literal(array: Any) -> str:
    if array.dtype.kind == "i":
        return f"[{_row((array + 1).tolist())}]"
    if not array.size:
        return f"zeros{array.shape}"
    rows = list(map(_row, array.tolist()))
    return f"[{'; '.join(rows)}]" if array.size <= 4 else indented(["[", *rows], 1) + "\n]"


class MatlabProgram(Program):
    """Static or not, the signals are kept in cells, as MATLAB's own exported functions take them."""

    first = 1
    keywords = frozenset(
        """break case catch classdef continue do else elseif end for function global if otherwise parfor persistent
        return spmd switch try until while nargin inf nan NaN plus minus times rdivide eq""".split()  # noqa: SIM905
    )
    library = (
        _definitions(_TRANSFERS, "a = {}(n)")
        | _definitions(_WEIGHTINGS, "z = {}(W, p)")
        | _definitions(_PROCESSING, "y = {}(x, s)")
    )
    matrix_product, element_product = " * ", " .* "

    def define(self, name: str, value: Any) -> str:
        if isinstance(value, dict):
            return "\n".join(self.define(f"{name}.{key}", item) for key, item in value.items())
        return f"{name} = {_literal(value)};"

    def at(self, signal: str, delays: tuple[int, ...] = (0,)) -> str:
        letter, row = signal[0].upper(), signal[1:]
        earlier = self.net.numLayerDelays if letter == "A" else self.net.numInputDelays
        if len(delays) > 1:
            return f"vertcat({letter}{{{row}, t + {earlier} - [{_row(delays)}]}})"
        return f"{letter}{{{row}, t + {earlier - delays[0]}}}".replace(" + 0}", "}")

    def for_each_sample(self, column: str) -> str:
        return f"repmat({column}, 1, Q)"

    def source(self, name: str) -> str:
        net = self.net
        inputs = self.input_formulas([self.at(self.signal("x", j)) for j in range(net.numInputs)])
        body = self.layer_formulas() + [f"Y{{{k}, t}} = {value}" for k, value in enumerate(self.output_values(), 1)]
        wording = _WITH_INPUTS if net.numInputs else _WITHOUT_INPUTS
        return _FILE.format(
            name=name,
            meaning=wording["meaning"].format(_row(self.input_sizes)),
            start=wording["start"],
            constants=indented(self.constants.values(), 1),
            input_delays=net.numInputDelays,
            layer_delays=net.numLayerDelays,
            first_step=1 - net.numInputDelays,
            input_sizes=f"[{_row(self.input_sizes)}]",
            layer_sizes=f"[{_row(self.layer_sizes)}]",
            output_sizes=_row(self.output_sizes),
            layers=net.numLayers,
            outputs=net.numOutputs,
            inputs=indented([f"{line};" for line in inputs], 2),
            body=indented([f"{line};" for line in body], 2),
            helpers="\n\n".join([*self.helpers.values(), _ARGUMENTS]),
        )
