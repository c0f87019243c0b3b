"""Nested functions, other workspaces, arguments blocks, maps, and cells with pages.

Each program asserts what MATLAB's documentation says. Octave 7.3 passes those of pages, the caller and nesting too.
"""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nntoolbox.translator import RunError

PROGRAMS = {
    "cells with pages": """
        c = cell(2,3,4); c{2,3,4} = 'x'; c{1,2,2} = 5;
        assert(isequal(size(c), [2 3 4]) && ndims(c) == 3 && numel(c) == 24 && iscell(c));
        assert(c{24} == 'x' && c{2,12} == 'x' && c{end,end,end} == 'x' && c{9} == 5 && c{1,5} == 5);
        d = c; d{1,2,2} = 6; d{9} = d{9} + 1; assert(c{9} == 5 && d{1,2,2} == 7 && ~isequal(c, d));
        assert(isequal(size(c(:,:,2)), [2 3]) && isequal(size(squeeze(c(1,:,:))), [3 4]));
        assert(isequal(size(cellfun(@isempty, c)), [2 3 4]) && isequal(size(permute(c, [3 1 2])), [4 2 3]));
        c(:,:,1:3) = []; assert(isequal(size(c), [2 3]));
        for k = 1:3, g{1,2,k} = k; end
        assert(isequal(size(g), [1 2 3]) && isequal([g{:}], 1:3)); g{1,2,3}(2) = 9; assert(isequal(g{6}, [3 9]));
        A = reshape(1:12, 2, 3, 2); assert(isequal(cell2mat(num2cell(A)), A));
        assert(isequal(size(num2cell(A, [1 2])), [1 1 2]) && isequal(size(cat(3, {1}, {2})), [1 1 2]));
        assert(isequal(size(repmat({1}, [1 2 2])), [1 2 2]) && isequal(size(cell(2,3,1)), [2 3]));
    """,
    "structs with pages": """
        s = struct('a', {1 2 3}, 'b', 'x'); c = struct2cell(s);
        assert(isequal(size(c), [2 1 3]) && c{1,1,3} == 3 && isequal([c{1,:}], 1:3));
        assert(isequal(cell2struct(c, {'a', 'b'}, 1), s) && isequal(size(struct2cell(s')), [2 3]));
        t(2,1,3).a = 7; t(1,1,2).b = 1; u = t; u(2,1,3).a = 8;
        assert(isequal(size(t), [2 1 3]) && isstruct(t) && t(6).a == 7 && isempty(t(1).b) && [u.a] == 8);
    """,
    "empty rows of text": """
        row = blanks(0);
        for t = {row, sprintf('%d', []), upper(row), strrep(row, 'a', 'b')}, assert(isequal(size(t{1}), [1 0])); end
        assert(isequal(size(upper('')), [0 0]));
    """,
    "counts of arguments": """
        h = @two; g = @(x, y, z) x; name = 'many';
        assert(isequal([nargin(h) nargout(h) nargin(g) nargout(g) nargin(name) nargout(name)], [2 3 3 -1 -2 -1]));
        assert(inside(h) == 3 && nargin(@sin) == 1);
        function [a, b, c] = two(x, y), end
        function varargout = many(x, varargin), end
        function n = inside(f), n = nargin + nargin(f); end
    """,
    "the base workspace": """
        x = 1; A = [1 2]; put(); assert(isequal(x, 'ab') && y == 2 && gamma == 3 && isequal(A, [5 2]));
        n = 1; for k = grow(), assert(n * n' == 41); end
        n = 1; assert(grow() + n * n' == 42);
        z = x(2); wipe(); assert(~exist('z', 'var'));
        function put()
            assignin('base', 'y', evalin('base', 'x') + 1); assignin('base', 'x', 'ab'); assignin('base', 'gamma', 3);
            B = evalin('base', 'A'); B(2) = 0; evalin('base', 'A(1) = 5;');
            assert(evalin('base', 'nothing', '4') == 4 && ~evalin('base', 'exist(''B'', ''var'')'));
        end
        function r = grow(), assignin('base', 'n', [4 5]); r = 1; end
        function wipe(), evalin('base', 'clear z'); end
    """,
    "the caller's workspace": """
        assert(outer(1) == 12 && ~exist('made', 'var')); v = 5; inner(); assert(made == 50);
        function r = outer(v), inner(); r = made + v; end
        function inner(), assignin('caller', 'made', 10 * evalin('caller', 'v')); evalin('caller', 'v = v + 1;'); end
    """,
    "nested functions": """
        [up, read] = counter(10); other = counter(0); up(); up(); other();
        assert(read() == 12 && other() == 2 && isequal(family(3), [6 3 1 2 3]) && deep() == 111 && by_name() == 7);
        function [up, read] = counter(n)
            up = @step; read = @current;
            function r = step(), n = n + 1; r = n; end
            function r = current(), r = n; end
        end
        function out = family(x)
            total = 0; k = 0;
            for j = 1:x, add(j); end
            out = [total, x, seen];
            function add(x), own = x; total = total + own; seen(x) = x; k = k + 1; end
        end
        function a = deep()
            a = 1; middle();
            function middle()
                b = 10; innermost(); a = a + b;
                function innermost(), b = b + 100; end
            end
        end
        function r = by_name()
            global G; G = 1; q = 2; f = @(x) x * q; change(); r = q + G + f(0);
            function change(), eval('q = q + 3;'); G = G + exist('q', 'var'); end
        end
    """,
    "positional arguments": """
        assert(isequal(f([1; 2]), {[1 2], 2, 'lm', 1}) && isequal(f(int8(3), 4, "gd"), {3, 4, 'gd', 3}));
        r = f(int8(3)); assert(isa(r{1}, 'double') && isequal(g(7), [7 7; 7 7]));
        try, f(1, -1); catch e, end
        assert(strcmp(e.message, 'Invalid argument at position 2. Value must be positive.'));
        assert(strcmp(e.identifier, 'MATLAB:validators:mustBePositive'));
        function r = f(x, n, how)
            % Help.
            arguments
                x (1,:) double {mustBeFinite}  % data
                n (1,1) {mustBePositive, mustBeInteger} = numel(x)
                how char {mustBeMember(how, {'lm', 'gd'})} = 'lm'
            end
            r = {x, n, how, nargin};
        end
        function x = g(x)
            arguments
                x (2,2) double
            end
        end
    """,
    "named and repeating arguments": """
        assert(isequal(f(1), [1 2 0.1 0 1]) && isequal(f(1, 5, 'Rate', 0.5), [1 5 0.5 0 2]));
        assert(isequal(namedargs2cell(struct('a', 1, 'b', 'x')), {'a', 1, 'b', 'x'}));
        assert(isequal(f(1, Epochs=3, rat=1), [1 2 1 1 1]) && isequal(g(1, 2, 3, 4), [1 3 2 4]) && isempty(g()));
        function r = f(a, b, options)
            arguments
                a
                b = 2
                options.Rate (1,1) double {mustBeInRange(options.Rate, 0, 1)} = 0.1
                options.Epochs {mustBeInteger}
            end
            r = [a b options.Rate isfield(options, 'Epochs') nargin];
        end
        function r = g(x, y)
            arguments (Repeating)
                x double {mustBeLessThan(x, 5)}
                y
            end
            r = [x{:} y{:}];
        end
    """,
    "maps": """
        m = containers.Map; m('b') = [1 2]; m('a') = 'x'; same = m; same('c') = []; fill(m);
        assert(isequal(keys(m), {'a', 'b', 'c', 'd'}) && isequal(m.values, {'x', [1 2], [], 4}) && length(m) == 4);
        assert(isequal(m.values({'d'}), {4}) && isequal(m.isKey({'a', 'z'}), [true false]) && ~isKey(m, 1));
        v = m('b'); v(1) = 9; assert(isequal(m('b'), [1 2]) && isa(m.Count, 'uint64') && isa(m, 'containers.Map'));
        remove(m, {'a', 'b'}); m.remove('c'); assert(same.Count == 1 && isequal(m.keys(), {'d'}));
        n = containers.Map([3 1 2], {'c', 'a', 'b'}); assert(strcmp([n.KeyType n.ValueType n(3)], 'doublecharc'));
        k = containers.Map('KeyType', 'int32', 'ValueType', 'double'); assert(isempty(k)); k(2) = true;
        names = k.keys; assert(isa(names{1}, 'int32') && isa(k(2), 'double'));
        s.map = containers.Map({'p', 'q'}, [1 2]); t = s; t.map('p') = 5; assert(s.map('p') == 5);
        both = [s.map; containers.Map('q', 7)]; assert(isequal(cell2mat(values(both)), [5 7]));
        assert(isequal(cellfun(@(key) both(key), keys(both)), [5 7]));
        try, m('z'); catch e, end
        assert(strcmp(e.identifier, 'MATLAB:Containers:Map:NoKey'));
        plain = made(); assert(isequal(plain.values(2:end), [5 6]) && isequal(plain.keys, 1));
        function fill(m), m('d') = 4; end
        function s = made(), s = struct('values', {[4 5 6]}, 'keys', {1}); end
    """,
    "inputParser": """
        p = f(1); assert(isequal(p.Results, struct('a', 1, 'b', 2, 'Mode', 'fast', 'Rate', 0.1)));
        p = f(1, 3, 'rat', 0.5, 'other', 7); assert(isequal(p.UsingDefaults, {'Mode'}) && p.Unmatched.other == 7);
        assert(p.Results.b == 3 && p.Results.Rate == 0.5);
        p = f(1, struct('Mode', 'slow')); assert(strcmp(p.Results.Mode, 'slow') && p.Results.b == 2);
        try, f('x'); catch e, end
        assert(strcmp(e.identifier, 'MATLAB:InputParser:ArgumentFailedValidation'));
        try, f(1, 'Rate', 2); catch e, end
        assert(strcmp(e.identifier, 'MATLAB:notLessEqual') && strcmp(validatestring('GR', {'green', 'red'}), 'green'));
        function p = f(varargin)
            p = inputParser; p.KeepUnmatched = true;
            addRequired(p, 'a', @isnumeric); p.addOptional('b', 2, @(x) x > 0);
            addParameter(p, 'Rate', 0.1, @(x) validateattributes(x, {'numeric'}, {'scalar', '<=', 1}));
            p.addParameter('Mode', 'fast', @(x) any(validatestring(x, {'fast', 'slow'})));
            p.parse(varargin{:});
        end
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(run_files, name):
    run_files(PROGRAMS[name])


def block(declaration, call):
    return f"{call};\nfunction f(x)\narguments\n{declaration}\nend\nend"


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("c = cell(1,2,2)';", "must have two dimensions, got 1 x 2 x 2"),
        ("sim(newlin([0 1], 1), num2cell(ones(1,2,2)));", "must have two dimensions"),
        ("assignin('main', 'x', 1);", "must be 'base' or 'caller'"),
        ("assignin('base', 'x y', 1);", "not a valid name"),
        (block("x (1,1)", "f([1 2])"), "position 1. Value must be a scalar"),
        (block("x double", "f({1})"), "must be of type double"),
        (block("x double", "f()"), "Not enough input arguments"),
        (block("y", "f(1)"), "must declare x"),
        (block("x.Rate = 1", "f('Size', 2)"), "'Size' is not a name"),
        (block("x.Rate = 1", "f('Rate', 2, 'Size', 2)"), "Invalid argument name 'Size'"),
        (block("x.Rate {mustBeNonzero}", "f(Rate=0)"), "Invalid value for 'Rate' argument"),
        ("m = containers.Map(); m(1) = 2;", "key type does not match"),
        ("m = containers.Map('a', 1); m('b') = 'x';", "value type does not match"),
        ("m = containers.Map({'a', 'b'}, [1 2 3]);", "2 keys and 3 values"),
        ("m = containers.Map(); m('a').b = 1;", "Take it out"),
        ("m = containers.Map('a', 1) + 1;", "must be numbers or text"),
        ("m = containers.Map(); m.Count = 1;", "cannot be set"),
        ("p = inputParser; parse(p, 'a', 1);", "'a' is not a recognized parameter"),
        ("validateattributes([1 1], {'double'}, {'increasing'}, 'f', 'x', 2)", "number 2, x, to be increasing"),
    ],
)
def test_error(run_files, program, message):
    with pytest.raises(RunError, match=message):
        run_files(program)


def test_a_function_in_another_file_sets_the_script_s_variables(run_files):
    put = "function put(varargin)\nfor k = 1:2:nargin, assignin('caller', varargin{k:k+1}); end"
    found = run_files("a = 1; put('a', [1 2]); b = a * a'; c = f();", put=put, f="function c = f\nput('c', 3);")
    assert (found["b"], found["c"]) == (5, 3)


def test_an_anonymous_function_that_prints_shows_no_count(run_files, capsys):
    assert run_files("say = @(x) fprintf('%g', x); say(1)\ncount = @() fprintf('ab'); n = count();")["n"] == 2
    assert capsys.readouterr().out == "1ab"


def test_display(run_files, capsys):
    run_files("m = containers.Map('a', 1)\nc = cat(3, {1}, {'b'})")
    shown = [line.strip() for line in capsys.readouterr().out.splitlines() if line]
    assert shown[:5] == ["m =", "Map with properties:", "Count: 1", "KeyType: char", "ValueType: double"]
    assert shown[5:] == ["1×1×2 cell array", "c(:,:,1) =", "{[1]}", "c(:,:,2) =", "{'b'}"]


SUBSCRIPTS = st.lists(st.sampled_from(["1", "2", ":", "end", "[2 1]", "1:0"]), min_size=1, max_size=3).map(",".join)


@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(SUBSCRIPTS)
def test_cells_with_pages_are_subscripted_as_numbers_are(run_files, at):
    run_files(f"""
        A = reshape(1:12, 2, 3, 2); c = num2cell(A);
        assert(isequal(c({at}), num2cell(A({at}))) && isequal(sum([c{{{at}}}]), sum(reshape(A({at}), 1, []))));
        A({at}) = 0; c({at}) = {{0}}; assert(isequal(cell2mat(c), A));
    """)
