"""What MATLAB printed for the random streams."""

import numpy as np
import pytest
from matlab_values import agrees

from nntoolbox import *
from nntoolbox.matlab import randi, randperm


@pytest.mark.evidence("MATLAB", "rng", "rand")
def test_rand_twister_1():
    # Source: https://stackoverflow.com/questions/38461588 (read in a mirror)
    rng(1, "twister")
    x = rand()
    agrees(x, 0.417022004702574, 1e-09)


def test_rand_twister_1337():
    # Source: https://ogeek.cn/qa/?qa=742408%2F&show=742409
    rand("twister", 1337)
    A = rand(3, 5)
    agrees(A[:, :2], [[0.262024675015582, 0.459316887214567], [0.158683972154466, 0.321000540520167],
           [0.27812651949436, 0.518392820597537]], 1e-09)  # fmt: skip


def test_rand_rng_large_seed():
    # Source:
    # https://raw.githubusercontent.com/latifkabir/Computation_using_Matlab/master/matlab_random/rng_test_output.txt
    rng(123456789)
    x = rand(1, 5)
    agrees(x, [[0.532833, 0.534137, 0.509553, 0.713564, 0.256999]], 5e-07)


def test_randi_rng_2():
    # Source: https://stackoverflow.com/questions/66950410 (read in a mirror)
    rng(2)
    A = randi([-10, 10], 4, 4)
    agrees(A, [[-1, -2, -4, -8], [-10, -4, -5, 0], [1, -6, 3, -7], [-1, 3, 1, 6]], 1e-09)


def test_randperm_6():
    # Source: https://mathworks.com/help/matlab/ref/randperm.html
    rng("default")
    p = randperm(6)
    agrees(p, [[6, 3, 5, 1, 2, 4]], 1e-09)


def test_randperm_8():
    # Source: https://mathworks.com/help/matlab/ref/randperm.html
    rng("default")
    p = randperm(8)
    agrees(p, [[6, 3, 7, 8, 5, 1, 2, 4]], 1e-09)


@pytest.mark.evidence("MATLAB", "randn")
def test_randn_twister_0():
    # Source: a public lab report or test file (address not recorded)
    rng(0, "twister")
    x = randn(1, 4)
    agrees(x, [[0.5376671395461, 1.833885014595086, -2.258846861003648, 0.862173320368121]], 1e-09)


def test_randn_twister_1():
    # Source: https://stackoverflow.com/questions/38461588 (read in a mirror)
    rng(1, "twister")
    x = randn()
    agrees(x, -0.649013765191241, 1e-09)


def test_rand_state_0():
    # Source: a public lab report or test file (address not recorded)
    release("R13")
    rand("state", 0)
    A = rand(3, 3)
    agrees(A, [[0.95012928514718, 0.4859824687093, 0.45646766516834], [0.23113851357429,
           0.8912989661489, 0.01850364324822], [0.60684258354179, 0.76209683302739, 0.82140716429525]],
           1e-09)  # fmt: skip


def test_rand_seed_0():
    # Source: a public lab report or test file (address not recorded)
    rand("seed", 0)
    x = rand(1, 4)
    agrees(x, [[0.21895918632809, 0.047044616214486, 0.678864716868319, 0.679296405836612]], 1e-09)


def test_rand_seed_5():
    # Source: a public lab report or test file (address not recorded)
    rand("seed", 5)
    x = rand(1, 4)
    agrees(x[:, [0, 3]], [[0.564544678928584, 0.475228675862415]], 1e-09)


def test_randn_seed_0():
    # Source: a public lab report or test file (address not recorded)
    randn("seed", 0)
    x = randn(1, 2)
    agrees(x, [[1.16495351050066, 0.62683908263243]], 1e-09)


def test_randn_seed_1():
    # Source: a public lab report or test file (address not recorded)
    randn("seed", 1)
    x = randn(1, 2)
    agrees(x, [[0.97944887909533, -0.26561126812384]], 1e-09)


