"""What MATLAB printed for the random streams."""

from matlab_values import agrees

from nntoolbox import *
from nntoolbox.matlab import randi, randperm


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


def test_rng_keeps_generator():
    # Source: https://blog.csdn.net/bear_miao/article/details/121355114
    setdemorandstream(491218382)
    rng(0)
    x = rand(1, 5)
    agrees(x, [[0.219, 0.047, 0.6789, 0.6793, 0.9347]], 5e-05)
