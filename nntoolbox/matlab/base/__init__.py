"""MATLAB's base functions, other than the language's own and graphics."""

# ruff: noqa: I001
# fmt: off
from nntoolbox.matlab.base.classes import (
    cast, cellstr, char, class_, complex, double, full, int16, int32, int64, int8, isa, iscellstr, ischar, isfloat,
    isinteger, islogical, isnumeric, isreal, isstring, logical, single, sparse, uint16, uint32, uint64, uint8,
)
from nntoolbox.matlab.base.creation import (
    Inf, NaN, eps, eye, false, flintmax, hilb, humps, i, inf, intmax, intmin, j, linspace, logspace, magic, meshgrid,
    nan, ndgrid, ones, peaks, pi, realmax, realmin, toeplitz, true, vander, zeros,
)
from nntoolbox.matlab.base.elementwise import (
    abs, acos, acosd, acosh, acot, angle, asin, asind, asinh, atan, atan2, atan2d, atand, atanh, bitand, bitget, bitor,
    bitshift, bitxor, ceil, conj, cos, cosd, cosh, cot, cotd, coth, csc, csch, deg2rad, erf, erfc, erfinv, exp, expm1,
    fix, floor, gamma, gammaln, gcd, hypot, imag, isfinite, isinf, isnan, lcm, log, log10, log1p, log2, mod, nextpow2,
    nthroot, pow2, rad2deg, real, rem, round, sec, sech, sign, sin, sinc, sind, sinh, sqrt, tan, tand, tanh, xor,
)
from nntoolbox.matlab.base.formatting import compose, int2str, mat2str, num2str, sprintf, string
from nntoolbox.matlab.base.random import randi, randperm
from nntoolbox.matlab.base.reductions import (
    accumarray, all, any, bounds, cross, cummax, cummin, cumprod, cumsum, cumtrapz, diff, dot, gradient, max, min, nnz,
    prod, sum, trapz,
)
from nntoolbox.matlab.base.searching import (
    find, intersect, ismember, issorted, nonzeros, setdiff, setxor, sort, sortrows, union, unique,
)
from nntoolbox.matlab.base.shapes import (
    blkdiag, circshift, diag, flip, flipdim, fliplr, flipud, ipermute, permute, repelem, repmat, reshape, rot90,
    squeeze, tril, triu,
)
from nntoolbox.matlab.base.sizes import (
    height, ind2sub, iscolumn, isempty, isequal, isequaln, ismatrix, isrow, isscalar, isvector, length, ndims, numel,
    size, sub2ind, width,
)
from nntoolbox.matlab.base.statistics import (
    confusionmat, corr, corr2, corrcoef, cov, histc, histcounts, mean, median, mode, movmean, nanmean, nanstd,
    normalize, pdist2, prctile, quantile, rescale, rms, std, var, zscore,
)

__all__ = [
    "Inf", "NaN", "abs", "accumarray", "acos", "acosd", "acosh", "acot", "all", "angle", "any", "asin", "asind",
    "asinh", "atan", "atan2", "atan2d", "atand", "atanh", "bitand", "bitget", "bitor", "bitshift", "bitxor", "blkdiag",
    "bounds", "cast", "ceil", "cellstr", "char", "circshift", "class_", "complex", "compose", "confusionmat", "conj",
    "corr", "corr2", "corrcoef", "cos", "cosd", "cosh", "cot", "cotd", "coth", "cov", "cross", "csc", "csch", "cummax",
    "cummin", "cumprod", "cumsum", "cumtrapz", "deg2rad", "diag", "diff", "dot", "double", "eps", "erf", "erfc",
    "erfinv", "exp", "expm1", "eye", "false", "find", "fix", "flintmax", "flip", "flipdim", "fliplr", "flipud", "floor",
    "full", "gamma", "gammaln", "gcd", "gradient", "height", "hilb", "histc", "histcounts", "humps", "hypot", "i",
    "imag", "ind2sub", "inf", "int2str", "int8", "int16", "int32", "int64", "intersect", "intmax", "intmin", "ipermute",
    "isa", "iscellstr", "ischar", "iscolumn", "isempty", "isequal", "isequaln", "isfinite", "isfloat", "isinf",
    "isinteger", "islogical", "ismatrix", "ismember", "isnan", "isnumeric", "isreal", "isrow", "isscalar", "issorted",
    "isstring", "isvector", "j", "lcm", "length", "linspace", "log", "log1p", "log2", "log10", "logical", "logspace",
    "magic", "mat2str", "max", "mean", "median", "meshgrid", "min", "mod", "mode", "movmean", "nan", "nanmean",
    "nanstd", "ndgrid", "ndims", "nextpow2", "nnz", "nonzeros", "normalize", "nthroot", "num2str", "numel", "ones",
    "pdist2", "peaks", "permute", "pi", "pow2", "prctile", "prod", "quantile", "rad2deg", "randi", "randperm", "real",
    "realmax", "realmin", "rem", "repelem", "repmat", "rescale", "reshape", "rms", "rot90", "round", "sec", "sech",
    "setdiff", "setxor", "sign", "sin", "sinc", "sind", "single", "sinh", "size", "sort", "sortrows", "sparse",
    "sprintf", "sqrt", "squeeze", "std", "string", "sub2ind", "sum", "tan", "tand", "tanh", "toeplitz", "trapz", "tril",
    "triu", "true", "uint8", "uint16", "uint32", "uint64", "union", "unique", "vander", "var", "width", "xor", "zeros",
    "zscore",
]
