% Small programs whose variables are compared with Octave's. Each line is one program, and a line that is
% indented goes on with the one above. A program that ends in an error must do so in both.

% Literals
a = 1; b = 2.5; c = 1e3; d = .5; e = 5.; f = 1d2; g = 1E-3; h = 007;
a = [1 2 3]; b = [1, 2; 3, 4]; c = []; d = [1;2;3];
a = [1 -2]; b = [1 - 2]; c = [1 -2 + 3]; d = [1, -2]; e = [1 , 2];
x = 2; a = [x -1]; b = [x - 1]; c = [x' x']; d = [x ' ']; e = [x (1)];
a = [1 2 ...
  3]; b = [1 2
  3 4];
a = [1 2 % first
  3 4 % second
  ];
a = [[1 2] [3]; [4; 5]' 6];
a = [1 2; 3];
a = [[], 1, []]; b = [[]; 1 2]; c = [zeros(1,0), 3]; d = [zeros(0,3); 1 2 3];
a = [true false]; b = [true 2]; c = [true; false];
a = 3i; b = 2 + 3j; c = [1i 2]; d = 1i * 1i;
a = 'it''s'; b = ''; c = ['ab'; 'cd']; d = ['a', 'b', 99];
a = '% no comment'; b = 'a ... b'; c = '"';
a = [1, 2, 3,]; b = [1; 2;]; c = [;];
a = [pi -pi Inf -Inf NaN]; b = eps; c = 1e400;
a = [uint8(200) 300]; b = [single(1) 2]; c = [int8(5); true];
a = 9007199254740993; b = 123456789012345678901234567890;
a = [1 2]'; b = [1 2].'; c = [1+2i 3]'; d = [1+2i 3].'; e = a'';
f = @(x) x + 1; a = [f(1) f(2)]; b = [f(1), -f(2)]; clear f
% Ranges
a = 1:5; b = 5:-1:1; c = 0:0.25:1; d = 1:0; e = 3:3;
a = 0:0.1:0.3; n = numel(0:0.1:1); b = -1:0.2:1;
a = 1:2:6; b = 1:0:5; c = 5:1; d = 1.5:4;
n = 3; a = 1:n+1; b = (1:n)+1; c = -n:n; d = (1:n)'; e = 2*(1:n);
a = double('a':'e');
a = [1:3; 4:6]; b = [1:3, 7]; c = [0:2 5:6];
a = (1:3) == 2; b = 1:3 == 2; c = ~(0:2);
% Precedence
a = -2^2; b = 2^-1; c = -2^-2; d = 2^3^2; e = (-2)^2;
x = [1 2]; a = -x.^2; b = 1./x; c = 2.^x; d = x.^-1; e = 1.*x;
a = 1 + 2 * 3; b = (1 + 2) * 3; c = 8 / 2 / 2; d = 8 - 2 - 2; e = 8 - (2 - 2); f = 8 / (2 * 2);
a = 1 < 2 & 3 > 4; b = 1 < 2 | 3 > 4; c = 3 > 2 > 1; d = 1 == 1 == 1;
a = ~1 == 0; b = ~(1 == 0); c = ~0 + 1; d = -~0; e = ~~5;
a = 1 | 0 & 0; b = 1 || 0 && 0; c = (1 | 0) & 0;
x = [1 2; 3 4]; a = x' * x; b = x * x'; c = -x'; d = x^2'; e = x.^2';
a = 2 * -3; b = 2 - -3; c = 2 + +3; d = - -2;
% Arithmetic
a = 1/0; b = -1/0; c = 0/0; z = 0; d = 5/z; e = z/z;
a = 7/2; b = 2\7; c = [2 4].\8;
a = 0^0; b = 0^-1; c = (-8)^(1/3); d = 10^400; e = 2^0.5; f = 2^62 + 1;
x = 1e200; a = x^2; b = x*x; c = exp(x);
f = 1; for k = 1:25, f = f * k; end
f = 1; for k = 1:200, f = f * k; end
x = 1; for k = 1:1100, x = 2 * x; end
s = 12345; for k = 1:5, s = mod(1103515245 * s + 12345, 2^31); end
A = [1 2; 3 4]; a = A * A; b = A .* A; c = A^3; d = A^-1; e = A^0;
A = [2 1; 1 3]; a = A \ [1; 2]; b = [1 2] / A; c = A / 2; d = 2 \ A;
a = [1 1; 1 2; 1 3] \ [1; 2; 2];
a = [1 2 3] * [1; 2; 3]; b = [1; 2] * [3 4];
a = [1 2 3] * [1 2 3];
a = [1 2 3] + [1 2];
a = [1 2 3] + [10; 20]; b = [1 2; 3 4] .* [1 0]; c = [1 2; 3 4] - [1; 3];
a = [1 2 3] ^ 2;
a = true + true; b = [true true] + [true false]; c = -true; d = true * 2.5; e = [true false] * [true; true];
a = 'a' + 1; b = 'ab' - 'a'; c = 'ab' * 2; d = +'a'; e = -'a';
a = uint8(200) + 100; b = uint8(5) - 10; c = int8(7) / 2; d = uint8([1 2]) * 1.5; e = -int8(-128);
a = int8(1) + int16(1);
a = single(1) / 3; b = single([1 2]) + 1;
a = [] + 1; b = [] * 2; c = zeros(0,3) * zeros(3,2); d = zeros(2,0) * zeros(0,2);
a = sqrt(-4); b = log(-1); c = abs(3 + 4i); d = (1 + 2i) * (1 - 2i); e = sqrt([4 -1])';
A = ones(2,2,2); a = A + [1 2]; b = A .* [1; 2]; c = 2 * A;
x = [1 -2]; a = x .^ 0.5; b = x .^ 2; c = (-2) .^ x;
a = {1} + 1;
s.a = 1; b = s + 1;
% Comparison and logic
a = [1 2 3] > 2; b = [1 2 3] == [1 5 3]; c = [1 2] ~= [1; 2]; d = NaN == NaN;
a = 'abc' == 'abd'; b = 'a' < 'b'; c = 'a' == 97;
a = 'abc' == 'ab';
a = [1 0 2] & [1 1 0]; b = [1 0 0] | [0 0 3]; c = ~[1 0 2]; d = xor([1 0], [1 1]);
a = false && undefined_name; b = true || undefined_name;
a = 2 && 3; b = 0 || 0.5; n = 4; c = n && 1;
a = [] == []; b = [] & 1;
x = [1 2 3]; a = (x > 1) + (x > 2); b = (x > 1) .* x; c = sum(x > 1); d = (x > 1) - (x > 2);
% Reading with subscripts
A = magic(4); a = A(2,3); b = A(7); c = A(end); d = A(end,1); e = A(1,end-1);
A = [1 2 3; 4 5 6]; a = A(:,2); b = A(1,:); c = A(:); d = A(:,:); e = A(:)'; f = A();
A = [1 2 3; 4 5 6]; a = A(:,1:2); b = A(1:2,2:end); c = A(:,end:-1:1); d = A([2 1],[1 1 3]);
A = [1 2 3; 4 5 6]; a = A([1 2 3]); b = A([1; 2]); c = A([1 2; 3 4]); d = A(2:end);
r = [5 6 7]; a = r([1; 2]); b = r([1 2; 2 3]); c = r(:); d = r(2:3); e = r(end:-1:1);
c = [5; 6; 7]; a = c([1 2]); b = c(2:end); d = c(:)'; e = c(end); f = c(2,1);
A = [1 2; 3 4]; a = A(A > 1); b = A(logical([1 0]),:); c = A(:,[false true]); d = A(A > 9);
r = [5 6 7]; a = r(r > 5); b = r(r > 9); c = r(true); d = r([]); e = r(2:1);
x = 5; a = x(1); b = x(1,1); c = x(1,1,1); d = x([1 1 1]); e = x(:); f = x(end);
A = [1 2; 3 4]; a = A(3,1);
A = [1 2; 3 4]; a = A(5);
A = [1 2; 3 4]; a = A(0,1);
A = [1 2; 3 4]; a = A(-1);
A = [1 2; 3 4]; a = A(1.5);
A = [1 2; 3 4]; a = A(:,1:3);
A = [1 2; 3 4]; a = A(:,3);
r = [1 2 3]; for k = 0:2, a = r(k); end
r = [1 2 3]; for k = 1:3, a = r(k-1); end
r = [1 2 3]; for k = 1:3, a = r(k+1); end
r = []; a = r(end);
A = reshape(1:24,2,3,4); a = A(2,3,4); b = A(:,:,2); c = A(1,:,:); d = A(2,7); e = A(:,end); f = A(end,end,end);
A = reshape(1:8,2,2,2); a = A(:,:); b = A(:); c = A(1,1,:); d = A(:,:,:,1);
s = 'hello'; a = s(1); b = s(end:-1:1); c = s([1 1]); d = s(2:3)'; e = s(s ~= 'l');
S = ['abc'; 'def']; a = S(2,:); b = S(:,1); c = S(3); d = S';
r = 10:10:50; a = r(end/5); b = r(min(end,9)); k = [2 4]; c = r(k(end)); d = r(round(end/2)); e = r([1 end]);
r = [4 5 6]; k = 2.0; a = r(k); b = r(uint8(3)); c = r(4/2); d = r(length(r));
A = [1 2; 3 4]; k = ':'; a = A(k,1);
A = uint8([1 2; 3 4]); a = A(1,2); b = A(:,1); c = A(1) - 5;
A = zeros(0,3); a = A(:,2); b = A(:,:); c = A(:);
% Assigning with subscripts
x = zeros(1,3); x(2) = 5; x(end) = 7;
x = [1 2]; x(5) = 9; y = [1; 2]; y(4) = 9; z = []; z(3) = 1;
x(3) = 1; A(2,3) = 5; B(2,2,2) = 1;
x = []; for k = 1:4, x(end+1) = k^2; end
for k = 1:3, y(k) = k; z(k,:) = [k 2*k]; w(:,k) = [k; k]; end
for k = 1:2, for m = 1:3, A(k,m) = 10*k + m; end, end
A = eye(2); A(:,3) = [5; 6]; A(3,:) = 1; A(end+1,:) = [7 8 9];
A = zeros(2); A(:) = 1:4; B = zeros(2); B(:,:) = 7; C = zeros(2); C(:,1) = [1 2];
A = magic(3); A(A > 5) = 0; B = magic(3); B(B > 7) = [1 2]; C = magic(3); C(1:2,1:2) = [1 2; 3 4];
A = zeros(2); A(7) = 1;
A = zeros(2); A(:,1) = [1 2 3];
x = [1 2 3]; x(2) = [4 5];
x = [1 2 3]; x(0) = 1;
x = [1 2 3]; x([1 1]) = [8 9]; y = [1 2 3]; y([3 2 1]) = y; z = 1:4; z(2:4) = z(1:3);
A = [1 2; 3 4]; A(:,[1 2]) = A(:,[2 1]); B = [1 2; 3 4]; B(:,:) = B';
x = 5; x(2) = 6; y = 5; y(2,2) = 1; z = 5; z(1) = 6;
s = 'abc'; s(2) = 'X'; t = 'ab'; t(end+1) = 'c'; u(1,:) = 'ab'; u(2,:) = 'cd';
b = [true false]; b(2) = true; c = [true false]; c(2) = 5; d = [1 2]; d(1) = true; e(2) = true;
x = [1 2]; x(1) = 2i; y = uint8([1 2]); y(1) = 300; z = [1.5 2]; z(2) = int8(3);
x = [1 2]; x(1) = 0.5; y = zeros(1,2); y(2) = 1/3; z = 1:3; z(1) = 2.5;
A = []; A(:,1) = [1; 2; 3]; B = []; B(1,:) = [1 2]; C = []; C(end+1,:) = [1 2 3];
A = zeros(2,2); A(:,:,2) = ones(2); B(:,:,2) = [1 2; 3 4];
x = 1:5; x(logical([1 0 1 0 0])) = -1; x([]) = 3;
x = zeros(1,0); x(2) = 1; y = zeros(0,3); y(1,:) = 1:3;
if true, q(2) = 1; end, q(3) = 2;
if false, q = [7 7]; end, q(3) = 2;
if true, q = [7 7]; end, q(3) = 2;
for k = 1:2, v(k) = k; w = v; clear v, end
% Deleting
x = 1:5; x(2) = []; y = (1:5)'; y([1 end]) = []; z = 1:5; z(z > 2) = [];
A = magic(4); A(2,:) = []; A(:,[1 3]) = [];
A = magic(3); A(1,2) = [];
x = 1:3; x(5) = [];
s = 'hello'; s(1) = []; c = {1, 2, 3}; c(2) = []; x = 1:3; x([]) = [];
A = magic(3); A(:,:) = []; x = 7; x(1) = [];
s.v = 1:4; s.v(2) = []; c = {1:3}; c{1}(end) = [];
s = struct('a', {1, 2, 3}); s(2) = [];
% Values are copied
a = [1 2 3]; b = a; b(1) = 9;
a = [1 2 3]; b = a; a(1) = 9;
a = [1 2; 3 4]; b = a'; c = a(:,1); d = a(1,:); e = a(:,:); a(1,1) = 9;
a = [1 2; 3 4]; b = a(:,1); b(1) = 9; c = a'; c(1,2) = 8; d = +a; d(1) = 7; e = [a]; e(2) = 6;
a = [1 2]; b = a; c = b; c(1) = 5; d = (a); d(2) = 0;
a = [1 2]; c = {a}; s.f = a; t = struct('g', a); a(1) = 9;
c = {[1 2]}; d = c; d{1}(1) = 9; x = c{1}; x(2) = 8;
s.v = [1 2]; t = s; t.v(1) = 9; x = s.v; x(2) = 8;
s.inner.v = 1; t = s.inner; s.inner.v = 2; u = s; u.inner.v = 3;
s.a = 1; c = {s, s}; s.a = 2; c{1}.a = 3;
s.a = 1; r = [s s]; s.a = 2; r(1).a = 3; t = r(2); t.a = 4;
w = [0 0]; for k = 1:3, old = w; w(1) = w(1) + 1; d(k) = w(1) - old(1); end
w = [0 0]; for k = 1:2, h{k} = w; w(k) = k; end
a = [1 2]; f = @() a; a(1) = 9; b = f(); b(2) = 0; c = f(); clear f
a = [1 2]; b = double(a); b(1) = 9; c = reshape(a,2,1); c(1) = 8; d = real(a); d(1) = 7;
a = [1 2]; [b, c] = deal(a); b(1) = 9;
a = [1 2]; b = bump(a);
  function x = bump(x), x(1) = 9; end
a = [1 2]; b = same(a); b(1) = 9; c = same(a); a(2) = 8;
  function y = same(x), y = x; end
s.v = 1; t = change(s);
  function s = change(s), s.v = 2; end
a = [1 2]; s = wrap(a); f = remember(a); a(1) = 9; b = f(); clear f
  function s = wrap(x), s.v = x; end
  function f = remember(x), f = @() x; end
% Cells
c = {1, 'two', [3 4]}; a = c{1}; b = c{2}; d = c(3); e = c{end}(2); n = numel(c);
c = {1 2; 3 4}; a = c{2,1}; b = c{3}; d = c(:,1); e = c'; f = size(c);
c = cell(2,2); c{1,2} = 'x'; d = cell(1,0); e = {};
c{3} = 1; d = {}; d{end+1} = 'a'; d{end+1} = [1 2]; e{2,2} = true;
c = {1, 2, 3}; a = [c{:}]; b = [c{2:3}]; d = {c{:}, 4}; e = vertcat(c{:}); f = max(c{1:2});
c = {1, 2}; [a, b] = c{:};
c = {1, {2, {3}}}; a = c{2}{2}{1}; c{2}{2}{1} = 4; c{2}{3} = 5;
a = [{1}, {2, 3}]; b = [{1}; {2}]; c = [{1}, 2]; d = [{}, 'a'];
c = {1, 2, 3}; c(1) = {9}; c(2:3) = {'a'}; c(5) = {0};
c = {1}; a = c{2};
x = [1 2]; a = x{1};
c = {[1; 2] [3; 4]}; a = c{2}; b = cell2mat(c); d = {[1 2] [3 4]}; e = d{1};
c = {true, uint8(1), 'a', [], 2i}; a = c{1}; b = c{2}; d = c{4};
c = {1, 2}; a = c{1} + c{2}; c{1} = true; b = c{1}; c{2} = [1 2 3]; d = c{2};
c = num2cell([1 2; 3 4]); a = cell2mat(c); d = num2cell([1 2; 3 4], 1);
a = cellfun(@numel, {1, [1 2], 'abc'}); b = cellfun(@(x) x * 2, {1, 2}, 'UniformOutput', false); c = cellfun('isempty', {[], 1});
[a, b] = cellfun(@max, {[1 5 2], [7 3]}); c = cellfun(@(x, y) x + y, {1, 2}, {3, 4});
a = cellfun(@(x) [x x], {1, 2});
a = arrayfun(@(x) x^2, [1 2; 3 4]); b = arrayfun(@(k) 1:k, 1:2, 'UniformOutput', false);
c = mat2cell(magic(4), [2 2], [1 3]); a = iscell(c); b = iscell(1);
k = {1, 2}; A = [1 2; 3 4]; a = A(k{:}); A(k{:}) = 9;
c = {'a', 'b'}; d = c([2 1 1]); e = c(logical([0 1])); f = c(end);
c = cell(1,2); [c{1}, c{2}] = size(ones(2,3));
% Structs
s.a = 1; s.b = 'x'; s.c = [1 2]; a = s.a; b = s.c(2);
s.a.b.c = 1; s.a.d(3) = 2; s.e{2} = 'x';
s = struct('a', 1, 'b', {{1, 2}}); t = struct(); n = fieldnames(s);
s = struct('a', {1, 2, 3}); a = [s.a]; b = s(2).a; n = numel(s); c = {s.a}; d = [s(2:3).a];
s(2).a = 5; s(3).b = 'x'; a = s(1).a; n = size(s);
for k = 1:3, p(k).x = k; p(k).v = [k k]; end, p(2).v(1) = 0; a = [p.x]; b = vertcat(p.v); c = p(end).x;
s.a = 1; k = 'a'; b = s.(k); s.([k 'b']) = 2; s.(k) = 3;
s.a = 1; b = s.missing;
x = 5; x.a = 1;
s = []; s.a = 1;
s.a = 1; s.b = 2; t = rmfield(s, 'a'); a = isfield(s, 'a'); b = isfield(t, {'a', 'b'}); c = isstruct(s);
s.a = 1; t = setfield(s, 'b', 2); a = getfield(t, 'b'); c = struct2cell(t); u = cell2struct({1; 2}, {'x'; 'y'}, 1);
s.lambda = 1; s.class = 2; s.in = 3; a = s.lambda + s.class + s.in; s.lambda_ = 4; b = s.lambda_;
s.testInd = [1 2]; s.keep = 3; s.ind = 4; a = s.testInd(1); b = s.keep + s.ind;
s.size = 3; s.shape = 4; s.T = 5; s.copy = 6; a = s.size + s.shape + s.T + s.copy; t = s; t.T = 0;
s.v = []; s.v(end+1) = 4; s.v(end+1) = 5; s.c = {}; s.c{end+1} = 1;
s.a = 1; s.b = 2; a = structfun(@(x) x * 2, s);
s.a = 1; s(2).a = 2; s(end+1).a = 3; t = s'; n = size(t);
s.f = @(x) x + 1; a = s.f(2); clear s
s = struct('a', {}); n = size(s); s(end+1).a = 1;
s = struct('a', {1, 2}); [a, b] = s.a;
c = {struct('a', 1)}; c{1}.a = 2; c{2}.b = 3; a = c{1}.a;
% Branches
x = 3; if x > 2, a = 1; else, a = 2; end
x = 0; if x > 0, a = 1; elseif x < 0, a = 2; else a = 3; end
a = 0; if [], a = 1; end, b = 0; if [1 1 0], b = 1; end, c = 0; if [1 2], c = 1; end, d = 0; if 'a', d = 1; end
a = 0; x = [1 2]; if x == [1 2], a = 1; end, b = 0; if x ~= [1 3], b = 1; end
a = 0; if [1 0] | [0 1], a = 1; end, b = 0; if [1 1] & [1 0], b = 1; end
x = [1 2]; k = 3; a = 0; if k <= 2 & x(k) > 0, a = 1; end
x = [1 2]; k = 3; a = 0; if k > 2 | x(k) > 0, a = 1; end
a = 0; if ([1 0] & [1 1]) | [0 1], a = 1; end
if (1) a = 1; end, if 0 a = 2; end
x = 2; switch x, case 1, a = 'one'; case 2, a = 'two'; otherwise, a = 'many'; end
x = 'b'; switch x, case 'a', a = 1; case {'b', 'c'}, a = 2; end
switch 5, case {1, 2}, a = 1; otherwise, a = 0; end, switch 'abc', case 1, b = 1; case 'abc', b = 2; end
switch 1, otherwise, a = 1; end, switch 2, end
x = 1; if x, y = [1 2]; else, y = 3; end, z = y * 2; w = y';
x = 0; if x, y = 1; end, z = y;
% Loops
s = 0; for k = 1:10, s = s + k; end
s = []; for k = 10:-3:1, s = [s k]; end
s = []; for x = 0:0.25:1, s(end+1) = x; end
s = []; for c = [1 2; 3 4], s = [s c * 2]; end
n = 0; for c = [1; 2; 3], n = n + 1; end
s = ''; for c = 'abc', s = [c s]; end
n = 0; for c = {1, 'a'}, n = n + iscell(c); end
n = 0; for k = 1:0, n = 1; end, clear k
n = 3; s = 0; for k = 1:n, n = 10; s = s + 1; end
s = 0; for k = 1:3, k = k * 2; s = s + k; end
s = 0; for k = 1:3.7, s = s + k; end, n = 7; for m = 1:n/2, s = s + m; end
for k = 1:10, if k == 4, break, end, end
s = 0; for k = 1:6, if mod(k, 2), continue, end, s = s + k; end
s = 0; for (k = 1:3) s = s + k; end
k = 0; while k < 5, k = k + 1; end
k = 0; while 1, k = k + 1; if k > 3, break; end, end
x = 100; n = 0; while x > 1, x = x / 2; n = n + 1; end
v = [3 2 1]; while ~isempty(v), v(1) = []; end
x = 1; for k = 1:3, y = x * 2; x = [x x]; end
x = 2; for k = 1:3, y = 1 / x; x = x - 1; end
r = [1 2 3]; k = 3; while k >= 0, a = r(k); k = k - 1; end
x = [1 2 3]; for v = x, x(3) = 0; last = v; end
x = 1; for k = 1:2, y = x'; x = x + 1i; end
for a = 1:2, for b = 1:3, if b == 2, break, end, c(a,b) = 1; end, end
s = 0; step = 2; for k = 1:step:7, s = s + k; end, step = -1; for k = 3:step:1, s = s + k; end
a = 1; return, a = 2;
% Errors
try, error('boom'); catch e, m = e.message; end, clear e
try, error('My:id', 'n = %d', 3); catch e, m = e.message; d = e.identifier; end, clear e
try, x = [1 2]; y = x(5); a = 1; catch, a = 2; end
try, a = 1; catch, a = 2; end
try, undefined_name(1); catch, a = 1; end
try, x = 1; x = [1 2]; error('a'); x = 3; catch, y = x * x'; end
try, try, error('A:b', 'in'); catch e, rethrow(e); end, catch f, m = f.identifier; end, clear e f
try, error('x'); end, a = 1;
for k = 1:3, try, if k == 2, error('x'); end, v(k) = k; catch, v(k) = -1; end, end
assert(true); a = 1; assert(1 == 2);
error('stop');
a = undefined_name + 1;
% Functions
a = twice(4); b = twice([1 2]);
  function y = twice(x), y = 2 * x; end
[a, b] = both(3); c = both(4); [~, d] = both(5);
  function [p, q] = both(x), p = x + 1; q = x - 1; end
a = opt(1); b = opt(1, 2);
  function y = opt(x, k), if nargin < 2, k = 10; end, y = x + k; end
a = unused(1);
  function y = unused(x, k), y = x; end
a = needs(1);
  function y = needs(x, k), y = x + k; end
a = one(1, 2);
  function y = one(x), y = x; end
[a, b] = one(1);
  function y = one(x), y = x; end
a = fact(20); b = fact(25);
  function y = fact(n), if n <= 1, y = 1; else, y = n * fact(n - 1); end, end
a = even(4); b = even(3);
  function y = even(n), if n == 0, y = true; else, y = odd(n - 1); end, end
  function y = odd(n), if n == 0, y = false; else, y = even(n - 1); end, end
a = many(); b = many(1, 'x', [1 2]);
  function n = many(varargin), n = nargin * 10 + numel(varargin); end
a = total(1, 2, 3);
  function s = total(first, varargin), s = first + sum([varargin{:}]); end
[a, b] = outs(); c = outs();
  function varargout = outs(), for k = 1:nargout, varargout{k} = k * nargout; end, end
a = early(1); b = early(-1);
  function y = early(x), y = 0; if x < 0, return, end, y = 1; end
a = half(1);
  function [p, q] = half(x), p = x; end
[a, b] = half(1);
  function [p, q] = half(x), p = x; end
a = never();
  function y = never(), end
x = 1; a = blind();
  function y = blind(), y = x; end
a = five; b = five + 1; c = five();
  function y = five, y = 5; end
a = second(1, 2);
  function y = second(~, x), y = x; end
a = grow(3);
  function v = grow(n), for k = 1:n, v(k) = k; end, end
a = has(1); b = has();
  function y = has(x), y = exist('x', 'var'); end
a = inverse(2); b = inverse(0); c = inverse([1 2]); d = inverse(uint8(2));
  function y = inverse(x), y = 1 ./ x; end
W = [1 2; 3 4]; h = squash(W * [1; -1]); y = squash([1 2] * h); z = y * h'; u = squash(uint8(3)); v = 1 / (y - y); k = 1:y;
  function y = squash(x), y = 1 ./ (1 + abs(x)); end
s = @(x) x + 1; h = s([1; 2]); y = s([1 2] * h); z = y * h'; v = [y y]; h(1) = y; w = y^2; if y > 0, w = -y; end, clear s
global G, G = 1; raise(); raise(); a = G; clear global
  function raise(), global G, G = G + 1; end
global H, a = isempty(H); H(2) = 5; b = H; H(1) = 1; clear global
a = tally(); b = tally();
  function y = tally(), persistent n, if isempty(n), n = 0; end, n = n + 1; y = n; end
a = tidy(2);
  function y = tidy(x), t = x; clear x, y = t + exist('x', 'var'); end
a = cellfun(@thrice, {1, 2}); b = feval('thrice', 2); c = feval(@thrice, 3);
  function y = thrice(x), y = 3 * x; end
% Anonymous functions
f = @(x) x.^2 + 1; a = f(2); b = f([1 2]); clear f
k = 2; f = @(x) k * x; k = 100; a = f(1); clear f
for k = 1:3, f{k} = @() k; end, a = f{1}() + f{3}(); clear f
f = @(x) @(y) x + y; g = f(1); a = g(2); clear f g
f = @sin; a = f(0); g = @max; [b, c] = g([1 5 2]); clear f g
f = @(varargin) numel(varargin); a = f(1, 2, 3); clear f
x = 5; f = @(x) x + 1; a = f(1); clear f
f = @(x) x; a = f(1, 2);
g = str2func('cos'); b = g(0); clear g
c = {@(x) x + 1, @(x) x * 2}; a = c{2}(4); clear c
a = bsxfun(@plus, [1 2], [10; 20]); b = bsxfun(@times, [1 2], 3);
f = @(x) x * x; a = f(2); b = f([1 2; 3 4]); c = f(uint8(20)); d = f(true); clear f
f = @(x) 1 / x; g = @(y) f(y - 1); a = f(2); b = g(1); clear f g
k = 2; for n = 1:2, f = @(x) k * x; a = f([1 2]); k = [1; 2]; end, clear f
f = @(x) x'; a = f([1 2]); b = cellfun(f, {1i}); clear f
f = @(x) x; a = [1 2]; b = f(a); b(1) = 9; x = 1; for n = 1:3, x = f([x x]); end, clear f
% Several outputs
[r, c] = size(ones(2,3)); [m, k] = max([3 9 1]); [~, order] = sort([3 1 2]);
[r c] = size(ones(2,3,4)); [n] = numel([1 2]);
[s.a, v(2)] = deal(1, 2);
a = 1; b = 2; [a, b] = deal(b, a);
[a, b] = 5;
[a, b] = sin(1);
% Names
lambda = 1; in = 2; is = 3; def = 4; None = 5; True = 6; lambda_ = 7; class = lambda + in + is + def + None + True;
sum = sum([1 2 3]); a = sum(1);
max = 3; a = max + min([4 5]);
index = [3 1 2]; x = magic(3); a = x(index(2)); np = 2; b = [np np]; range = 2; for k = 1:range, end
assign = 1; colon = 2; times = 3; v = []; v(assign + 1) = colon; float = [1 2]; display = 1:times;
a = i; for i = 1:2, end, b = i; c = 2 * j;
for k = 1:2, a(k) = j; j = 2; end
pi = 3; a = pi; clear pi, b = pi;
error = [1 2]; a = error(2); input = 5; b = input + 1;
for k = 1:2, error(k) = k; end, a = error(2);
a = shadow([1 2]);
  function y = shadow(x), length = numel(x); size = length + 1; y = size; end
3 + 4; a = ans; 5; b = ans * 2; clear ans
% Commands and eval
a = 1; b = 2; clear a, c = exist('a', 'var'); d = exist('b', 'var');
a1 = 1; a2 = 2; b = 3; clear a*
a = 1; b = 2; clear, c = 3;
a = 1; clear all; b = a;
a = 5; b = a -1; c = [a -1];
eval('a = 1;'); b = a + 1; c = eval('b * 2'); clear ans
for k = 1:3, eval(['v' num2str(k) ' = k^2;']); end, s = v1 + v3;
x = 1; eval('x = [1 2];'); y = x * x';
x = [1 2]; y = x; eval('x(1) = 9;');
eval('broken(', 'a = 1;');
a = inside(2);
  function y = inside(x), eval('z = x + 1;'); y = z * 2; end
a = str2num('[1 2; 3 4]'); b = str2num('pi / 2'); c = str2num('no such');
a = 1; % b = 2;
  %{
  c = 3;
  %}
  d = 4;
a = 1 + ... the rest is ignored
  2;
% Whole programs
w = [0 0]; b = 0; P = [0 0 1 1; 0 1 0 1]; T = [0 0 0 1];
  for epoch = 1:10, for k = 1:4, e = T(k) - (w * P(:,k) + b >= 0); w = w + e * P(:,k)'; b = b + e; end, end
W = [0.1 0.2; 0.3 0.4]; v = [0.5 -0.5]; X = [0 1 0 1; 0 0 1 1]; t = [0 1 1 0];
  for n = 1:20, H = 1 ./ (1 + exp(-W * X)); e = t - v * H; v = v + 0.1 * e * H'; W = W + 0.1 * (v' * e .* H .* (1 - H)) * X'; E(n) = sum(e.^2); end
