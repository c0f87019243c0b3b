"""Less common forms of calls and values. Expected values are Octave's or, for MException, from MATLAB's manual."""

import pytest

CAUGHT = "try, error('a:b', 'x'); catch e, end; "
SILENT = "\nfunction y = f(x), global seen; seen = x; end"
COUNTED = "\nfunction [a, b] = f(x, y, z), end\nfunction varargout = g(x, varargin), end"


@pytest.mark.parametrize(
    "source",
    [
        CAUGHT + "ok = strcmp(class(e), 'MException') && isa(e, 'MException') && ~isstruct(e);",
        CAUGHT + "c = {e}; s.e = e; ok = isa(c{1}, 'MException') && isa(s.e, 'MException') && isa(e(1), 'MException');",
        CAUGHT + "ok = any(strcmp(fieldnames(e), 'message')) && isstruct(e.stack) && isstruct(lasterror);",
        CAUGHT + "all(1) = e; all(2) = e; both = [e e]; ok = strcmp(all(2).message, both(2).message);",
        CAUGHT + "save kept e; k = load('kept'); ok = strcmp(k.e.identifier, 'a:b');",
        "m = MException('a:b', 'x'); try, throw(m); catch e, ok = isa(m, 'MException') && e.message == 'x'; end",
        "s = 'abc'; ok = isequal(size(s(1:0)), [1 0]) && isequal(size(''), [0 0]) && ischar(s(1:0));",
        "s = 'a'; s(1) = []; ok = isequal(size(s), [1 0]) && isequal(size(s'), [0 1]) && isempty(s);",
        "s = 'abc'; e = s(4:end); ok = strcmp([e 'x'], 'x') && strcmp([e; 'xy'], 'xy') && ~isequal(e, '');",
        "s = 'abc'; e = s(1:0); e(end + 1) = 'z'; ok = strcmp(e, 'z') && strcmp(sprintf('<%s>', s(1:0)), '<>');",
        "s = 'abc'; e = s(1:0); save kept e; k = load('kept'); ok = ischar(k.e) && isempty(k.e);",
        "c = struct2cell(struct('a', {1, 2}, 'b', {3, 4})); ok = isequal([c{:}], [1 3 2 4]);",
        "ok = isequal(cummax([1+i, -3, 2i, 3i, NaN, 0.5, 4]), [1+i, -3, -3, -3, -3, -3, 4]);",
        "ok = isequal(cummin([1+i, -3, 2i, NaN, 0.5, 4]), [1+i, 1+i, 1+i, 1+i, 0.5, 0.5]);",
        "ok = isequaln(cummax([NaN 2i; 1i 1; 3 -5]), [NaN 2i; 1i 2i; 3 -5]);",
        "ok = isequal([nargin('f'), nargout('f'), nargin(@g), nargout('g')], [3 2 -2 -1]);" + COUNTED,
        "ok = h(1) == 4;\nfunction n = h(x), n = nargin + nargin('f'); end" + COUNTED,
        "c = {4, 5}; a = c{[1 2]}; k = [2 1]; b = c{k}; ok = a == 4 && b == 5;",
        "c = {4, 5}; try, a = c{[]}; ok = false; catch, ok = true; end",
        "c = {[4 5], 6}; a = c{[1 2]}; a(1) = 0; ok = isequal(c{1}, [4 5]);",
        "ok = isequal(cellfun('own', {1, 2}), arrayfun('own', 1:2), [2 3]);\nfunction y = own(x), y = x + 1; end",
        "s = f(); ok = strcmp(sprintf('%d', s.a), '12');\nfunction s = f, s = struct('a', {1, 2}); end",
        "s = f(); ok = strcmp(sprintf('%d', s.a), '12');\nfunction s = f, s = []; for k = 1:2, s(k).a = k; end, end",
        "global seen; h = @f; h(3); ok = seen == 3;" + SILENT,
        "global seen; h = @(x) f(x + 1); h(3)\nok = seen == 4;" + SILENT,
        "global seen; apply(@f); ok = seen == 5;\nfunction apply(h), feval(h, 5); end" + SILENT,
        "h = @f; h(1); try, y = h(2); ok = false; catch, ok = true; end" + SILENT,
        "if false, eval('rand = 3;'); end; x = rand; ok = x < 1 && x ~= rand;",
        "if true, eval('rand = 3;'); end; ok = rand == 3;",
        "ax = gca; h = fplot(ax, 'sin(x)'); ok = max(abs(h.YData - sin(h.XData))) < 1e-12; close all",
        "c = {@sin}; h = fplot(c{1}, 'r'); ok = isequal(h.Color, [1 0 0]); close all",
        "ok = ~issparse(eye(2)) && ~issparse('a') && ~issparse(struct('toarray', 1));",
    ],
)
def test_as_in_matlab(run_files, source, capsys):
    assert run_files(source)["ok"] == 1
    assert not capsys.readouterr().out


def test_a_called_script_may_have_local_functions(run_files):
    assert run_files("base; y = x + 1;", base="x = f(1);\nfunction y = f(x), y = 2 * x; end")["y"] == 3
