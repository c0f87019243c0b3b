"""What MATLAB printed for linear networks."""

import numpy as np
import pytest
from matlab_values import agrees

from nntoolbox import *
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.matlab import colon, ones, sqrt


@pytest.mark.evidence("MATLAB", "newlin", "sim")
def test_textbook_sim():
    # Source: The textbook
    net = newlin([[-1, 1], [-1, 1]], 1)
    net.IW[0, 0] = [[2, 3]]
    net.b[0] = -4
    a = sim(net, [[5], [6]])
    agrees(a, 24, 0)


@pytest.mark.evidence("MATLAB", "newlind")
def test_textbook_newlind():
    # Source: The textbook
    P = np.array([[1, -1.2]])
    T = np.array([[0.5, 1]])
    net = newlind(P, T)
    Y = sim(net, P)
    agrees(Y, [[0.5, 1]], 1e-12)
    agrees(net.IW[0, 0], -0.22727, 5e-06)
    agrees(net.b[0], 0.72727, 5e-06)


@pytest.mark.evidence("MATLAB", "newlin", "maxlinlr", "train", "trainb")
def test_textbook_trajectory():
    # Source: The textbook
    P = np.array([[1, -1.2]])
    T = np.array([[0.5, 1]])
    net = newlin([-2, 2], 1, [0], 0.40 * maxlinlr(P, "bias"))
    net.IW[0] = 1
    net.b[0] = -1
    net.trainParam.goal = 0.001
    net.trainParam.epochs = 1
    for _ in range(2, 51):
        net, _ = train(net, P, T)
    agrees(net.IW[0], -0.22893, 5e-06)
    agrees(net.b[0], 0.70519, 5e-06)


@pytest.mark.evidence("MATLAB", "newff", "adapt", "logsig")
def test_textbook_backprop_step():
    # Source: The textbook
    net = newff([[0, 1], [0, 1]], [2, 1], ["logsig", "logsig"], "traingd", "learngd")
    net.biasConnect = [[0], [0]]
    net.IW[0, 0] = 0.5 * ones(2)
    net.LW[1, 0] = [[0.5, 0.5]]
    net.inputWeights[0, 0].learnParam.lr = 0.1
    net.layerWeights[1, 0].learnParam.lr = 0.1
    p = np.array([[0.25], [0]])
    y0 = sim(net, p)
    net = adapt(net, Cell([p]), Cell([0.125]))
    y1 = sim(net, p)
    agrees(y0, 0.6298, 5e-05)
    agrees(net.IW[0, 0], [[0.4993, 0.5], [0.4993, 0.5]], 5e-05)
    agrees(net.LW[1, 0], [[0.4875, 0.4875]], 5e-05)
    agrees(y1, 0.6267, 5e-05)


def test_lin_sim_static():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 40
    net = linearlayer()
    net.inputs[0].size = 2
    net.layers[0].dimensions = 1
    net.IW[0, 0] = [[1, 2]]
    net.b[0] = 0
    A = net([[1, 2, 2, 3], [2, 1, 3, 1]])
    agrees(A, [[5, 4, 8, 5]], 1e-12)


@pytest.mark.evidence("MATLAB", "linearlayer")
def test_lin_sim_sequence():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 41
    net = linearlayer([0, 1])
    net.inputs[0].size = 1
    net.layers[0].dimensions = 1
    net.biasConnect = 0
    net.IW[0, 0] = [[1, 2]]
    A = net(Cell([1, 2, 3, 4]))
    agrees(A, {"cell": [[1, 4, 7, 10]]}, 1e-12)


def test_lin_sim_concurrent_delays():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 42
    net = linearlayer([0, 1])
    net.inputs[0].size = 1
    net.layers[0].dimensions = 1
    net.biasConnect = 0
    net.IW[0, 0] = [[1, 2]]
    with pytest.warns(ToolboxWarning, match="con2seq"):
        A = net([[1, 2, 3, 4]])
    agrees(A, [[1, 2, 3, 4]], 1e-12)


