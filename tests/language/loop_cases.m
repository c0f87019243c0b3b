%% numbers
s = 0; n = 0; seen = false;
for k = 1:30
    x = (k - 15.5) / 4;
    if x > 2 && ~seen, seen = true; elseif x < -3 || k == 7, continue; end
    s = s + exp(-x^2) * sin(x) + mod(k, -4) + rem(-k, 4) + mod(x, 0.7) + round(x) + fix(x) + sign(x) + max(x, NaN);
    switch mod(k, 3), case 0, n = n + 1; case 1, n = n + 2; otherwise, n = n * 1; end
    j = 0;
    while true, j = j + 1; if j^2 > k, break; end, end
    for t = 0.3:-0.1:0, s = s + t * j + (t == 0.1); end
end
z = zeros(1, n); last = 1 / (s - s);

%% growth
row = []; column = [1; 2]; joined = [];
for k = 1:12
    row(end + 1) = k; column(k + 3) = -k; made(k, 2) = k; wide(:, k) = [k; 2 * k]; tall(k, :) = [k 1 2];
    joined = [joined; k, k + 1];
    flags(k) = k > 4;
end

%% an error in the middle of a turn
v = 1:20; total = 0; trail = zeros(1, 30);
try
    for k = 1:30
        trail(k) = rand; total = total + 1;
        total = total + v(k);
        trail(k) = -trail(k);
    end
catch problem
    message = problem.message; clear problem
end
next = rand;

%% a number that turns complex, and then real again
x = 0;
for k = 1:20
    before(k) = rand;
    x = sqrt(abs(k - 9) - 1.5);
    sizes(k) = abs(x);
    if k == 15, fprintf('%d %.6f\n', k, sum(sizes)); end
end

%% functions, structs and handles
cost = @(x) sphere(x, 0.5); scale = 3; scaled = @(x) scale * x; scale = 0;
one.x = []; one.cost = []; one.best.x = []; one.best.cost = inf;
swarm = repmat(one, 4, 1); best.x = [0 0]; best.cost = inf;
for it = 1:6
    for i = 1:4
        swarm(i).x = scaled(rand(1, 2));
        swarm(i).x(2) = -swarm(i).x(2);
        swarm(i).cost = cost(swarm(i).x);
        if swarm(i).cost < swarm(i).best.cost
            swarm(i).best.x = swarm(i).x; swarm(i).best.cost = swarm(i).cost;
            if swarm(i).best.cost < best.cost, best = swarm(i).best; end
        end
    end
end
clear cost scaled
function y = sphere(x, centre)
    y = 0;
    for k = 1:numel(x), y = y + (x(k) - centre)^2; end
end

%% random numbers
for k = 1:150
    u(k) = rand; n(k, :) = randn(1, 3); w(k) = randi(10); p(k, :) = randperm(5); q(k, :) = randperm(2000, 2);
    r = randi([-3 3], 2, 2) + unifrnd(-1, 2, [2 2]) + normrnd(1, 2) + rand(2); t(k, :) = randperm(6, 4);
end
next = [rand randn];

%% old generators
rand('seed', 3); randn('state', 4);
a = mixed(40);
rng(1, 'v4'); b = mixed(40);
rng(2, 'v5normal'); c = mixed(200);
rand('state', 5); d = mixed(40);
rng(3); e = mixed(6000);
function x = mixed(n)
    for k = 1:n, x(k) = randn + rand; end
    x(end + 1) = rand + randn;
end

