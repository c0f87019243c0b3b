% Images and sound, in the form of base_cases.m. Where Octave differs from MATLAB, see test_imaging.py and test_sound.py.
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; [L, n] = bwlabel(B); [K, m] = bwlabel(B, 4); c = bwconncomp(B); p = sort(c.PixelIdxList{1}); M = labelmatrix(c); clear c
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; a = bwarea(B); e = bweuler(B); f = bweuler(B, 4); p = bwperim(B); q = bwperim(B, 8); o = bwareaopen(B, 3);
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; a = bwareafilt(B, 2); b = bwareafilt(B, [2 6]); c = bwareafilt(B, 1, 'smallest'); d = imclearborder(B); e = bwpropfilt(B, 'Extent', [0 0.9]);
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; a = bwdist(B); b = bwdist(B, 'cityblock'); c = bwdist(B, 'chessboard');
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; [b, L] = bwboundaries(B, 8, 'noholes');
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; s = regionprops(B, 'all'); a = [s.Area]; b = cat(1, s.BoundingBox); c = cat(1, s.Centroid); d = [s.MajorAxisLength; s.MinorAxisLength; s.Eccentricity]; e = [s.EulerNumber; s.FilledArea; s.Extent; s.EquivDiameter]; f = s(1).Image; g = s(1).Extrema; h = sortrows(s(1).PixelList); clear s
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; s = regionprops(B, 'Orientation', 'Perimeter'); a = [s.Orientation]; b = [s.Perimeter]; clear s
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; s = regionprops(bwlabel(B), reshape(1:99, 9, 11), {'MeanIntensity', 'WeightedCentroid', 'MaxIntensity'}); a = [s.MeanIntensity s.MaxIntensity]; b = [s.WeightedCentroid]; clear s
a = getnhood(strel('disk', 4, 0)); b = getnhood(strel('diamond', 2)); c = getnhood(strel('octagon', 3)); d = getnhood(strel('rectangle', [2 3])); e = getnhood(strel('periodicline', 2, [1 -2]));
a = getnhood(strel('line', 7, 0)); b = getnhood(strel('line', 9, 45)); c = getnhood(strel('line', 5, 90));
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; G = uint8(mod((1:7)' * (3:10) * 7, 251)); a = imdilate(B, [1 1 0; 0 1 0]); b = imerode(B, ones(2)); c = imdilate(G, [1 0; 1 1]); d = imerode(G, [1 0; 1 1]); e = imopen(G, ones(3)); f = imtophat(G, ones(3)); g = imdilate(B, ones(2));
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; a = imdilate(B, ones(3), 'full'); b = imclose(padarray(B, [3 3]), ones(3));
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; G = uint8(mod((1:7)' * (3:10) * 7, 251)); a = imfill(B, 'holes'); b = imfill(G, 'holes'); c = imreconstruct(G / 2, G); e = imfill(B, [4 4]);
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; a = bwmorph(B, 'clean'); b = bwmorph(B, 'fill'); c = bwmorph(B, 'majority'); d = bwmorph(B, 'remove'); e = bwmorph(B, 'dilate', 2);
B = false(9, 11); B(2:6, 2:6) = 1; B(4, 4) = 0; B(7, 7) = 1; B(1:3, 9:10) = 1; B(9, 2) = 1; B(7:8, 10) = 1; a = bwmorph(B, 'thin', Inf); b = bwmorph(B, 'thin');
B = mod((1:12)' * (2:14), 7) < 2; a = bwmorph(B, 'bridge'); b = bwmorph(B, 'diag'); c = bwmorph(logical([1 1 1; 0 1 0; 1 1 1]), 'hbreak');
B = mod((1:12)' * (2:14), 7) < 4; a = bwmorph(B, 'endpoints');
a = fspecial('gaussian', [3 5], 1.2); b = fspecial('average', 4); c = fspecial('disk', 3); d = fspecial('laplacian'); e = fspecial('sobel'); f = fspecial('prewitt'); g = fspecial('unsharp');
G = uint8(mod((1:7)' * (3:10) * 7, 251)); h = [1 2; 3 5] / 8; a = imfilter(G, h); b = imfilter(double(G), h, 'replicate', 'conv'); c = imfilter(double(G), magic(3), 'circular'); d = imfilter(G, h, 'symmetric'); e = imfilter(double(G), magic(3), 'full');
G = uint8(mod((1:7)' * (3:10) * 7, 251)); a = medfilt2(G); b = medfilt2(G, [3 5], 'symmetric'); c = ordfilt2(G, 2, ones(3)); d = padarray(A, [1 2], 'symmetric'); e = padarray(A, 1, 5, 'pre'); f = padarray(A, [0 4], 'circular', 'post');
G = uint8(mod((1:7)' * (3:10) * 7, 251)); [a, n] = wiener2(im2double(G), [3 3]); b = wiener2(G, [3 5], 0.01);
G = uint8(mod((1:7)' * (3:10) * 7, 251)); [a, b] = imgradientxy(im2double(G)); [c, d] = imgradient(im2double(G), 'prewitt'); a = a(2:6, 2:7); b = b(2:6, 2:7); c = c(2:6, 2:7); d = cosd(d(2:6, 2:7)) + sind(d(2:6, 2:7));
G = uint8(mod((1:7)' * (3:10) * 7, 251)); a = imcrop(G, [2 3 3 2]); b = imrotate(G, 90); c = imrotate(G, -180);
G = uint8(mod((1:7)' * (3:10) * 7, 251)); [a, b] = imhist(G, 8); c = stretchlim(G); d = imadjust(G); e = imadjust(G, [0.2 0.8], [0.1 1], 0.5); f = im2uint16(G); g = im2single(G);
C = uint8(mod(reshape(1:18, 2, 3, 3) * 37, 256)); a = rgb2hsv(C); b = hsv2rgb(a); c = rgb2ycbcr(C); d = rgb2ycbcr(im2double(C)); e = ycbcr2rgb(c);
G = uint8(mod((1:7)' * (3:10) * 7, 251)); H = flipud(G); a = imadd(G, H); b = imsubtract(G, 50); c = immultiply(G, 1.5); d = imdivide(G, H); e = imabsdiff(G, H); f = psnr(G, H); g = corr2(double(G), double(H));
G = uint8(mod((1:7)' * (3:10) * 7, 251)); a = mean2(G); b = std2(double(G)); c = entropy(G); d = dct2(S); e = idct2(S); f = dct2(S, 4, 5);
a = label2rgb([0 1; 2 2], [1 0 0; 0 0.4 1], 'k');
a = hamming(6); b = hann(5, 'periodic'); c = blackman(7); d = bartlett(6); e = triang(5); f = kaiser(6, 3); g = rectwin(2);
[b, a] = butter(4, 0.3); [c, d] = butter(2, [0.2 0.5]); [e, f] = butter(3, 0.4, 'high'); [g, h] = butter(2, [0.2 0.5], 'stop'); [k, m] = cheby1(3, 1, 0.3); [n, p] = cheby2(3, 30, 0.3);
x = sin((1:40) .^ 1.3); [b, a] = butter(3, 0.3); y = filtfilt(b, a, x); z = filtfilt([1 2 1] / 4, 1, [x; 2 * x]');
x = sin((1:40) .^ 1.3); a = medfilt1(x, 5); b = medfilt1(x', 4); c = sgolayfilt(x, 2, 7); d = dct(x); e = idct(x'); f = hilbert(x); g = upsample(v, 2, 1); h = dct(S, 4);
a = buffer(1:10, 4); b = buffer(1:10, 4, 1); c = buffer(1:10, 4, 2, 'nodelay'); d = buffer(1:10, 3, -1); [e, f] = buffer(1:10, 4);
[h, w] = freqz([1 2 3], [1 0.5], 8); [k, f] = freqz([1 2 3], 1, 8, 100);
x = sin((1:40) .^ 1.3); [p, w] = periodogram(x', hamming(40), 64); [q, f] = periodogram(x', [], 50, 10);
B = mod((1:12)' * (2:14), 7) < 4; a = bwmorph(B, 'spur');
G = uint8(mod((1:7)' * (3:10) * 7, 251)); a = stdfilt(double(G)); b = rangefilt(G); [c, d] = gray2ind(G, 16);
a = sinc(v / 4); b = chirp(v / 9, 1, 2, 3); c = chirp(v / 9, 1, 2, 3, 'quadratic', 30); d = pow2db(v); e = db2pow(v);
Q = uint8(mod((1:7)' * (3:10) * 7, 5)); a = imregionalmax(Q); b = imregionalmin(Q, 4); c = imhmax(Q, 2); d = imhmin(double(Q), 1.5); e = imextendedmax(Q, 1); f = imextendedmin(Q, 2, 4);
Q = uint8(mod((1:7)' * (3:10) * 7, 5)); a = entropyfilt(Q, ones(3, 5)); b = im2col(Q, [2 3]); c = im2col(Q, [3 3], 'distinct'); d = nlfilter(double(Q), [3 3], @(x) x(2) - x(9));
B = mod((1:12)' * (2:14), 7) < 3; a = bwhitmiss(B, [0 -1 0; 1 1 -1; 0 0 0]); b = imclearborder(B, [0 1 0; 0 1 0; 0 1 0]); c = imfill(B, [0 0 0; 1 1 1; 0 0 0], 'holes'); d = imerode(B, [1 1 1], 'full');
a = imfilter(S, magic(3) + 1i * [1 2 3]); b = 1e20 * imfilter(S, 1e-20 * [1 2 3]); c = mean2(single(S)); d = imrotate(ones(2, 4), 90, 'nearest', 'crop');
a = imfuse(A, 2 * A, 'blend', 'Scaling', 'joint'); b = imfuse([0 1 2], [0 10 15], 'ColorChannels', 'red-cyan'); c = imfuse(0.1 * ones(20), 0.2 * ones(20), 'checkerboard', 'Scaling', 'none'); d = imfuse(1, 2);
x = mod((1:9)' * (2:11), 7) / 7; [a, b] = edge(x, 'sobel', [], 'nothinning'); [c, d] = edge(x, 'prewitt', [], 'vertical', 'nothinning'); p = zeros(5); p(3, 3) = 1; e = edge(p); g = edge(p, 'prewitt');
