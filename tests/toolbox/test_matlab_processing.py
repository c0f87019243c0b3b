"""What MATLAB printed for processing and utilities."""

import pytest
from matlab_values import agrees

from nntoolbox import *
from nntoolbox.matlab import full


@pytest.mark.evidence("MATLAB", "normr")
def test_normr():
    # Source: https://mathworks.com/help/deeplearning/ref/normr.html
    a = normr([[1, 2], [3, 4]])
    agrees(a, [[0.4472, 0.8944], [0.6, 0.8]], 5e-05)


@pytest.mark.evidence("MATLAB", "combvec")
def test_combvec():
    # Source: https://mathworks.com/help/nnet/ref/combvec.html
    a = combvec([[1, 2, 3], [4, 5, 6]], [[7, 8], [9, 10]])
    agrees(a, [[1, 2, 3, 1, 2, 3], [4, 5, 6, 4, 5, 6], [7, 7, 7, 8, 8, 8], [9, 9, 9, 10, 10, 10]], 1e-12)


@pytest.mark.evidence("MATLAB", "ind2vec", "vec2ind")
def test_ind2vec():
    # Source: https://www.mathworks.com/matlabcentral/answers/1825853-vec2ind-ind2vec
    v = full(ind2vec([[1, 3, 2, 3]]))
    i = vec2ind(v)
    agrees(v, [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 1]], 1e-12)
    agrees(i, [[1, 3, 2, 3]], 1e-12)


def test_vec2ind_row_count():
    # Source: https://mathworks.com/help/deeplearning/ref/ind2vec.html
    i, n = vec2ind([[0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 0, 0]], nargout=2)
    v = full(ind2vec(i, n))
    agrees(i, [[3, 1, 2]], 1e-12)
    agrees(n, 4, 1e-12)
    agrees(v, [[0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 0, 0]], 1e-12)


@pytest.mark.evidence("MATLAB", "mapminmax")
def test_mapminmax_apply_reverse():
    # Source: https://cnblogs.com/cusora/p/4377845.html
    _, ps = mapminmax([[1, 2, 4]])
    y2 = mapminmax("apply", [[5, 2, 3]], ps)
    x = mapminmax("reverse", y2, ps)
    agrees(y2, [[1.6667, -0.3333, 0.3333]], 5e-05)
    agrees(x, [[5, 2, 3]], 1e-12)


def test_mapminmax_gain():
    # Source: https://blog.csdn.net/yyywww666/article/details/50211141
    y, ps = mapminmax([[1, 2, 3]], 0, 1)
    agrees(y, [[0, 0.5, 1]], 5e-05)
    agrees(ps.gain, 0.5, 5e-05)
    agrees(ps.xoffset, 1, 1e-12)


@pytest.mark.evidence("MATLAB", "removeconstantrows")
def test_removeconstantrows():
    # Source: https://www.mathworks.com/help/nnet/ref/removeconstantrows.html
    y1, ps = removeconstantrows([[1, 2, 4], [1, 1, 1], [3, 2, 2], [0, 0, 0]], nargout=2)
    y2 = removeconstantrows("apply", [[5, 2, 3], [1, 1, 1], [6, 7, 3], [0, 0, 0]], ps)
    agrees(y1, [[1, 2, 4], [3, 2, 2]], 1e-12)
    agrees(ps.keep + 1, [[1, 3]], 1e-12)
    agrees(ps.remove + 1, [[2, 4]], 1e-12)
    agrees(y2, [[5, 2, 3], [6, 7, 3]], 1e-12)
