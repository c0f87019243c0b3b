"""The plain forms of the image and sound functions. Each port is run and compared with its script."""

import numpy as np
import pytest

from nntoolbox.matlab import audiowrite, imwrite
from nntoolbox.porting import port
from nntoolbox.porting.report import emulated_lines

IMAGES = """
D = rand(12, 15); E = rand(12, 15); G = uint8(255 * D); H = uint8(255 * E); C = uint8(255 * rand(6, 7, 3));
level = graythresh(uint8(255 * rand(60))); B = D > 0.45; K = [0 1 0; 1 1 1; 0 1 1];
sum1 = imadd(G, H); sum2 = imadd(D, E); less1 = imsubtract(G, H); less2 = imsubtract(D, E);
times1 = immultiply(G, H); times2 = immultiply(D, E); apart = imabsdiff(G, H);
alike = corr2(G, H); ratio = psnr(G, H); middle = mean2(G); spread = std2(G); bits = entropy(G);
hsv1 = rgb2hsv(C); rgb1 = hsv2rgb(hsv1); lab = rgb2lab(C); luma = rgb2ycbcr(C); grey = rgb2gray(C);
counts = imhist(G); bw1 = im2bw(G, 0.4); bw2 = imbinarize(D, 0.3); unit = im2double(G);
full1 = mat2gray(D); full2 = mat2gray(G); not1 = imcomplement(B); not2 = imcomplement(C); not3 = imcomplement(D);
[gx, gy] = imgradientxy(D); slope = imgradient(D);
h1 = fspecial('average'); h2 = fspecial('average', 5); h3 = fspecial('average', [3 5]);
h4 = fspecial('gaussian', [5 5], 1.5); h5 = fspecial('sobel'); h6 = fspecial('prewitt');
f1 = imfilter(D, h5); f2 = imfilter(D, h5, 'replicate'); f3 = imfilter(D, h3, 'symmetric');
f4 = imfilter(D, h6, 'conv'); f5 = imfilter(G, h5); f6 = imfilter(G, h4, 'replicate');
wide1 = padarray(G, [1 2]); wide2 = padarray(B, [2 2]); blur1 = imgaussfilt(D); blur2 = imgaussfilt(D, 1.2);
med1 = medfilt2(G); med2 = medfilt2(D, [3 5]); med3 = medfilt2(G, [5 5], 'symmetric'); med4 = medfilt2(B);
second = ordfilt2(G, 2, K); w1 = wiener2(D); w2 = wiener2(D, [3 5]);
crop1 = imcrop(G, [2 3 4 5]); box = [1.5 2.5 4 3]; crop2 = imcrop(C, box); turned = imrotate(G, 90);
L1 = bwlabel(B); [L2, n] = bwlabel(B, 4); large = bwareaopen(D > 0.7, 3);
d1 = imdilate(B, K); d2 = imdilate(G, K); e1 = imerode(B, K); e2 = imerode(G, K);
o1 = imopen(B, K); o2 = imopen(G, K); closed = imclose(B, K); top = imtophat(G, K);
filled = imfill(B, 'holes'); inner = imclearborder(D > 0.7); rim = bwperim(B);
t1 = bwmorph(B, 'thin'); t2 = bwmorph(B, 'thin', 2); t3 = bwmorph(B, 'thin', Inf); t4 = bwmorph(B, 'skel', Inf);
t5 = bwmorph(B, 'remove'); cosines = dct2(G); back = idct2(cosines);
holes = bweuler(B); bytes = im2uint8(D); bw3 = imbinarize(G);
se = strel('square', 3); grown1 = imdilate(B, se); grown2 = imdilate(G, strel('disk', 5));
worn1 = imerode(B, strel('diamond', 2)); worn2 = imopen(G, strel('rectangle', [3 5])); shut = imclose(B, se);
scan = imread('scan.bmp'); strokes = bwmorph(scan, 'thin', Inf);
"""
SOUND = """
x = randn(1, 200); y = randn(200, 1);
[b1, a1] = butter(4, 0.3); [b2, a2] = butter(3, 0.3, 'high'); [b3, a3] = butter(2, [0.2 0.5]);
[b4, a4] = cheby1(2, 1, [0.2 0.5], 'stop'); [b5, a5] = cheby2(3, 30, 0.3, 'low');
[b6, a6] = ellip(2, 1, 40, [0.2 0.5], 'bandpass');
k1 = fir1(10, 0.3); k2 = fir1(10, 0.3, 'high'); k3 = fir1(11, [0.2 0.5]); k4 = fir1(10, [0.2 0.5], 'stop');
s1 = filtfilt(b1, a1, x); s2 = filtfilt(k1, 1, y); s3 = medfilt1(x); s4 = medfilt1(y, 5); s5 = sgolayfilt(x, 2, 7);
faster = resample(x, 3, 2); cosines = dct(y); back = idct(cosines);
p1 = pow2db(abs(x)); p2 = mag2db(2); p3 = db2pow(x); p4 = db2mag(y); lobes = sinc(x); sweep = chirp(0:0.1:2, 1, 2, 3);
w1 = hamming(8); w2 = hann(8, 'periodic'); w3 = hanning(7); w4 = blackman(6); w5 = bartlett(5); w6 = triang(6);
w7 = rectwin(3); w8 = kaiser(7, 2);
peaks1 = findpeaks(x); [peaks2, places] = findpeaks(y); [power1, hertz] = pwelch(x, 32, 16, 64, 100);
[voice, fs] = audioread('voice.wav');
"""


@pytest.mark.parametrize("script", [IMAGES, SOUND], ids=["images", "sound"])
def test_the_first_form_agrees_and_is_plain(script, tmp_path):
    audiowrite(str(tmp_path / "voice.wav"), [0, 0.5, -0.25], 8000)
    imwrite(np.tri(8, dtype=bool), str(tmp_path / "scan.bmp"))
    (tmp_path / "lab.m").write_text(script)
    made = port(tmp_path / "lab.m")
    assert made.report.is_checked
    assert not made.report.retries
    assert not emulated_lines(made.source)
