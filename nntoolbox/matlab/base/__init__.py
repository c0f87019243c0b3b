"""MATLAB's base functions, other than the language's own and graphics."""

# ruff: noqa: I001, RUF022
# fmt: off
from nntoolbox.core.random import rand, randn, rng
from nntoolbox.matlab.base.algebra import (
    chol, cond, det, eig, eigs, expm, inv, kron, logm, lu, norm, null, orth, pinv, qr, rank, sqrtm, svd, trace, vecnorm,
)
from nntoolbox.matlab.base.classes import (
    cast, cellstr, char, class_, complex, double, full, int16, int32, int64, int8, isa, iscellstr, ischar, isfloat,
    isinteger, islogical, isnumeric, isreal, isstr, isstring, logical, single, sparse, uint16, uint32, uint64, uint8,
)
from nntoolbox.matlab.base.console import (
    beep, clc, errordlg, helpdlg, home, ismac, ispc, isunix, menu, msgbox, pause, sound, soundsc, warndlg,
)
from nntoolbox.matlab.base.creation import (
    Inf, NaN, eps, eye, false, flintmax, hilb, humps, i, inf, intmax, intmin, j, linspace, logspace, magic, meshgrid,
    nan, ndgrid, ones, peaks, pi, realmax, realmin, toeplitz, true, vander, zeros,
)
from nntoolbox.matlab.base.delimited import csvread, csvwrite, dlmread, dlmwrite, importdata, readmatrix, writematrix
from nntoolbox.matlab.base.distributions import (
    confusionmat, histc, histcounts, normcdf, norminv, normpdf, pdist, pdist2, squareform,
)
from nntoolbox.matlab.base.elementwise import (
    abs, acos, acosd, acosh, acot, angle, asin, asind, asinh, atan, atan2, atan2d, atand, atanh, bitand, bitget, bitor,
    bitshift, bitxor, ceil, conj, cos, cosd, cosh, cot, cotd, coth, csc, csch, deg2rad, erf, erfc, erfinv, exp, expm1,
    fix, floor, gamma, gammaln, gcd, hypot, imag, isfinite, isinf, isnan, lcm, log, log10, log1p, log2, mod, nextpow2,
    nthroot, pow2, rad2deg, real, rem, round, sec, sech, sign, sin, sinc, sind, sinh, sqrt, tan, tand, tanh, xor,
)
from nntoolbox.matlab.base.fields import strread, textread, textscan
from nntoolbox.matlab.base.fitting import (
    griddata, interp1, interp2, pchip, poly, polyder, polyfit, polyint, polyval, roots, spline,
)
from nntoolbox.matlab.base.formatting import compose, int2str, mat2str, num2str, sprintf, string
from nntoolbox.matlab.base.images import (
    graythresh, im2bw, im2double, im2gray, im2uint8, imbinarize, imcomplement, imnoise, imread, imresize, imwrite,
    ind2rgb, mat2gray, rgb2gray,
)
from nntoolbox.matlab.base.integers import (
    base2dec, bi2de, bin2dec, de2bi, dec2base, dec2bin, dec2hex, factorial, hex2dec, isprime, nchoosek, perms, primes,
)
from nntoolbox.matlab.base.literals import str2double
from nntoolbox.matlab.base.paths import (
    addpath, cd, delete_file as delete_file, dir, fileparts, fileread, filesep, fullfile, genpath, isdir, isfile,
    isfolder, mkdir, pathsep, pwd, rmpath, tempdir, tempname, which,
)
from nntoolbox.matlab.base.patterns import regexp, regexpi, regexprep
from nntoolbox.matlab.base.random import exprnd, mvnrnd, normrnd, randi, randint, randperm, randsample, unidrnd, unifrnd
from nntoolbox.matlab.base.reductions import (
    accumarray, all, any, bounds, cross, cummax, cummin, cumprod, cumsum, cumtrapz, diff, dot, gradient, max, min, nnz,
    prod, sum, trapz,
)
from nntoolbox.matlab.base.scanning import fscanf, sscanf
from nntoolbox.matlab.base.searching import (
    find, intersect, ismember, issorted, maxk, mink, nonzeros, setdiff, setxor, sort, sortrows, union, unique,
)
from nntoolbox.matlab.base.shapes import (
    blkdiag, circshift, diag, flip, flipdim, fliplr, flipud, ipermute, padarray, permute, repelem, repmat, reshape,
    rot90, squeeze, tril, triu,
)
from nntoolbox.matlab.base.signals import (
    cart2pol, conv, conv2, deconv, detrend, downsample, fft, fft2, fftshift, filter, filter2, ifft, ifft2, ifftshift,
    pol2cart, sawtooth, smooth, square, xcorr,
)
from nntoolbox.matlab.base.sizes import (
    height, ind2sub, iscolumn, isempty, isequal, isequaln, ismatrix, isrow, isscalar, isvector, length, ndims, numel,
    size, sub2ind, width,
)
from nntoolbox.matlab.base.solvers import (
    fminbnd, fminsearch, fzero, integral, ode15s, ode23, ode45, odeset, optimset, quad, quadl,
)
from nntoolbox.matlab.base.spreadsheets import xlsread, xlswrite
from nntoolbox.matlab.base.statistics import (
    corr, corr2, corrcoef, cov, mean, median, mode, movmean, nanmax, nanmean, nanmin, nanstd, nansum, normalize,
    prctile, quantile, range, rescale, rms, std, var, zscore,
)
from nntoolbox.matlab.base.storage import load, load_variables as load_variables, save, save_variables as save_variables
from nntoolbox.matlab.base.streams import (
    fclose, feof, fgetl, fgets, fopen, fprintf, fread, frewind, fseek, ftell, fwrite,
)
from nntoolbox.matlab.base.texts import (
    append, blanks, contains, deblank, endsWith, erase, findstr, isletter, isspace, isstrprop, lower, newline, replace,
    split, startsWith, strcat, strcmp, strcmpi, strfind, strip, strjoin, strlength, strmatch, strncmp, strncmpi, strrep,
    strsplit, strtok, strtrim, strvcat, upper,
)
from nntoolbox.matlab.base.times import clock, cputime, date, datenum, datestr, datevec, etime, now, tic, toc

