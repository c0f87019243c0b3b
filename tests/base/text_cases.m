% Text, dates, classes, sorting, sets and shapes on awkward arguments. The given variables are those of base_cases.m.
% Formats
a = sprintf('%#o %#x %#o', 8, 255, 0); b = sprintf('%+d % d %05d %-5d|', 3, 3, -3, 3); c = sprintf('%5s|%-5s|%.2s', 'a', 'b', 'xyz');
a = sprintf('%d', int64(2)^53 + 1); b = sprintf('%u', intmax('uint64')); c = sprintf('%d ', int8([1 2; 3 4])); d = sprintf('%d', true);
a = sprintf('%f %d %g', NaN, Inf, -Inf); b = sprintf('%+f', Inf); c = sprintf('%5.1f|', single(2.25)); d = sprintf('%g', -0); e = sprintf('%*d|%.*f', 4, 7, 2, pi);
a = sprintf('%s', ['ab'; 'cd']); b = sprintf('%c%c', 72, 'i'); c = sprintf('%d,', 'ab'); d = sprintf('100%%'); e = sprintf('%E %G', 1.5, 1e-10); f = sprintf('%ld %i', 3, 4);
a = num2str(int8([-128 5])); b = num2str(uint8([1 200; 30 4])); c = num2str(true); d = num2str([true false]); e = num2str(single(pi)); f = num2str([]);
a = num2str(1e10 + 0.5); b = num2str(1e-5); c = num2str(123456789); d = num2str(-0.000123456); e = num2str(NaN); f = num2str(-Inf); g = num2str(99999.5);
a = num2str(1 + 2i); b = num2str(pi - 0.5i); c = num2str(pi, 8); d = num2str([1 2; 3 4], '%3d'); e = num2str([1 NaN Inf]);
a = mat2str(int8([1 2]), 'class'); b = mat2str(single(1.5), 'class'); c = mat2str([pi 1], 4); d = mat2str(A > 1); e = mat2str([1 + 2i, 3 - 1i]); f = mat2str([NaN -Inf]);
a = int2str(2.5); b = int2str([1.4 -2.6]); c = int2str([]); d = int2str(true);
a = str2double('1,200.5'); b = str2double('1e3i'); c = str2double('2i + 1'); d = str2double('1 - 2*i'); e = str2double({'1', 'x'; '-Inf', '.5'}); f = str2double('1 2'); g = str2double(''); h = str2double('-j');
% Classes
a = int64([1.5 -2.5 1e30]); b = cast(3.7, 'int64'); c = cast(int8(3), 'single'); d = cast([0 2], 'logical'); e = cast(65, 'char'); f = uint64(-1); g = int64(true);
a = complex(1.5, -Inf); b = isreal(complex(1, 0)); c = complex(single(1), 2); d = complex([1 2], 3); e = isreal(complex(zeros(2)));
a = char({}); b = char('', 'a'); c = char({'a', ''}, 'bc'); d = cellstr(''); e = cellstr({'a '; 'b'}); f = char(65 * ones(2)); g = double(''); h = logical([]);
a = [iscellstr({}) iscellstr('a') isreal('a') isreal({}) isreal(true) isfloat(single(1)) isinteger(int64(1)) isnumeric({})];
% 64-bit integers through the rearrangers
x = int64(2)^53 + int64([3 1 2 1]); a = sort(x); b = unique(x); c = fliplr(x); d = repmat(x, 2, 1); e = circshift(x, 1); f = reshape(x, 2, 2); g = sortrows(x');
x = int64(2)^53 + int64([3 1; 2 1]); a = tril(x); b = triu(x); c = diag(x); d = rot90(x); e = permute(x, [2 1]); f = nonzeros(x); g = repelem(x, 1, 2); h = squeeze(x);
x = int64(2)^53 + int64([3 1 2]); a = union(x, x + 1); b = intersect(x, x + 1); c = setdiff(x, x + 1); d = ismember(x, x(2)); e = isequal(x(2), x(2) - 1); [~, ~, f] = find(x);
% Comparing and searching
a = strcmp({'a', 1; 'b', 'a'}, 'a'); b = strcmp({}, 'a'); c = strcmp(1, 1); d = strcmp(['ab'; 'cd'], ['ab'; 'cd']); e = strcmp({'ab'; 'x'}, ['ab'; 'cd']); f = strcmp('', []); g = strcmp({'a'}, {'a', 'b'});
a = strncmp('abc', 'abd', 2); b = strncmpi({'ABc', 'x'}, 'abd', 2); c = strncmp('ab', 'abc', 3); d = strcmpi({'A'; 'b'}, {'a'; 'c'});
a = strfind('aaa', 'aa'); b = strfind({'aba', 'a'}, 'a'); c = findstr('b', 'abcb'); d = strmatch('ap', {'apple', 'nap', 'ap'}); e = strmatch('ap', char('apple', 'ap'), 'exact');
a = isstrprop('a1 .F', 'xdigit'); b = isstrprop('a1 .,', 'punct'); c = isstrprop(['a' 9], 'cntrl'); d = isstrprop('a b', 'graphic'); e = isstrprop('a b', 'print'); f = isstrprop({'a1', 'B'}, 'upper');
a = isspace(['a b'; ' cd']); b = isletter('a1'); d = isletter([]);
% Changing, joining and splitting
a = upper({'a', 'b'}); b = lower(['AB'; 'CD']); c = upper(5); d = deblank(['a  '; 'bc ']); e = strtrim({' a ', 'b '}); f = strtrim(['  a '; ' bc ']); g = blanks(2);
a = strrep('aaa', 'aa', 'b'); b = strrep({'ab'; 'bb'}, 'b', 'x'); c = strrep('abc', '', 'x'); d = strrep('abc', 'abc', '');
a = strcat(['a'; 'b'], 'x'); b = strcat({'a', 'b'}, {' '}, 'c'); c = strcat({'a'; 'b'}, {'1'; '2'}); d = strcat('a', '', 'b'); e = strcat({}, 'a'); f = strvcat('a', '', 'bcd');
a = strjoin({'a', 'b', 'c'}, {'-', '+'}); b = strjoin({'a', 'b'}, '\t'); c = strjoin({'a'}); d = strjoin({'a'; 'b'}, ', ');
[a, b] = strsplit('a,,b;c', {',', ';'}); [c, d] = strsplit('a1b22c', '\d', 'DelimiterType', 'RegularExpression'); e = strsplit('a  b');
[a, b] = strtok('  ab cd'); [c, d] = strtok({'a,b'; 'c;d'}, ',;'); e = strtok('abc', 'b'); [f, g] = strtok('a b', 32);
% Regular expressions
a = regexp('ab1 C_', '[[:alpha:]]+', 'match'); b = regexp('ab1 C', '[^[:digit:][:space:]]+', 'match'); c = regexp('a]b', '[]a]+', 'match'); d = regexp('a-b.c', '[.\-]');
a = regexp('aB ab', 'a(?i)b', 'match'); b = regexp('aB AB', '(?i:a)B', 'match'); c = regexpi('aB AB', '(?-i)aB'); d = regexpi('aB', '[a-z]+', 'match', 'once');
a = regexp('one two', '\<t\w*\>', 'match'); b = regexp('aa bb cd', '(\w)\1', 'match'); c = regexp('A b', '\x41', 'match'); d = regexp('a b', 'a \s b # why', 'match', 'freespacing');
[a, b, c, d, ~, f, g] = regexp('x=1, yy=22.', '(?<name>\w+)=(\d+)', 'once');
[a, b, c, d, e] = regexp('x=1, yy=22.', '(\w+)=(\d+)'); f = regexp('1a2b3', '[a-z]', 'split'); g = regexp('ab', '(?<first>a)(?<second>b)', 'names');
t = sprintf('ab\ncd'); a = regexp(t, '^\w', 'match', 'lineanchors'); b = regexp(t, '.+', 'match', 'dotexceptnewline'); c = regexp(t, '\w$', 'match'); d = regexp(t, '(?m)\w$', 'match');
a = regexp({'a1'; 'b22'}, '\d+', 'match', 'once'); b = regexp('a1', {'\d', '[a-z]'}); c = regexp({'a1', 'b2'}, {'1', 'b'}); d = regexp('ab', '(a)|(b)', 'tokens');
a = regexp('foobar', '(?<=foo)bar', 'match'); b = regexp('ab ac', 'a(?!b)'); c = regexp('aaa', 'a+?', 'match'); d = regexp('abab', '(?:ab){2}', 'match'); e = regexp('ab', 'a(?#note)b');
a = regexprep('ab', '(a)(b)', '$2$1'); b = regexprep('aaa', 'a', 'b', 'once'); c = regexprep('aA', 'a', 'x', 'ignorecase'); d = regexprep('ab', '^', '>', 'emptymatch'); e = regexprep('ab', '^', '>');
a = regexprep({'ab', 'b'}, {'a', 'b'}, {'1', '2'}); b = regexprep('a b', '\s', '\t'); c = regexprep('a', 'a', '\$1'); d = regexprep('a.b', '\.', '\\'); e = regexprep('ba', 'a*', 'x', 'once');
% Dates
a = datenum(2020, [1 2; 13 14], 30); b = datenum([2020 1 2; 1999 12 31]); c = datenum([2020 1 2 3 4 5]); d = datenum(0, 1, 1); e = datenum(2020, 1, 1.5); f = datenum(2020, 1, 0, 25, 61, 0);
a = datenum('1/15/1997'); b = datenum({'1/15/1997'; '2/15/1997'}); c = datenum('15-Jan-1997 15:30:10'); d = datenum('1997-01-15');
a = datenum('15/01/1997', 'dd/mm/yyyy'); b = datenum('19970115T010203', 'yyyymmddTHHMMSS'); d = datenum('March 2001', 'mmmm yyyy');
a = datevec(730000.75); b = datevec([730000 1; 367 800000.5]); c = datevec('2001-03-04 05:06:07.250', 'yyyy-mm-dd HH:MM:SS.FFF'); [y, m, d, h] = datevec(736000.25);
t = datenum(2020, 1, 2, 15, 4, 5); a = arrayfun(@(k) strtrim(datestr(t, k)), 0:31, 'UniformOutput', false);
t = datenum(2020, 11, 2, 0, 4, 5.25); a = datestr(t, 'dddd dd mmmm yyyy'); b = datestr(t, 'HH:MM:SS.FFF AM'); c = datestr([t; t + 40], 29); d = datestr(floor(t)); e = datestr([2020 1 2 3 4 5]); f = datestr('1/15/1997', 29);
a = etime([2020 3 1 0 0 1.5], [2020 2 28 23 59 0]); b = datestr(730000:730005, 29);
% Sorting
[a, b] = sort([2 NaN -Inf 2 0 -0]); [c, d] = sort([2 NaN 1 NaN 2], 'descend'); [e, f] = sort([1i -1 0.5 1]); g = sort([true false]); h = sort('hello', 'descend'); k = sort(single([2 1]));
a = sort([]); b = sort(zeros(0, 3)); [c, d] = sort(N(:, [3 1], [2 1]), 3); e = sort(A, 3); [f, g] = sort({'b', 'B', 'a', 'ab'}); h = sort(int8([3 -128; 1 5]), 2, 'descend');
[a, b] = sortrows([1 2; 1 1; 0 NaN; 0 5], [1 -2]); c = sortrows(['ba'; 'ab']); [d, e] = sortrows({'b', 'x'; 'a', 'y'}); f = sortrows([]); g = sortrows(uint8(A), -1);
a = [issorted([1 1 2]) issorted([2 1]) issorted([1 NaN]) issorted([NaN 1]) issorted([]) issorted([3 1], 'descend') issorted([1 2; 1 3], 'rows') issorted({'a', 'b'}) issorted('ba')];
a = find([0 0]); b = find(0); c = find(zeros(2)); d = find('a b' == ' '); e = find([NaN 0 1i]); [r, c2, x] = find(int8([0 3; 4 0])); f = find(N > 22); g = find(zeros(0, 3)); [p, q] = find(N == 24);
% Sets
a = unique([NaN 1 NaN 1]); b = unique('hello'); c = unique(A); d = unique({'b', 'a', 'b'}); e = unique([true false true]); f = unique(single([2 2])); g = unique([3 1 3 2], 'stable'); h = unique([1 2; 0 1; 1 2], 'rows');
a = union(int8([1 2]), [2 3]); b = union(single(1), [2 3]); c = union('ab', 'bc'); d = union({'a'}, 'bc'); e = union([1; 2], [3 4]); f = union([], [2 1]); g = union([1 2; 3 4], [1 2], 'rows');
a = intersect([1 NaN 2], [NaN 2 1]); b = setdiff([3 NaN 1], 1); c = setxor([1 2], [2 3]); d = setdiff({'a', 'b', 'c'}, 'b'); e = intersect({'a', 'b'}, {'b', 'a'}); f = setdiff([3 1 2], 1, 'stable');
[a, b] = ismember(A, [9 4]); c = ismember('abc', 'cb'); d = ismember('a', {'a', 'b'}); e = ismember({'a'; 'c'}, {'a', 'b'}); f = ismember([], 1); g = ismember(NaN, NaN); h = ismember(int8(1), 1.4); k = ismember(1, []);
% Shapes and sizes
b = tril(A > 0); c = diag([true false]); d = diag(int8([1 2]), 1); e = diag([]); f = triu(A, 5); g = rot90({1, 2; 3, 4}); h = diag(A, -1);
a = repmat('', 2, 2); b = repmat(true, 1, 2); c = repmat(A, -1, 1); d = reshape([], 0, 3); e = reshape(N, 2, [], 2); f = circshift('abc', 1); g = circshift([], 1); h = flip({1, 'a'}); k = repelem('ab', 2);
a = padarray(uint8([1 2]), [0 1], 7, 'pre'); b = padarray(A, [1 1], NaN); c = padarray(A, [0 2], 'symmetric', 'post'); d = padarray(A > 1, 1);
a = [isequal(struct('a', {1, 2}), struct('a', {1, 2})) isequal(struct('a', 1, 'b', 2), struct('b', 2, 'a', 1)) isequal({1}, 1) isequal([], {}) isequal('', []) isequal(int8(1), true) isequal(0, -0) isequaln({NaN}, {NaN})];
a = size(N, [1 3]); [b, c] = size(N, [3 1]); d = numel(struct('a', {1, 2})); e = sub2ind([2 3], [], []); f = isvector(1); g = isrow(''); h = length(N);
% The indices that set functions give, and empty or N-D arguments
[a, b, c] = unique([3; 1; 3; 2], 'first'); [d, e, f] = unique([3; 1; 3; 2], 'last'); g = unique(N(:, 1, :)); k = unique(''); m = unique([1i; -1; 1i]);
[a, b, c] = intersect([5; 1; 3], [3; 4; 5]); [d, e] = setdiff([5; 1; 3], 3); [f, g, h] = setxor([5; 1], [1; 7]); [k, m, n] = union([5; 1], [2; 7]);
[a, b] = ismember([1 2; 3 4], [3 4; 5 6], 'rows'); [c, d] = ismember({'b', 'z'}, {'a', 'b'}); e = intersect([1 2; 3 4], [3 4], 'rows'); f = setdiff(['ab'; 'cd'], 'ab', 'rows'); g = ismember(N, 3);
a = regexp('', 'a', 'match', 'once'); b = regexprep('', 'a', 'b'); c = strtrim(''); d = upper({}); e = strrep('', 'a', 'b'); g = strjoin({}, ','); h = strtok('');
a = sprintf('%d %s\n', 1, 'ab', 2, 'cd'); b = sprintf('%.3s|', 'abcdef'); c = sprintf('%e', 1e100); d = sprintf('%x %X %o', 255, 255, 8); e = sprintf('%10.4g|%-10.2e|', pi, pi); f = sprintf('%d', N(:, :, 2));
a = squeeze(ones(1, 1, 3)); b = permute('ab', [2 1]); c = circshift(N, 1, 3); d = flip(A, 3); e = rot90(N); f = repmat(N, 1, 1, 2); g = fliplr(N); h = repelem([1; 2], 2); k = circshift([1; 2; 3], -4);
