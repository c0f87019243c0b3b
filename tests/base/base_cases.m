% Each line is a program. record_base_answers.py stores the variables that Octave leaves after it.
% A is [4 -2 7; 1 9 0], S is [4 1 2; 1 5 3; 2 3 8], N is reshape(1:24, 2, 3, 4) and v is [3 1 4 1 5 9 2 6].
% Creation
a = zeros(2); b = ones(2, 3); c = zeros([1 2 2]); d = zeros(0, 3); e = ones(2, 'uint8'); f = zeros(-1, 2); g = ones;
a = eye(3); b = eye(2, 3); c = true(1, 2); d = false(2); e = Inf(1, 2); f = NaN(2, 1); g = eye(size(A));
a = linspace(0, 1, 5); b = linspace(1, 2); c = linspace(3, 7, 1); d = logspace(0, 2, 3);
[x, y] = meshgrid(1:3, [5 6]); [p, q] = meshgrid(1:2); [r, s] = ndgrid(1:3, [5 6]); [e, f, g] = meshgrid(1:2, 1:3, 1:2);
a = magic(3); b = magic(4); c = magic(6); d = magic(10); e = magic(5); f = hilb(3); g = vander([1 2 3]);
a = toeplitz([1 2 3]); b = toeplitz([1 2], [1 5 6]); c = peaks(4); [x, y, z] = peaks(3); h = humps([0 0.3 1]);
a = eps; b = eps(1000); c = realmax; d = realmin; e = intmax; f = intmin('int8'); g = flintmax; h = eps('single');
% Classes
a = uint8([-3 2.5 300]); b = int8(-2.5); c = int32(7) / 2; d = single(pi); e = double('ab'); f = logical([2 0]);
a = class(A); b = class('a'); c = class({}); d = class(true); e = class(uint16(1)); f = class(@sin); g = class(struct());
a = [isnumeric(A) isnumeric('a') isnumeric(true) ischar('a') ischar({'a'}) islogical(A > 0) isfloat(1) isinteger(int8(1))];
a = [iscellstr({'a', 'b'}) iscellstr({1}) isreal(1i) isreal(A) isa(1, 'numeric') isa(1, 'single')];
a = char([72 105]); b = char('a', 'bcd'); c = char({'ab', 'c'}); d = cellstr(['ab '; 'cde']); e = cast(3.7, 'int16');
a = full(sparse([1 2 1], [1 3 1], [5 6 7])); b = full(sparse(2, 3)); c = complex(1, 2);
% Sizes
a = size(A); [r, c] = size(N); d = size(N, 3); e = size(A, 5); f = size([]); g = size('abc'); h = size({1, 2}); [p, q, s] = size(A);
a = [length(A) length([]) length(zeros(0, 5)) numel(N) ndims(N) ndims(1) numel('') length({1 2 3})];
a = [isempty([]) isempty('') isempty({}) isempty(0) isscalar(1) isvector(v) isrow(v) iscolumn(v) ismatrix(N)];
a = [isequal(A, A) isequal(A, A') isequal('a', 97) isequal({1, 'a'}, {1, 'a'}) isequal(NaN, NaN) isequaln(NaN, NaN) isequal(1, 1, 2)];
a = sub2ind([2 3], [1 2], [3 2]); [r, c] = ind2sub([2 3], [2 5]); [p, q, s] = ind2sub([2 3 4], 17);
% Shapes
a = reshape(A, 3, 2); b = reshape(A, [], 1); c = reshape(N, [4 6]); d = reshape('abcd', 2, 2); e = reshape({1, 2, 3, 4}, 2, 2);
a = repmat(A, 2, 1); b = repmat('ab', 1, 2); c = repmat(7, 2); d = repmat([1 2], [1 1 2]); e = repmat({1}, 1, 2); f = repmat(A, 0, 1);
a = repelem([1 2], 2); b = repelem(A, 1, 2); c = repelem([1 2], [2 3]);
a = permute(N, [3 1 2]); b = ipermute(a, [3 1 2]); c = squeeze(N(1, :, :)); d = squeeze(N(1, 1, :));
a = fliplr(A); b = flipud(A); c = flip(v); d = rot90(A); e = rot90(A, -1); f = fliplr('abc'); g = flip(N, 3);
a = circshift(v, 2); b = circshift(A, 1); c = circshift(A, [0 -1]); d = circshift(A, 1, 2);
a = diag(v(1:3)); b = diag(S); c = diag(S, 1); d = diag([1 2], -1); e = tril(S); f = triu(S, 1); g = blkdiag(A, 1);
% Elementwise
a = round([-2.5 -0.5 0.5 1.5 2.4]); b = floor([-1.5 1.5]); c = ceil([-1.5 1.5]); d = fix([-1.5 1.5]); e = sign(A); f = round(2.5);
a = mod(A, 3); b = rem(A, 3); c = mod(5, 0); d = mod(-1, -3); e = mod(0.3, 0.1); f = rem(5, 0); g = mod(5.5, 2); h = mod(uint8(7), 4);
a = sqrt(-4); b = sqrt([4 -9]); c = log(0); d = log(-1); e = exp(1000); f = log10(1000); g = log2([1 8]); h = abs(3 + 4i);
a = sin(A); b = cos(2); c = tan(A); d = asin(0.5); e = acos([0.2 1]); f = atan(A); g = atan2(A, -1); h = cot(1); k = sec(1);
a = sinh(A); b = tanh(0.3); c = sech(A); d = asinh(2); e = acosh(2); f = atanh(0.5); g = sind([0 30 180]); h = cosd([60 90]);
a = tand(45); b = atand(1); c = asind(0.5); d = deg2rad(90); e = rad2deg(pi); f = hypot(3, 4); g = nthroot(-27, 3); h = nextpow2(100);
a = erf([0 1]); b = erfc(1); c = erfinv(0.5); d = gamma([0.5 5]); e = gammaln(10); f = sinc([0 0.5]); g = pow2(3); h = expm1(1e-9);
z = [1+2i -3i]; a = real(z); b = imag(z); c = conj(z); d = angle(z); e = abs(z); f = round(z / 2); g = imag(2);
a = isnan([1 NaN]); b = isinf([1 -Inf]); c = isfinite([1 NaN Inf]); d = xor([1 0 1], [1 1 0]); e = abs(true); f = abs('a');
a = gcd(12, [18 8]); b = lcm(4, 6); c = bitand(12, 10); d = bitor(12, 10); e = bitxor(12, 10); f = bitshift(3, [2 -1]); g = double(bitget(5, 1:3));
% Reductions
a = sum(A); b = sum(A, 2); c = sum(v); d = sum([]); e = sum(zeros(0, 3)); f = sum(N, 3); g = sum(A > 0); h = sum(A, 3); k = sum(3);
a = prod(A); b = prod([]); c = cumsum(A); d = cumsum(A, 2); e = cumprod(v); f = cummax(v); g = cummin(A, 2);
a = any(A > 5); b = all(A); c = any([]); d = all([]); e = any(A > 5, 2); f = nnz(A); g = nonzeros(A);
[a, b] = max(A); [c, d] = min(A, [], 2); e = max(A, 3); f = max([]); [g, h] = max([1 NaN 5 5]); k = min(2, NaN); [m, n] = max(7);
a = max(N, [], 3); b = max(uint8([3 200]), 100); c = max([NaN NaN]); d = max([1+i, 3, -4i]); e = min(v', 3);
a = diff(v); b = diff(A); c = diff(v, 2); d = diff(A, 1, 2); e = diff(1); f = dot(v, v'); g = cross([1 2 3], [4 5 6]); h = dot(A, A);
a = trapz(v); b = trapz([0 1 3], [1 2 4]); c = cumtrapz(v); d = gradient(v); [x, y] = gradient(S, 0.5); e = trapz(A);
a = accumarray([1; 2; 1], [10; 20; 30]); b = accumarray([1 1; 2 2; 1 1], 1); c = accumarray([1; 1; 3], [4; 5; 6], [], @max);
% Searching and sets
a = find(v > 3); b = find(A > 3); [r, c] = find(A > 3); d = find(v > 3, 2); e = find(v > 3, 1, 'last'); f = find(v > 99); g = find([]); h = find(0);
[r, c, x] = find(A); a = find(v' > 99); b = find(A > 99); d = find(N > 22);
[a, b] = sort(v); [c, d] = sort(v, 'descend'); e = sort(A); f = sort(A, 2, 'descend'); g = sort([2 NaN 1], 'descend'); [h, k] = sort({'b', 'a', 'C'}); m = sort('hello');
[a, b] = sortrows([2 1; 1 5; 2 0]); c = sortrows([2 1; 1 5; 2 0], -2); d = sortrows(['ba'; 'ab']); e = [issorted(v) issorted(1:3)];
a = unique(v); b = unique(A); c = unique([1 2; 1 2; 0 5], 'rows'); d = unique({'b', 'a', 'b'}); e = unique('hello'); f = unique([]); g = unique([NaN 1 NaN]);
a = union(v, [7 1]); b = intersect(v, [7 1 9]); c = setdiff(v, [1 9]); d = setxor([1 2], [2 3]); e = setdiff({'a', 'b'}, {'a'}); f = setdiff(v', 1);
a = ismember(v, [1 9]); [b, c] = ismember([9 7], v); d = ismember('a', {'b', 'a'}); e = ismember({'a', 'x'}, {'b', 'a'}); f = ismember([1 9 0], A, 'rows'); g = ismember(2, []);
% Statistics
a = mean(A); b = mean(A, 2); c = mean(v); d = median(v); e = median(A); f = mode(v); g = mean(N, 3); h = mean([true false]); [m, n] = mode([2 2 3 3]);
a = std(v); b = std(A); c = std(v, 1); d = std(A, 0, 2); e = var(v); f = var(A, 1); g = std(5); h = rms(v);
a = cov(S); b = corrcoef(S); c = corrcoef(v, v.^2); d = corr(v', v'.^2); e = cov(v); f = corr2(S, S.^2);
[z, m, s] = zscore(S); a = quantile(v, [0.25 0.5]); b = prctile(S, 40); c = rescale(v); f = movmean(v, 3);
a = histc(v, 1:2:9); b = histc(S, [0 3 9]); c = range(v); e = pdist2(A, S);
a = normpdf([0 1], 1, 2); b = normcdf(1); c = norminv([0.1 0.975], 1, 2); d = pdist(S); e = squareform(d);
% Formatting
a = sprintf('%d|%5.2f|%-4d|%+d|%05d', 1, pi, 2, 3, 4); b = sprintf('%d,', A); c = sprintf('%s=%g\n', 'x', 1e-7); d = sprintf('100%%');
a = sprintf('%e %G %x %o %c', 1234.5, 1e-10, 255, 8, 65); b = sprintf('%5s|%-5s|%.2s', 'ab', 'cd', 'efg'); c = sprintf('%d %f', Inf, NaN); d = sprintf('%*d', 4, 7);
a = sprintf('%d and %d', 1); b = sprintf('[%d]', []); c = sprintf('%d', 'ab'); d = sprintf('%s', 72, 105); e = sprintf('%d', true); f = sprintf('a\tb\\'); g = sprintf('%i', int8(-3));
a = num2str(pi); b = num2str(42); c = num2str(-0.001234567); d = num2str(123456.789); e = num2str(pi, 8); f = num2str(pi, '%10.2f'); g = num2str(1e-8); h = num2str(true);
a = num2str(v); b = num2str([1 20; 300 4]); c = num2str([]); d = num2str('a'); e = num2str(1 + 2i); f = num2str(NaN); g = num2str(-Inf); h = num2str(0); k = num2str(1e10);
a = int2str(2.5); b = mat2str(A); c = mat2str(pi, 4); d = mat2str([true false]); f = num2str(uint8(7)); g = num2str(99.99999);
% Text
a = strcat('a', 'b', 'c'); b = strcat({'a ', 'b'}, 'c'); c = strcat(['a'; 'b'], 'x'); d = strvcat('a', '', 'bc'); e = blanks(2); f = strcat('f', 49);
a = strcmp('a', 'a'); b = strcmp('a', {'a', 'b'}); c = strcmpi('Ab', 'aB'); d = strncmp('abc', 'abd', 2); e = strcmp(1, 1); f = strcmp({'a'; 'b'}, {'a'; 'c'}); g = strcmp('a', 1); h = strcmp({1, 'a'}, 'a');
a = upper('aB'); b = lower({'A', 'B'}); c = strtrim('  a b '); d = deblank(' a '); e = strtrim({' a', 'b '}); f = strtrim(['  a '; ' bc ']);
a = strfind('abab', 'ab'); b = strfind('aaa', 'aa'); c = strfind({'ab', 'ba'}, 'a'); d = strrep('hello', 'l', 'L'); e = strrep('aaa', 'aa', 'b'); f = strmatch('a', {'ab', 'b', 'a'});
a = strsplit('a,b,,c', ','); b = strsplit('a b  c'); c = strjoin({'a', 'b'}, ', '); [d, e] = strtok(' one two'); f = strtok('a.b', '.'); g = strsplit('a,,b', ',', 'CollapseDelimiters', false); g = numel(g);
a = isspace('a b'); b = isletter('a1'); c = isstrprop('a1', 'digit'); d = startsWith({'ab', 'b'}, 'a'); e = endsWith('ab', 'b'); f = erase('a-b', '-');
a = str2double('1e3'); b = str2double({'1', 'x'; '-Inf', '2.5'}); c = str2double('1,200'); d = str2double('1 + 2i'); e = str2double(''); f = str2double('1 2');
[a, b] = regexp('x=12, y=7', '\d+'); c = regexp('x=12, y=7', '\d+', 'match'); d = regexp('x=12, y=7', '(\w)=(\d+)', 'tokens'); e = regexp('a1b', '\d', 'split'); f = regexp('ab', 'b', 'match', 'once');
a = regexprep('a1b22', '\d+', '#'); b = regexprep('ab', '(a)(b)', '$2$1'); c = regexp('k=5', '(?<key>\w)=(?<value>\d)', 'names'); d = regexpi('AB', 'b'); e = regexprep({'aa', 'ba'}, 'a', 'x', 'once');
a = dec2bin(10); b = dec2bin([1 5], 4); c = bin2dec(['101'; '011']); d = dec2hex(255); e = hex2dec('ff'); f = dec2base(10, 3); g = dec2bin(0);
a = factorial([0 5]); b = nchoosek(6, 2); c = nchoosek(1:4, 2); d = perms(1:3); e = primes(20); f = isprime([1 2 9 11]);
% Scanning
a = sscanf('1 2.5 -3e1', '%f'); b = sscanf('1,2,3', '%d,'); c = sscanf('1 2 3 4 5', '%d', [2 Inf]); d = sscanf('ab cd', '%s'); [e, n] = sscanf('1 x', '%d');
a = sscanf('x=1 y=2', 'x=%d y=%d'); b = sscanf('a 1', '%s %d'); c = sscanf('1 2 3', '%d', 2); d = sscanf('1 2 3 4', '%d %*d'); e = sscanf('1234', '%2d'); f = sscanf('ff', '%x'); g = sscanf('ab,c', '%[^,]');
a = textscan('1 2 3 4', '%f %f'); b = textscan(sprintf('a,1\nb c,2\n'), '%s %d', 'Delimiter', ','); c = textscan(sprintf('h\n1;2\n3;4'), '%f%f', 'Delimiter', ';', 'HeaderLines', 1, 'CollectOutput', 1);
a = textscan(sprintf('1,,3\n4,5,6\n'), '%f%f%f', 'Delimiter', ','); b = textscan('x1 x2', 'x%f'); c = textscan('"a b" 1', '%q %f'); d = textscan('1 2 3 4 5 6', '%f %*f', 2); e = textscan(sprintf('1 2\n3 4\n'), '');
a = textscan(sprintf('a b\nc d\n'), '%s', 'Delimiter', '\n'); b = textscan(sprintf('# c\n1 2\n'), '%f %f', 'CommentStyle', '#'); c = textscan('1,NA,3', '%f', 'Delimiter', ',', 'TreatAsEmpty', 'NA'); [d, e] = strread('a 1 b 2', '%s %d'); e = double(e);
% Files
f = fopen('t.txt', 'w'); fprintf(f, '%d %d\n', A); fclose(f); f = fopen('t.txt'); a = fscanf(f, '%f', [2 Inf]); frewind(f); b = fgetl(f); c = fgets(f); d = ftell(f); e = feof(f); fgetl(f); g = fgetl(f); h = feof(f); fclose(f); f = 0;
f = fopen('t.bin', 'w'); fwrite(f, A, 'int16'); fclose(f); f = fopen('t.bin'); a = fread(f, [2 2], 'int16'); fseek(f, -2, 'eof'); b = fread(f, 'uint8=>uint8'); frewind(f); c = fread(f, 1, '*int16'); fclose(f); f = fopen('absent.txt');
dlmwrite('t.csv', A / 4); a = fileread('t.csv'); b = csvread('t.csv'); c = dlmread('t.csv', ',', 1, 1); d = dlmread('t.csv', ',', [0 1 1 2]); e = dlmread('t.csv', ',', 'A1..B2'); g = load('t.csv');
dlmwrite('t.txt', A, 'delimiter', '\t', 'precision', '%.2f'); dlmwrite('t.txt', v(1:3), '-append', 'delimiter', '\t'); a = fileread('t.txt'); b = importdata('t.txt'); c = dlmread('t.txt'); [p, q, r] = textread('t.txt', '%f %f %f');
f = fopen('t.csv', 'w'); fprintf(f, 'x,y\n1,2\n3,4\n'); fclose(f); f = importdata('t.csv'); a = f.data; b = f.colheaders; c = csvread('t.csv', 1, 0); f = 0;
f = fopen('t.csv', 'w'); fprintf(f, '1,,3\n4,5\n'); f = fclose(f); a = csvread('t.csv');
save t.mat A v; s = load('t.mat'); a = s.A; b = load('t.mat', 'v'); s = 0; save('t.dat', 'S', '-ascii'); load t.dat
[a, b, c] = fileparts('data/set.1.txt'); d = fullfile('a', 'b/', 'c.m'); [e, f, g] = fileparts('a/name'); g = numel(g);
imwrite(uint8(A * 20), 't.png'); a = imread('t.png'); imwrite(uint8(N(:, :, 1:3) * 9), 't.bmp'); b = imread('t.bmp');
% Linear algebra
a = norm(v); b = norm(A); c = norm(A, 1); d = norm(A, Inf); e = norm(A, 'fro'); f = norm(v, 3); g = norm([]); h = vecnorm(A); k = norm([1e200 1e200]); m = norm(-2);
a = inv(S); b = det(S); c = pinv(A); d = rank(A); e = trace(S); f = cond(S); g = kron([1 2], A); h = rank(ones(3)); k = pinv(ones(2)); m = inv(4);
a = eig(S); [V, D] = eig(S); b = eig([0 1; -1 0]); c = svd(A); [U, W, X] = svd(A); U = abs(U); X = abs(X); d = eig([1 2; 3 4]); e = eig(S, diag(1:3));
a = chol(S); b = chol(S, 'lower'); [c, p] = chol([1 2; 2 1]); [Q, R] = qr(S); [L, U, P] = lu(A); [l, u] = lu([1 2; 3 4]); [q, r] = qr(A', 0);
a = expm(S / 10); b = sqrtm(S); c = logm(S); d = abs(null(A)); e = abs(orth(A'));
% Polynomials and interpolation
a = polyfit(1:8, v, 2); b = polyval(a, A); c = roots([1 -3 2]); d = poly([1 2]); e = polyder([1 2 3]); f = polyint([2 2]); g = conv([1 2], [1 3]); [q, r] = deconv([1 5 7], [1 2]); h = poly(S);
[p, s, m] = polyfit(1:8, v, 2); a = polyval(p, 3, [], m); s = s.normr; m = m(:);
a = interp1(1:8, v, [0 1.5 8]); b = interp1(1:8, v, [1.5; 2.4], 'nearest'); c = interp1(1:8, v, 2.5, 'spline'); d = interp1(1:8, v, 2.5, 'pchip'); e = interp1(1:8, v, 9, 'linear', 'extrap'); f = interp1(v, 2.5); g = interp1([3 2 1], S, [1.5 2]); h = interp1(1:8, v, 9, 'linear', 0);
a = spline(1:8, v, [0 2.5]); b = pchip(1:8, v, [2.5 6.1]); c = interp2(S, [1.5 2], [2.5 9]); d = interp2([0 1 2], [0 2 4], S, [0.5 1], [1; 3]); e = interp2(S, 1.6, 2.4, 'nearest'); f = griddata([0 1 0 2], [0 0 1 2], [1 2 3 4], 0.25, 0.25);
% Signals
a = filter([1 1] / 2, 1, v); b = filter(1, [1 -0.5], A); [c, d] = filter([1 2], [2 1], v, 1); e = conv(v, [1 1 1], 'same'); f = conv(v', [1 1], 'valid'); g = conv(v, [1 2], 'same');
a = conv2(S, A); b = conv2(S, A, 'same'); c = conv2(S, A, 'valid'); d = filter2([1 2; 3 4], S);
a = fft(v); b = ifft(a); c = fft(A); d = fft(v, 4); e = fftshift(1:5); f = ifftshift(e); g = fft2(S); h = real(ifft2(g)); k = fftshift(S);
[a, b] = xcorr(v); c = xcorr(v, v.^2, 2); d = xcorr(v, 'coeff'); e = xcorr(v, 2, 'unbiased'); f = detrend(v'); g = downsample(v, 3); h = square([1 4]); k = sawtooth([1 4], 0.5);
[a, b] = cart2pol([1 0], [1 2]); [x, y] = pol2cart(pi / 3, 2);
a = integral(@(x) x.^2, 0, 3); b = round(1e9 * fzero(@cos, 1)); c = round(1e3 * fminbnd(@(x) (x - 1)^2, -3, 3)); d = round(100 * fminsearch(@(x) sum((x - [1 2]).^2), [0 0]));
% Images
I = uint8(N(:, :, 1:3) * 13); a = rgb2gray(I); b = im2double(I); c = im2uint8(S / 8); d = mat2gray(S); e = im2bw(I, 0.4); f = imcomplement(I); g = imresize(S, 2, 'nearest'); h = ind2rgb([1 2], [1 0 0; 0 1 0]);
a = graythresh(uint8(magic(15))); b = padarray(A, [1 2]); c = padarray(A, [1 0], 7, 'post'); d = padarray(A, [0 1], 'replicate');
% Empty, infinite and integer arguments
a = polyval([1 2], [Inf NaN]); c = union(uint8([3 200]), 1); d = setdiff(uint8([3 4]), 4); e = mat2gray([1 NaN 3]); f = sum(histc([], 1:3));
% Dates
a = datenum(2020, 2, 29); b = datestr(737850.5); c = datestr(737850, 'yyyy-mm-dd'); d = datevec(737850.75); e = etime([2020 1 2 0 0 1], [2020 1 1 0 0 0]); f = datenum('2020-03-01', 'yyyy-mm-dd'); g = datestr(737850);