__all__ = [
    "Inf", "NaN", "abs", "accumarray", "acos", "acosd", "acosh", "acot", "addpath", "all", "angle", "any", "append",
    "asin", "asind", "asinh", "atan", "atan2", "atan2d", "atand", "atanh", "base2dec", "beep", "bi2de", "bin2dec",
    "bitand", "bitget", "bitor", "bitshift", "bitxor", "blanks", "blkdiag", "bounds", "cart2pol", "cast", "cd", "ceil",
    "cellstr", "char", "chol", "circshift", "class_", "clc", "clock", "complex", "compose", "cond", "confusionmat",
    "conj", "contains", "conv", "conv2", "corr", "corr2", "corrcoef", "cos", "cosd", "cosh", "cot", "cotd", "coth",
    "cov", "cputime", "cross", "csc", "csch", "csvread", "csvwrite", "cummax", "cummin", "cumprod", "cumsum",
    "cumtrapz", "date", "datenum", "datestr", "datevec", "de2bi", "deblank", "dec2base", "dec2bin", "dec2hex", "deconv",
    "deg2rad", "det", "detrend", "diag", "diff", "dir", "dlmread", "dlmwrite", "dot", "double", "downsample", "eig",
    "eigs", "endsWith", "eps", "erase", "erf", "erfc", "erfinv", "errordlg", "etime", "exp", "expm", "expm1", "exprnd",
    "eye", "factorial", "false", "fclose", "feof", "fft", "fft2", "fftshift", "fgetl", "fgets", "fileparts", "fileread",
    "filesep", "filter", "filter2", "find", "findstr", "fix", "flintmax", "flip", "flipdim", "fliplr", "flipud",
    "floor", "fminbnd", "fminsearch", "fopen", "fprintf", "fread", "frewind", "fscanf", "fseek", "ftell", "full",
    "fullfile", "fwrite", "fzero", "gamma", "gammaln", "gcd", "genpath", "gradient", "graythresh", "griddata", "height",
    "helpdlg", "hex2dec", "hilb", "histc", "histcounts", "home", "humps", "hypot", "i", "ifft", "ifft2", "ifftshift",
    "im2bw", "im2double", "im2gray", "im2uint8", "imag", "imbinarize", "imcomplement", "imnoise", "importdata",
    "imread", "imresize", "imwrite", "ind2rgb", "ind2sub", "inf", "int16", "int2str", "int32", "int64", "int8",
    "integral", "interp1", "interp2", "intersect", "intmax", "intmin", "inv", "ipermute", "isa", "iscellstr", "ischar",
    "iscolumn", "isdir", "isempty", "isequal", "isequaln", "isfile", "isfinite", "isfloat", "isfolder", "isinf",
    "isinteger", "isletter", "islogical", "ismac", "ismatrix", "ismember", "isnan", "isnumeric", "ispc", "isprime",
    "isreal", "isrow", "isscalar", "issorted", "isspace", "isstr", "isstring", "isstrprop", "isunix", "isvector", "j",
    "kron", "lcm", "length", "linspace", "load", "log", "log10", "log1p", "log2", "logical", "logm", "logspace",
    "lower", "lu", "magic", "mat2gray", "mat2str", "max", "maxk", "mean", "median", "menu", "meshgrid", "min", "mink",
    "mkdir", "mod", "mode", "movmean", "msgbox", "mvnrnd", "nan", "nanmax", "nanmean", "nanmin", "nanstd", "nansum",
    "nchoosek", "ndgrid", "ndims", "newline", "nextpow2", "nnz", "nonzeros", "norm", "normalize", "normcdf", "norminv",
    "normpdf", "normrnd", "now", "nthroot", "null", "num2str", "numel", "ode15s", "ode23", "ode45", "odeset", "ones",
    "optimset", "orth", "padarray", "pathsep", "pause", "pchip", "pdist", "pdist2", "peaks", "perms", "permute", "pi",
    "pinv", "pol2cart", "poly", "polyder", "polyfit", "polyint", "polyval", "pow2", "prctile", "primes", "prod", "pwd",
    "qr", "quad", "quadl", "quantile", "rad2deg", "rand", "randi", "randint", "randn", "randperm", "randsample",
    "range", "rank", "readmatrix", "real", "realmax", "realmin", "regexp", "regexpi", "regexprep", "rem", "repelem",
    "replace", "repmat", "rescale", "reshape", "rgb2gray", "rmpath", "rms", "rng", "roots", "rot90", "round", "save",
    "sawtooth", "sec", "sech", "setdiff", "setxor", "sign", "sin", "sinc", "sind", "single", "sinh", "size", "smooth",
    "sort", "sortrows", "sound", "soundsc", "sparse", "spline", "split", "sprintf", "sqrt", "sqrtm", "square",
    "squareform", "squeeze", "sscanf", "startsWith", "std", "str2double", "strcat", "strcmp", "strcmpi", "strfind",
    "string", "strip", "strjoin", "strlength", "strmatch", "strncmp", "strncmpi", "strread", "strrep", "strsplit",
    "strtok", "strtrim", "strvcat", "sub2ind", "sum", "svd", "tan", "tand", "tanh", "tempdir", "tempname", "textread",
    "textscan", "tic", "toc", "toeplitz", "trace", "trapz", "tril", "triu", "true", "uint16", "uint32", "uint64",
    "uint8", "unidrnd", "unifrnd", "union", "unique", "upper", "vander", "var", "vecnorm", "warndlg", "which", "width",
    "writematrix", "xcorr", "xlsread", "xlswrite", "xor", "zeros", "zscore",
]
