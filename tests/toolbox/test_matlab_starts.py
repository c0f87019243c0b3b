"""Where MATLAB's networks start: what they draw when they are made and configured, and the data that they ship with.

Starting weights depend on the data's ranges or moments alone, so small data with the same ones stand in for theirs.
"""

import numpy as np
import pytest
from matlab_values import agrees

from nntoolbox import *
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.exampledata.measured import fisher_irises


def skip_draws(count):
    rng(0)
    rand(1, count)


def varying(rows):
    return np.tile([0.0, 1.0], (rows, 1))


@pytest.mark.evidence("MATLAB", "feedforwardnet", "configure", "initnw")
def test_two_hidden_layers_draw_when_the_network_is_made():
    # Source: github:joaorosapaiss/Conhecimento-e-Raciocinio redes_backup/network_2.mat and dataset/Train_filled.csv
    # (the network made before it ends at this draw)
    skip_draws(314048)
    net = configure(feedforwardnet([5, 5]), varying(9), varying(1))
    agrees(net.IW[0, 0][0], [[-0.0728779459265, 0.7828498127574, 0.7484645384257, 0.3931475764772,
           -0.6986242025754, 0.661730627603, -0.6717414488682, -0.1581427995166, -0.2600027020613]],
           1e-11)  # fmt: skip
    agrees(net.b[0].T, [[1.6741384443006, -0.8370692221503, 0.0, -0.8370692221503, 1.6741384443006]],
           1e-11)  # fmt: skip
    agrees(net.LW[2, 1], [[-0.8732826093266, 0.0505415050294, -0.5474713821768, -0.9884539054068,
           0.1851187626083]], 1e-11)  # fmt: skip
    agrees(net.b[2], -0.5396966859850572, 1e-11)


@pytest.mark.parametrize(
    ("make", "draws"),
    [
        (lambda: feedforwardnet(10), 0),
        (lambda: fitnet([3, 4, 5]), 4 * 3 + 5 * 4),
        (lambda: cascadeforwardnet([3, 4, 5]), 4 * 3 + 5 * (3 + 4)),
        (lambda: timedelaynet([1, 2], [3, 4]), 4 * 3),
        (lambda: distdelaynet([[0, 1], [0, 1, 2], [0]], [3, 4]), 4 * 3 * 3),
        (lambda: layrecnet([1, 2], 3), 3 * 3 * 2),
        (lambda: elmannet(1, [3, 4]), 3 * 3 + 4 * (3 + 4)),
        (lambda: narnet([1, 2], [3, 4]), 4 * 3),
        (lambda: narxnet([1], [1], [3, 4], "closed"), 4 * 3),
    ],
)
def test_a_new_network_draws_each_weight_whose_sizes_are_known(make, draws):
    skip_draws(draws)
    following = rand()
    rng(0)
    make()
    assert rand() == following


def test_initnw_spreads_steps_too():
    # Source: github:joaorosapaiss/Conhecimento-e-Raciocinio redes_backup/network_17.mat and
    # dataset/Train_filled.csv
    net = feedforwardnet(10)
    net.layers[0].transferFcn, net.layers[1].transferFcn = "hardlims", "hardlim"
    skip_draws(761666)
    net = configure(net, varying(9), varying(1))
    agrees(net.IW[0, 0][0], [[0.5667305842768, -0.2825454819079, 0.2636367356707, 0.196148560835,
           0.1434232113569, 0.2117874015985, 0.4161068239529, 0.1778607422263, -0.1953758399005]],
           1e-11)  # fmt: skip
    agrees(net.b[0].T, [[-0.9040847655104, 0.7031770398414, 0.5022693141725, -0.3013615885035,
           0.1004538628345, -0.1004538628345, -0.3013615885035, -0.5022693141725, 0.7031770398414,
           -0.9040847655104]], 1e-11)  # fmt: skip
    agrees(net.LW[1, 0], [[0.2579695961759, 0.3654498694504, -0.0078238966725, 0.0598405549756,
           -0.0947506547443, 0.3492433863375, -0.2694043355079, -0.200228652106, 0.1681766932928,
           0.1198070792237]], 1e-11)  # fmt: skip
    agrees(net.b[1], 0.0, 1e-11)


def test_initnw_leaves_out_constant_inputs():
    # Source: github:finloop/matlab-neural-networks 1-layer/trainscg_tansig.mat
    x = varying(62)
    x[[7, 23, 31, 54]] = 0
    net = feedforwardnet(160)
    net.input.processFcns = "mapminmax"
    skip_draws(2342553)
    net = configure(net, x, varying(10))
    agrees(net.IW[0, 0][0, :9], [[0.2525805454542, 0.1611168594684, 0.2766035390521, -0.3459485068204,
           -0.0185619779845, -0.1034690859572, -0.0059289270184, 0.0, -0.0665038050193]], 1e-11)  # fmt: skip
    agrees(net.b[0][:4].T, [[-1.5280237494168, -1.5088033248958, 1.4895829003749, 1.4703624758539]],
           1e-11)  # fmt: skip
    agrees(net.b[1].T, [[-0.5332127671894, -0.3563269497811, -0.0704012020625, 0.6233810106771,
           0.8895856151914, 0.6822797783502, 0.866002119648, 0.8512415346326, 0.2350675400169,
           0.6709946368186]], 1e-11)  # fmt: skip