%% matrices
A = [4 1 2; 0 -3 5; 7 7 1; 2 NaN 0]; B = [1 2; 3 4; 5 6]; v = [3 1 3 2];
for k = 1:4
    C = A(1:3, :) * B + [k 1]; D = C' .^ 2 ./ [1; 2]; E = ones(20, 3) * B;
    a = [sum(C), mean(C, 2)', prod(v), sum([]), norm(v), norm(C, 'fro'), dot(v, v), mse(C), sse(C), cumsum(v)];
    [top, at] = max(A); [low, where] = min(A, [], 2); [sorted, order] = sort(v, 'descend'); S = sort(C, 2);
    picked = A(A > 2); chosen = v(v > 1); part = A([1 3], 2:end); flat = C(:); back = v(end:-1:1); square = v([1 2; 3 4]);
    F = reshape(C, 2, []); G = repmat(v, 2, 2); H = eye(3) + diag(v(1:3)); d = diag(A); [r, c] = size(A); z = size(B);
    places = find(v == 3); first = find(v < 3, 1); none = find(v > 9); tests = [any(v > 2), all(C > 0), isempty(none)];
    w = v; w(k) = []; K = A; K(k, :) = []; K(:, 1) = []; K(K > 1) = 0; K(2, :) = [k; k]; K(:) = K(:) + 1;
    t = [tansig(v) logsig(-v) hardlim(v - 2) hardlims(v - 2) poslin(v - 2) satlins(v - 2) radbas(v) purelin(v)];
    e = [log(v) log2(v) log10(v) atan2(v, 2) floor(v / 2) ceil(v / 2) 2 .^ v min(v, 2) isnan(A(4, :)) xor(v, 0) ~v];
    same = isequal(v, back); n = [length(A) numel(A) size(A, 2)];
    for column = B, total = column * k; end
end

%% cells, globals and a network in a struct
global calls
calls = 0; W = {[1 2; 3 4] / 9, [1 -1] / 3}; a = {[1; 2], [], []};
net.w = [0.1 0.2]; net.b = 0; method = 'fast';
for k = 1:8
    for l = 1:numel(W)
        a{l + 1} = tanh(W{l} * a{l});
        W{l}(1, 2) = W{l}(1, 2) + 0.01 * a{l + 1}(1);
    end
    [net, e] = step(net, a{2}, method);
    net.w(2) = net.w(2) + e;
end
function [net, e] = step(net, x, method, rate)
    global calls
    calls = calls + 1;
    if nargin < 4, rate = 0.1; end
    if strcmp(method, 'slow'), rate = rate / 2; end
    e = 1 - net.w * x - net.b;
    if abs(e) < 0.5, return, end
    net.w = net.w + rate * e * x'; net.b = net.b + rate * e;
end

%% types that change
m = 0; flag = 0; value = 1;
for k = 1:12
    m = 0.9 * m + [1 2] * k;
    if k == 4, flag = true; end
    if k == 6, value = int8(100); end
    if k == 9, value = 2; end
    value = value + 20; kept(k) = double(value);
    if k > 20, never = 1; end
end
n = 0;
while rand > 0.1, n = n + 1; end
for i = randperm(5), order(i) = n; n = n + 1; end
counts = zeros(1, n);

%% functions inside functions
for k = 1:5, y(k) = outer(k); end
z = recovering(4);
function y = outer(k)
    s.v = [k 2 3]; s.n = k;
    y = inner(s) + s.v(1);
end
function y = inner(s)
    for j = 1:s.n, grown(j) = s.v(end); end
    y = sum(grown);
end
function z = recovering(n)
    z = 0;
    try, error('no'); catch, for j = 1:n, z = z + j; end, end
end

%% structs that differ from call to call
global shared
shared.a = 1; t.a = 0; t.b = 0; y = 0;
for k = 1:3, t = widened(k); end
try, for k = 1:4, y = y + sometimes(k); end, catch, failed = k; end
for k = 1:2, first(); y = y + second(shared); end
function t = widened(x)
    s.a = x; u = same(s); s.b = 2; t = same(s);
end
function t = same(s), t = s; end
function y = sometimes(x)
    if x < 3, s.a = x; end
    y = part(s);
end
function y = part(s), y = s.a; end
function first(), count(); end
function y = second(s), count(); y = s.a; end
function count()
    global shared
    shared.a = shared.a + 1;
end

%% functions by name, and lists of cases
name = 'twice'; mode = 'b'; s = 0;
for k = 1:5
    s = s + feval(name, k) + feval('sin', k);
    switch mode, case {'a', 'c'}, s = 0; case {'d', 'b'}, s = s + 1; end
    switch k, case {1, 4}, s = -s; end
end
for k = 1:4, if k == 4, s = s + eps('single'); end, end
function y = twice(x), y = 2 * x; end

%% strings that differ from call to call
up = moved("up"); down = moved("down");
function s = moved(way)
    s = 0;
    for k = 1:3, if strcmp(way, 'up'), s = s + 1; else, s = s - 1; end, end
end

%% a row that is real only at first
s = 0;
for z = [1 2 3i 4], s = s + z; end

%% a global variable that a function changes meanwhile
global G
G = [1 2 3];
for k = 1:3, G(2) = doubling(k); end
for k = 1:3, z(k) = G(doubling(1)); end
last = G;
function y = doubling(y)
    global G
    G = 2 * G;
end