@pytest.mark.evidence("MATLAB", "setdemorandstream")
def test_rng_keeps_generator():
    # Source: https://blog.csdn.net/bear_miao/article/details/121355114
    setdemorandstream(491218382)
    rng(0)
    x = rand(1, 5)
    agrees(x, [[0.219, 0.047, 0.6789, 0.6793, 0.9347]], 5e-05)


def test_randperm_8_4():
    # Source: https://mathworks.com/help/matlab/ref/randperm.html
    rng("default")
    agrees(randperm(8, 4), [[6, 4, 7, 3]], 0)
    agrees(randperm(8, 4), [[8, 7, 5, 4]], 0)


def test_randn_state_0():
    # Source: test data in the CMSIS-DSP suite, which are MATLAB's start-up normals
    randn("state", 0)
    agrees(randn(1, 64), [[-0.4325648115282, -1.6655843782381, 0.1253323064748, 0.2876764203585,
           -1.1464713506815, 1.190915465643, 1.1891642016521, -0.0376332765933, 0.3272923614087,
           0.1746391428209, -0.1867085776814, 0.7257905482933, -0.5883165430142, 2.1831858181971,
           -0.1363958830866, 0.1139313135208, 1.0667682113592, 0.0592814605236, -0.0956484054837,
           -0.83234946365, 0.2944108163926, -1.3361818579378, 0.714324551819, 1.6235620644463,
           -0.6917757017023, 0.8579966728283, 1.2540014216025, -1.5937295764475, -1.440964431901,
           0.5711476236582, -0.3998855777154, 0.6899973754643, 0.8156222888761, 0.7119083235009,
           1.2902497549325, 0.668600505682, 1.1908380742434, -1.2024571147739, -0.0197895577688,
           -0.156717298832, -1.6040855620012, 0.2573042346775, -1.0564729280815, 1.4151414858723,
           -0.8050904041969, 0.5287430109622, 0.2193206726676, -0.9219016243555, -2.1706744943053,
           -0.0591878245212, -1.0106337064742, 0.6144630488955, 0.507740785342, 1.6924298701905,
           0.5912825869242, -0.6435952026825, 0.3803372517139, -1.0091155243408, -0.0195106695303,
           -0.0482207891453, 4.31918416e-05, -0.3178594512477, 1.0950037387875, -1.873990257641]],
           1e-13)  # fmt: skip


@pytest.mark.evidence("MATLAB", "newlind", "getwb")
def test_a_line_through_the_noise_of_randn_state_2():
    # Source: github:codes-books/Matlab_neural_network_principle_and_example example5_1.m and example5_2.m
    x = np.arange(-5.0, 6)
    randn("state", 2)
    y = 3 * x - 7 + 1.5 * randn(1, 11)
    for net in newlind(x, y), train(newlin(minmax(x), 1, 0, maxlinlr(x)), x, y):
        agrees(getwb(net).T, [[-6.6797, 2.9219]], 5e-5)


def test_r13_starts_with_randn_state_0():
    # Source: test data in the CMSIS-DSP suite, which are MATLAB's start-up normals
    release("R13")
    rand(3)
    agrees(randn(1, 2), [[-0.4325648115282207, -1.665584378238097]], 1e-14)


@pytest.mark.evidence("MATLAB", "randn")
def test_randn_stays_in_step_over_a_million_draws():
    # Source: github:latifkabir/Computation_using_Matlab matlab_random/randn_test_output.txt (2012)
    rng(123456789)
    agrees(randn(1, 5), [[0.2265, 0.0256107, 0.0376636, 0.364848, -1.05838]], 5e-06)
    draws = [np.ravel(randn(10**k, 1)) for k in range(7)]
    agrees([v.mean() for v in draws], [0.326832, 0.018427, 0.067092, 0.023507, 0.00877, -0.000765, -0.000553], 5e-07)
    agrees([v.var(ddof=1) for v in draws[1:]], [1.383352, 1.006473, 0.957141, 0.996067, 1.005725, 1.000134], 5e-07)