@pytest.mark.evidence("MATLAB", "patternnet", "iris_dataset", "trainscg", "softmax", "crossentropy", "perform")
def test_patternnet_on_the_irises():
    # Source: https://uk.mathworks.com/help/deeplearning/ref/patternnet.html (run in August 2025)
    rng("default")
    x, t = iris_dataset(nargout=2)
    net = train(patternnet(10), x, t)
    agrees(perform(net, t, net(x)), 0.0181, 5e-5)


def test_the_two_copies_of_the_irises_have_their_published_means():
    # Sources: Fisher (1936), table II; the UCI repository's iris.names.
    agrees(fisher_irises()[:50].mean(axis=0), [5.006, 3.428, 1.462, 0.246], 1e-12)
    agrees(iris_dataset().mean(axis=1), [5.84, 3.05, 3.76, 1.20], 5e-3)
    agrees(iris_dataset()[:, [34, 37]].T, [[4.9, 3.1, 1.5, 0.1]] * 2, 0)


@pytest.mark.evidence("MATLAB", "selforgmap", "initsompc", "hextop")
def test_a_map_starts_along_the_principal_components():
    # Source: github:0StoRiFoks0/lb4neiro matlab.mat (a version 9 network)
    mean = [[5.31533303731568], [4.489314430090257]]
    covariance = [[7.3447474339059085, 1.8124429739413688], [1.8124429739413688, 6.691991154237493]]
    # The order of the samples decides the components' signs.
    x = mean + np.linalg.cholesky(covariance) @ [[-1, -1, 1, 1], [1, -1, 1, -1]]
    agrees(configure(selforgmap([3, 3]), x).IW[0, 0], [[3.25452765045, -4.6475722023115],
           [7.8218416370076, -0.8292610296485], [12.3891556235652, 2.9890501430145], [1.8898475473975,
           1.625581050593], [6.4571615339551, 5.443892223256], [11.0244755205127, 9.262203395919],
           [-4.0421465422126, 4.0804231308345], [0.525167444345, 7.8987343034975], [5.0924814309026,
           11.7170454761605]], 1e-09)  # fmt: skip


@pytest.mark.evidence("MATLAB", "randtop")
def test_randtop():
    # Source: github:Moahub/Data-Analysis SOM.mlx
    skip_draws(132447)
    agrees(randtop([6, 5]), [[0.0113, 0.9708, 1.805, 2.6355, 3.1175, 3.7777, 0.6005, 1.4354, 2.0642,
           2.6852, 3.6109, 4.2765, 0.0, 1.1017, 1.4791, 2.4562, 3.2056, 3.8353, 0.4903, 1.5369, 2.2142,
           3.0623, 3.741, 4.3524, 0.0599, 0.9173, 1.5169, 2.5055, 3.1992, 3.7428], [0.1089, 0.4299,
           0.0422, 0.1574, 0.0, 0.0396, 0.6434, 0.6817, 1.1051, 0.6903, 0.7123, 0.9229, 1.4527, 1.6441,
           1.5201, 1.2955, 1.4082, 1.5785, 2.0888, 2.4123, 2.2538, 1.9558, 2.3453, 2.3123, 2.8559,
           2.9853, 2.7658, 2.9408, 2.6192, 2.6945]], 5e-05)  # fmt: skip


@pytest.mark.evidence("MATLAB", "layrecnet")
def test_layrecnet_divides_by_sample_and_its_first_epoch():
    # Source: github:spetz911/neuro report/lab6.odt and src/lab6_2.m
    release("R2011b")
    k = np.linspace(0.92, 4.07, 316)
    a, b = np.sin(4 * np.pi * np.linspace(0, 1, 101)), np.sin(-2 * k**2 + 7 * k)
    x = np.concatenate([np.r_[np.tile(a, repeats), b] for repeats in (2, 4, 7)])
    t = np.concatenate([np.r_[-np.ones(101 * repeats), np.ones(316)] for repeats in (2, 4, 7)])
    net = layrecnet([1, 2, 3, 4, 5], 14)
    assert (net.divideMode, net.numWeightElements) == ("sample", 994)
    net.trainParam.epochs = 1
    Xs, Xi, Ai, Ts = preparets(net, con2seq(x), con2seq(t))
    with pytest.warns(ToolboxWarning, match="one sample"):
        _, tr = train(net, Xs, Ts, Xi, Ai)
    agrees(tr.perf[0], 1.3555, 5e-5)
    agrees(tr.gradient[0], 10.8201, 5e-5)
