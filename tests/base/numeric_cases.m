% Options and awkward arguments of the numeric functions, in the form of base_cases.m.
% 64-bit integers
a = intmax('int64'); b = intmin('int64'); c = intmax('uint64'); d = zeros(1, 2, 'int64'); e = eye(2, 'int64'); f = ones(1, 'uint64'); g = flintmax('single');
x = intmax('int64') - 10; a = abs(-x); b = abs(intmin('int64')); c = mod(x, 10); d = rem(-x, int64(7)); e = floor(x); f = round(x); g = sign(-x); h = mod(intmax('uint64'), uint64(1000)); k = fix(x); m = real(x);
x = intmax('int64') - int64([11 10 11]); [c, d] = max(x); e = min(x, x - 1); f = diff(x); g = cummax(x); h = mode(x); k = max(x, 5); m = cummin(x);
a = prod(int64([3037000499 3037000499]), 'native'); c = sum(uint64([2^53 1 1 1]), 'native'); d = sum(int64([1 2; 3 4]), 2, 'native'); e = sum(zeros(0, 2, 'int64'), 'native');
x = intmax('uint64'); a = bitand(x, x - 2); b = bitxor(x, uint64(1)); c = bitshift(x, -1); d = bitshift(uint64(1), 63); e = bitor(uint64(2^60), uint64(1)); f = dec2bin(x); g = dec2hex(x - 1);
x = intmax('int64'); b = idivide(int32([7 -7]), int32(2), 'floor'); c = idivide(int32([7 -7]), int32(2), 'ceil'); d = idivide(int32([7 -7]), int32(2), 'round'); e = gcd(x, int64(49)); f = isprime(uint64(2^61) - 1);
% Other integers, singles and logicals
a = abs(int8(-128)); b = mod(int8(-7), int8(3)); c = rem(int8(-7), int8(3)); d = mod(uint8(5), 0); e = diff(uint8([5 3 9])); f = max(int8([1 2]), 300); g = sum(uint8([200 100]), 'native'); h = sum(int8([100 100 -100]), 'native');
a = bitshift(uint8(255), 1); b = bitshift(int8(-8), -1); c = bitand(true, [true false]); d = bitcmp(uint8(5)); e = bitset(uint8(1), 3); f = bitset(7, 2, 0); g = bitand(int8(-1), int8(5)); h = bitor(uint8(1), 6);
a = median(uint8([1 2 250 251])); b = median(int8([-3 -2])); c = mode(uint8([1 2 2])); d = mean(uint8([1 2])); e = mean(uint8([1 2]), 'native'); f = sum(uint8([200 100]), 'double'); g = sum([true true], 'native'); h = range(uint8([3 9]));
x = single(A); a = sum(x); b = mean(x); c = std(x); d = median(x); e = cumsum(x); f = max(x, 2); g = norm(x); h = dot(x, A); k = kron(x, [1 2]); m = trapz(x); n = var(x);
x = single(v); a = conv(x, [1 2]); b = filter([1 2], 1, x); c = polyval([1 2], x); d = interp1(1:8, x, 2.5); e = linspace(single(0), 1, 3); f = fft(x); g = mod(x, 2); h = sind(x); k = hypot(x, 2); m = det(single(S)); n = cov(x);
a = max(true, false); b = max([true false]); c = max(true, 0); d = sum('ab'); e = max('ab'); f = cumsum([true true]); g = diff([true false]); h = min(false, [true false]);
a = fftshift(uint8(1:4)); b = downsample(int8(1:5), 2, 1); c = toeplitz(uint8(1:2)); d = perms(uint8(1:2)); e = nchoosek('abc', 2); f = primes(uint8(10)); g = fftshift('abcd'); h = lcm(uint8(4), uint8(6));
% Signed zeros and complex numbers
a = 1 / ceil(-0.5); b = 1 / fix(-0.5); c = 1 / round(-0.4); z = ceil(-0.5); d = 1 / floor(z); e = 1 ./ ceil([-0.5 0.5]); f = 1 / abs(z); g = 1 / sqrt(z); h = 1 / rem(-4, 2); k = atan2(z, -1);
z = [1+2i 3-2i]; a = sum(z); b = mean(z); c = cumsum(z); d = prod([1i 1i]); e = var(z); f = dot(z, z); g = conv([1 1i], [1 -1i]); h = poly([1i -1i]); k = diff([1i 2+1i]); m = trace(diag(z)); n = ifft(fft(v));
z = [1+2i 3-1i -4]; a = cumprod(z); b = min(z); c = max(z, 3); d = cov([z; z.^2].'); e = interp1(1:3, z, 1.5, 'pchip'); f = floor(z / 2); g = deg2rad(90i); h = trapz(z); k = filter(1, [1 0.5], z);
% Empty arguments, NaN and Inf, and dimensions past the last
b = sum([], 2); c = prod(zeros(0, 3)); d = cumsum([]); e = max([], [], 2); f = max(zeros(3, 0)); g = any(zeros(0, 3)); h = diff([]); k = max(ones(3, 1), zeros(1, 0)); m = norm(zeros(0, 3));
a = det([]); b = inv([]); c = trace([]); d = rank([]); e = cond([]); f = poly([]); g = polyval([], 2); h = fft([]); k = filter(1, 1, []); m = linspace(0, 1, 2.9); n = kron([], A); p = factorial([]); q = magic(1); r = magic(2); s = expm([]);
a = max(A, [], 3); b = cumsum(A, 3); c = mean(A, 3); d = std(A, 0, 3); e = any(A, 3); f = prod(A, 4); g = min(N, [], 2); h = median(N, 3); k = var(N, 0, 2); m = mode(N, 2); n = diff(N, 1, 3); p = trapz(1:3, N, 2);
a = median([1 NaN 3]); b = median([1 Inf]); c = mode([NaN NaN 1]); d = var([1 Inf]); e = cummax([NaN 1 NaN 0]); [f, g] = min([NaN NaN]); h = norm([1 NaN]); k = norm([1 Inf]); m = eps([0 Inf realmax]); n = nextpow2([0 1 -5 0.3]); p = quantile([1 2 Inf NaN], [0.1 0.7 1]);
a = mod((1:3)', [2 3]); b = max((1:3)', [2 0]); c = atan2([1; 2], [1 2]); d = hypot(N, A); e = xor([1; 0], [1 0]); f = min(N, A);
% Options and further outputs
[f, e] = log2([8 0.3 0 -5]); a = pow2([1 3], 2); [g, u, w] = gcd([12 -15], 18); b = nthroot([0 32 -243], 5); c = nchoosek(40, 20); d = nchoosek(4, 0); h = factorial(171); k = dec2bin(5, 6); m = base2dec('zz', 36);
a = accumarray([1; 3], [5; 6], [4 1], [], -1); b = accumarray([1; 3; 1], [5; 6; 7], [], @(x) {x}); c = accumarray({[1 2 1], [1 2 1]}, [1 2 3]); d = accumarray([1; 3], [1i; 2]); e = accumarray([1; 2; 2], [3; 4; 5], [], @(x) numel(x) > 1); f = accumarray([1 1 2; 2 1 1], [7 8]); g = accumarray([1; 3], uint8([5; 6]), [], @(x) x(1)); h = accumarray([2; 2], 1, [1 3]);
[a, b, c] = mode([1 1 2 2 3; 4 5 5 6 7], 2); d = var(v, (1:8) / 36); e = std(A, [], 2); f = quantile(S, [0.3 0.6], 2); g = prctile(v, [0 100]); h = histc(A, 0:3:9, 2); [k, m] = histc(v, [1 4 9]); n = zscore(A, 1, 2);
[r, p, l, u] = corrcoef([v' v'.^2 sin(v')]); p = p - diag(diag(p)); l = l(1, 2); u = u(1, 2); a = corrcoef([1 2; 2 NaN; 3 7; 5 8], 'rows', 'complete'); b = cov(S, 1);
a = pdist(S, 'cityblock'); b = pdist(S, 'minkowski', 3); c = pdist(S, 'seuclidean'); d = pdist([v' v'.^2], 'mahalanobis'); e = pdist(S, 'cosine'); f = squareform(squareform([1 2 3])); g = normcdf([0 1 2], 1, 1);
a = norm(v, -Inf); b = norm(v, 'inf'); c = cond(S, 1); d = cond(S, 'fro'); e = rank(S, 3); f = pinv(S, 3); g = vecnorm(A, 1, 2); h = abs(null([1 1; 1 1])); k = size(null(S)); m = size(orth(ones(3)));
a = eig(S, 'matrix'); [V, d] = eig(S, 'vector'); [X, D, W] = eig([1 2; 3 4]); X = abs(X); W = abs(W); [Y, E] = eig([1 2; 3 4], [2 1; 0 1]); Y = abs(Y); [U, s, Z] = svd(A, 'econ'); U = abs(U); Z = abs(Z);
[Q, R, P] = qr(S); [q, r, p] = qr(A', 0); [L, U, k] = lu(S([2 3 1], :), 'vector'); k = k(:); a = lu([1 2; 3 4]); b = lu(A); c = lu(A'); d = lu([1 2; 2 4]); [e, f] = chol([4 2 1; 2 1 0; 1 0 1], 'lower');
[p, s] = polyfit(1:8, v, 2); [y, d] = polyval(p, [2 9], s); s = s.df; a = polyder([1 2], [1 3]); [q, r] = polyder([1 2], [1 0 3]); b = polyder(5); c = polyint([1 2], 3); [e, f] = deconv([1 2], [1 2 3]); g = roots([0 1 -1 0]);
a = interp1(1:3, S, [1.5 2; 2.5 3]); b = interp1(1:8, v, [1.2 7.9], 'previous'); c = interp1(1:8, v, [1.2 7.9], 'next'); d = spline(1:8, [0 v 1], [1.5 7.5]); e = spline(1:3, A, [1.5 2.5]); f = interp1(1:8, v, [0 2], 'spline', 7); g = pchip(1:3, A, 1.5);
a = interp2(S, 1); b = interp2(S, [0 2], [1 2], 'linear', -1); [X, Y] = meshgrid(1:3, [6 4 2]); c = interp2(X, Y, S, 1.5, 3); d = interp2([1 NaN; 3 4], 1.2, 1.9, 'nearest'); e = griddata(1:3, (1:2)', A * 0 + [1 2 3], 1.5, 1.25);
a = conv([1 2], [1; 3]); b = conv([1; 2], [1 3]); c = conv2([1 2], [1 0 1], S); d = conv2([1 2], [1 0 1], S, 'same'); e = conv([1 2], [1 2 3], 'valid'); [f, g] = filter([1 2 3], 1, S, [1 2 3; 4 5 6]); h = filter([1 1], 1, A, [], 2); k = xcorr([1 2], [1 2 3], 4);
a = fft(A, 4, 2); b = fft2(A, 3, 2); c = ifft(A, [], 2); d = ifft2(fft2(A)); e = fft(5, 3); e = e(:); f = fftshift(A, 2); g = square(0:7, 25); h = sawtooth(0:7); k = detrend(S, 0) + 1; [t, r, z] = cart2pol(1, 2, 3);
a = gradient(v, (1:8).^2); b = cumtrapz([0 1 3], A, 2); c = trapz(S, S.^2); d = dot(A, A, 2); e = cross(S, S.^2, 2); f = diff(S, 2); g = toeplitz([1 2i 3]); h = movmean(v, [2 0]);
a = im2double(int16([-32768 0 32767])); b = im2uint8(uint16([0 1000 65535])); c = im2double(uint8([0 4]), 'indexed'); d = im2uint8([1 5], 'indexed'); e = imcomplement(int8([-128 3])); f = mat2gray(A, [0 5]); g = ind2rgb(uint8([0 1]), [1 0 0; 0 1 0]); h = im2uint8([true false]);
a = integral(@(x) [1 x] * x, 0, 3, 'ArrayValued', true); b = round(1e6 * integral(@(x) exp(-x.^2), -Inf, Inf)); c = integral(@(x) abs(x - 1), 0, 3, 'Waypoints', 1); d = quadl(@(x, k) k * x, 0, 2, [], [], 3); e = integral(@(x) x, 2, 0);