def test_lin_sim_two_sequences():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 43
    net = linearlayer([0, 1])
    net.inputs[0].size = 1
    net.layers[0].dimensions = 1
    net.biasConnect = 0
    net.IW[0, 0] = [[1, 2]]
    A = net(Cell([[[1, 4]], [[2, 3]], [[3, 2]], [[4, 1]]]))
    agrees(A, {"cell": [[[[1, 4]], [[4, 11]], [[7, 8]], [[10, 5]]]]}, 1e-12)


@pytest.mark.evidence("MATLAB", "configure")
def test_lin_configure_zeros():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 241
    net = linearlayer()
    net = configure(net, [[0], [0]], 0)
    agrees(net.IW[0, 0], [[0, 0]], 1e-12)
    agrees(net.b[0], 0, 1e-12)


def test_lin_sim_set_weights():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 242
    net = linearlayer()
    net = configure(net, [[0], [0]], 0)
    net.IW[0, 0] = [[2, 3]]
    net.b[0] = -4
    a = sim(net, [[5], [6]])
    agrees(a, 24, 1e-12)


def test_lin_sim_two_outputs():
    # Source: github:JuanCasado/CONTROL TEO/NN/NN2.m
    net = linearlayer()
    net = configure(net, [[0], [0], [0]], [[0], [0]])
    net.IW[0, 0] = [[1, 2, 3], [1, 2, 3]]
    net.b[0] = [[1.5], [-1.5]]
    a = sim(net, [[2], [1], [-1]])
    agrees(a, [[2.5], [-0.5]], 5e-05)


def test_lin_sim_pi_pf():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 247
    net = linearlayer([0, 1, 2])
    net = configure(net, 0, 0)
    net.IW[0, 0] = [[7, 8, 9]]
    net.b[0] = 0
    p = Cell([3, 4, 5, 6])
    Pi = Cell([1, 2])
    a, pf = sim(net, p, Pi, nargout=2)
    agrees(a, {"cell": [[46, 70, 94, 118]]}, 1e-12)
    agrees(pf, {"cell": [[5, 6]]}, 1e-12)


def test_lin_adapt_filter_10_passes():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 247
    net = linearlayer([0, 1, 2])
    net = configure(net, 0, 0)
    net.IW[0, 0] = [[7, 8, 9]]
    net.b[0] = 0
    p = Cell([3, 4, 5, 6])
    Pi = Cell([1, 2])
    for _ in range(10):
        net, y = adapt(net, p, Cell([10, 20, 30, 40]), Pi, nargout=2)
    agrees(net.IW[0, 0], [[0.5059, 3.1053, 5.7046]], 5e-05)
    agrees(net.b[0], -1.5993, 5e-05)
    agrees(y, {"cell": [[11.8558, 20.7735, 29.6679, 39.0036]]}, 5e-05)


def test_lin_adapt_zero_rate():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 45
    P = Cell([[[1], [2]], [[2], [1]], [[2], [3]], [[3], [1]]])
    T = Cell([4, 5, 7, 7])
    net = linearlayer(0, 0)
    net = configure(net, P, T)
    net.IW[0, 0] = [[0, 0]]
    net.b[0] = 0
    net, a, e = adapt(net, P, T)
    agrees(a, {"cell": [[0, 0, 0, 0]]}, 1e-12)
    agrees(e, {"cell": [[4, 5, 7, 7]]}, 1e-12)


@pytest.mark.evidence("MATLAB", "adapt", "adaptwb")
def test_lin_adapt_incremental():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 45
    P = Cell([[[1], [2]], [[2], [1]], [[2], [3]], [[3], [1]]])
    T = Cell([4, 5, 7, 7])
    net = linearlayer(0, 0)
    net = configure(net, P, T)
    net.IW[0, 0] = [[0, 0]]
    net.b[0] = 0
    net.inputWeights[0, 0].learnParam.lr = 0.1
    net.biases[0, 0].learnParam.lr = 0.1
    net, a, e = adapt(net, P, T)
    agrees(a, {"cell": [[0, 2, 6, 5.8]]}, 0.05)
    agrees(e, {"cell": [[4, 3, 1, 1.2]]}, 0.05)