x = [5 2 9 1]; n = length(x);
  for a = 1:n-1, for b = 1:n-a, if x(b) > x(b+1), t = x(b); x(b) = x(b+1); x(b+1) = t; end, end, end
p = true(1,30); p(1) = false; for k = 2:5, if p(k), p(2*k:k:end) = false; end, end, q = find(p);
f = [1 1]; while f(end) < 100, f(end+1) = f(end) + f(end-1); end
T = [1 -1 1; -1 -1 1]'; W = T * T' - 2 * eye(3); y = [1; 1; 1]; for k = 1:3, y = sign(W * y); end
X = [1 2 8 9]; c = [0 10]; for n = 1:3, for k = 1:4, [~, m(k)] = min(abs(c - X(k))); end, for k = 1:2, c(k) = mean(X(m == k)); end, end
s = ''; for k = 1:3, s = [s sprintf('%d,', k)]; end, t = ['n = ' num2str(4) '.'];
% Cutting into cells
a = num2cell([1 2; 3 4], 3); b = num2cell([1 2; 3 4], [1 2]); c = num2cell(int8([1 2; 3 4]), 1); d = num2cell('ab');
a = mat2cell(zeros(1,0), 1, zeros(1,0)); b = mat2cell(magic(4), [1 3], [2 0 2]); c = mat2cell((1:4)', [2 2]);
a = num2cell(ones(2, 2, 3), [2 3]); b = num2cell({1, 'a'}); c = num2cell([]);
% Anonymous functions with several outputs
f = @(x) max(x); [a, b] = f([3 9 2]); c = f([4 1]); clear f
[a, b] = cellfun(@(x) deal(x, 2 * x), {1, 2});
k = 2; f = @(x) two(x + k); [a, b] = f(1); c = f(2); clear f
  function [p, q] = two(x), p = x; q = -x; end