def test_lin_adapt_delay():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 46
    P = Cell([2, 3, 4])
    T = Cell([3, 5, 7])
    net = linearlayer([0, 1], 0.1)
    net = configure(net, P, T)
    net.IW[0, 0] = [[0, 0]]
    net.biasConnect = 0
    net, a, e = adapt(net, P, T, Cell([1]))
    agrees(a, {"cell": [[0, 2.4, 7.98]]}, 0.005)
    agrees(e, {"cell": [[3, 2.6, -0.98]]}, 0.005)


@pytest.mark.evidence("MATLAB", "adapt", "learnwh")
def test_lin_adapt_batch():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 47
    P = np.array([[1, 2, 2, 3], [2, 1, 3, 1]], float)
    T = np.array([[4, 5, 7, 7]], float)
    net = linearlayer(0, 0.01)
    net = configure(net, P, T)
    net.IW[0, 0] = [[0, 0]]
    net.b[0] = 0
    net, a, e = adapt(net, P, T)
    agrees(net.IW[0, 0], [[0.49, 0.41]], 5e-05)
    agrees(net.b[0], 0.23, 5e-05)
    agrees(a, [[0, 0, 0, 0]], 1e-12)
    agrees(e, [[4, 5, 7, 7]], 1e-12)


def test_lin_train_one_epoch():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 48
    P = np.array([[1, 2, 2, 3], [2, 1, 3, 1]], float)
    T = np.array([[4, 5, 7, 7]], float)
    net = linearlayer(0, 0.01)
    net = configure(net, P, T)
    net.IW[0, 0] = [[0, 0]]
    net.b[0] = 0
    net.trainParam.epochs = 1
    net = train(net, P, T)
    agrees(net.IW[0, 0], [[0.49, 0.41]], 5e-05)
    agrees(net.b[0], 0.23, 5e-05)


def test_lin_train_delay():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 49
    net = linearlayer([0, 1], 0.02)
    net.inputs[0].size = 1
    net.layers[0].dimensions = 1
    net.biasConnect = 0
    net.IW[0, 0] = [[0, 0]]
    net.trainParam.epochs = 1
    net = train(net, Cell([2, 3, 4]), Cell([3, 5, 6]), Cell([1]))
    agrees(net.IW[0, 0], [[0.9, 0.62]], 5e-05)


@pytest.mark.evidence("MATLAB", "linearlayer", "train", "trainb")
def test_lin_train_goal_64_epochs():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 345
    P = np.array([[2, 1, -2, -1], [2, -2, 2, 1]], float)
    T = np.array([[0, 1, 0, 1]], float)
    net = linearlayer()
    net.trainParam.goal = 0.1
    net, tr = train(net, P, T)
    A = net(P)
    agrees(tr.epoch[-1], 64, 1e-12)
    agrees(tr.perf[-1], 0.0999, 5e-05)
    agrees(net.iw[0, 0], [[-0.0615, -0.2194]], 5e-05)
    agrees(net.b[0], 0.5899, 5e-05)
    agrees(A, [[0.0282, 0.9672, 0.2741, 0.432]], 5e-05)


def test_lin_train_goal_newlin():
    # Source: a public lab report or test file (address not recorded)
    P = np.array([[2, 1, -2, -1], [2, -2, 2, 1]], float)
    t = np.array([[0, 1, 0, 1]], float)
    net = newlin([[-2, 2], [-2, 2]], 1)
    net.trainParam.goal = 0.1
    net = train(net, P, t)
    err = t - sim(net, P)
    agrees(err, [[-0.0282, 0.0328, -0.2741, 0.568]], 5e-05)


def test_lind_delays():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 342
    P = Cell([1, 2, 1, 3, 3, 2])
    T = Cell([5, 6, 4, 20, 7, 8])
    net = newlind(P, T, Cell([1, 3]))
    Y = sim(net, P, Cell([1, 3]))
    agrees(Y, {"cell": [[2.7297, 10.5405, 5.009, 14.955, 10.7838, 5.982]]}, 5e-05)


@pytest.mark.evidence("MATLAB", "trainlm")
def test_lin_trainlm_delays():
    # Source: github:nemesis5324/HR---Mang-Noron DKHD_CH27_4_2_M.m
    P = Cell([1, 2, 1, 3, 3, 2])
    T = Cell([5, 6, 4, 20, 7, 8])
    net = newlin(P, T, colon(0, 2))
    net.trainFcn = "trainlm"
    net.trainParam.epochs = 500
    net = train(net, P, T)
    Y = net(P)
    agrees(Y, {"cell": [[6.1, 6.8, 1.7, 18.7, 7.1, 9.6]]}, 5e-05)


def test_lind_exact():
    # Source: published output of MATLAB's demolin1 page
    release("R13")
    P = np.array([[1, -1.2]])
    T = np.array([[0.5, 1]])
    net = newlind(P, T)
    A = sim(net, P)
    s = sumsqr(T - A)
    agrees(A, [[0.5, 1]], 5e-05)
    agrees(s, 0, 5e-05)


def test_lind_weights():
    # Source: github:spetz911/neuro report/lab2.odt and src/lab2_1.m (R2011b)
    release("R2011b")
    P = np.array([[2.6, 3.6, 0.1, 0.8, -3.1, 2.4], [-3.4, 4.8, 3.8, -3.5, -1, 3.2]])
    T = np.array([[1, 1, 0, 0, 0, 1]], float)
    net = newlind(P, T)
    agrees(net.IW[0, 0], [[0.1848, 0.0045]], 5e-05)
    agrees(net.b[0], 0.3, 5e-05)


@pytest.mark.evidence("MATLAB", "init", "rands", "adapt", "con2seq", "mse")
def test_lin_adapt_from_rands_2():
    # Source: github:spetz911/neuro report/lab2.odt and src/lab2_3.m (R2011b)
    release("R2011b")
    rng(0)
    t = colon(0, 0.01, 2.5)
    p = np.sin(-3 * t**2 + 5 * t + 10)
    d = np.sin(-3 * t**2 + 5 * t - 3) / 3
    P = con2seq(p)
    T = con2seq(d)
    net = newlin(P, d, colon(1, 5), 0.1)
    net.inputweights[0, 0].initFcn = "rands"
    net.biases[0].initFcn = "rands"
    net = init(net)
    W0 = net.IW[0, 0].copy()
    b0 = net.b[0].copy()
    net, _, E = adapt(
        net,
        P[5:],
        T[5:],
        P[:5],
    )
    s = sqrt(mse(E))
    agrees(W0, [[0.8116, -0.746, 0.8268, 0.2647, -0.8049]], 5e-05)
    agrees(b0, 0.6294, 5e-05)
    agrees(s, 0.0831, 5e-05)


def test_lin_train_underdetermined():
    # Source: published output of MATLAB's demolin5 page
    release("R13")
    net = newlin([-2, 2], 1, 0, maxlinlr(1, "bias"))
    net.trainParam.goal = 1e-10
    net = train(net, 1, 0.5)
    a = sim(net, 1)
    agrees(a, 0.5, 5e-05)


def test_lin_trainb_progress(capsys):
    # Source: published output of MATLAB's demolin6 page
    release("R13")
    P = np.array([[1, 2, 3], [4, 5, 6]], float)
    T = np.array([[0.5, 1, -1]])
    net = newlin([[0, 10], [0, 10]], 1, 0, maxlinlr(P, "bias"))
    net.trainParam.show = 50
    net.trainParam.epochs = 500
    net.trainParam.goal = 0.001
    net, tr = train(net, P, T)
    a = sim(net, [[1], [4]])
    agrees(tr.perf[::50], [[0.75, 0.53429, 0.434609, 0.388044, 0.366292, 0.35613, 0.351384, 0.349166,
           0.34813, 0.347646, 0.34742]], 5e-07)  # fmt: skip
    agrees(a, 0.8971, 5e-05)
    printed = capsys.readouterr().out.splitlines()
    assert "TRAINB, Epoch 0/500, MSE 0.75/0.001." in printed
    assert "TRAINB, Maximum epoch reached." in printed
