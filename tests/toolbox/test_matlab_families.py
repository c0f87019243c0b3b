"""What MATLAB printed for perceptrons, radial basis, competitive and Hopfield networks."""

import numpy as np
import pytest
from matlab_values import agrees

from nntoolbox import *
from nntoolbox.matlab import (
    colon,
    columns,
    empty,
    eye,
    full,
    horzcat,
    repmat,
    reshape,
    sqrt,
    sum,
)


def test_p_defaults():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 323, 331
    net = perceptron()
    net = configure(net, [[0, 2]], [[0, 1]])
    agrees(net.inputweights[0, 0].initFcn, "initzero", 1e-12)
    agrees(net.inputweights[0, 0].learnFcn, "learnp", 1e-12)
    agrees(net.inputweights[0, 0].size, [[1, 1]], 1e-12)
    agrees(net.biases[0].learnFcn, "learnp", 1e-12)
    agrees(net.trainFcn, "trainc", 1e-12)


@pytest.mark.evidence("MATLAB", "learnp", "hardlim")
def test_p_learnp():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 326
    w = np.array([[1, -0.8]])
    p = np.array([[1], [2]], float)
    e = 1 - hardlim((w @ p).item())
    dw = learnp(w, p, [], [], [], [], e, [], [], [], [], [])
    agrees(e, 1, 1e-12)
    agrees(dw, [[1, 2]], 1e-12)
    agrees(w + dw, [[2, 1.2]], 5e-05)


def test_p_train_one_vector():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 329
    net = perceptron()
    net.trainParam.epochs = 1
    net = train(net, [[2], [2]], 0)
    agrees(net.iw[0, 0], [[-2, -2]], 1e-12)
    agrees(net.b[0], -1, 1e-12)


def test_p_train_one_epoch():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 330
    p = np.array([[2, 1, -2, -1], [2, -2, 2, 1]], float)
    t = np.array([[0, 1, 0, 1]], float)
    net = perceptron()
    net.trainParam.epochs = 1
    net = train(net, p, t)
    a = net(p)
    agrees(net.iw[0, 0], [[-3, -1]], 1e-12)
    agrees(net.b[0], 0, 1e-12)
    agrees(a, [[0, 0, 1, 1]], 1e-12)


@pytest.mark.evidence("MATLAB", "perceptron", "trainc")
def test_p_train_converged():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 330-331
    p = np.array([[2, 1, -2, -1], [2, -2, 2, 1]], float)
    t = np.array([[0, 1, 0, 1]], float)
    net = perceptron()
    net.trainParam.epochs = 1
    net = train(net, p, t)
    net.trainParam.epochs = 1000
    net = train(net, p, t)
    a = net(p)
    agrees(net.iw[0, 0], [[-2, -3]], 1e-12)
    agrees(net.b[0], 1, 1e-12)
    agrees(a, [[0, 1, 0, 1]], 1e-12)


def test_p_or():
    # Source: github:codes-books/Matlab_neural_network_principle_and_example 第4章 单层感知器/code/example4_1.m
    P = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], float)
    net = newp([[-1, 1], [-1, 1]], 1)
    net = train(net, P, [[0, 1, 1, 1]])
    agrees(sim(net, [[0], [0.9]]), 0, 1e-12)
    agrees(sim(net, [[0.9], [0.9]]), 1, 1e-12)
    agrees(sim(net, P), [[0, 1, 1, 1]], 1e-12)


@pytest.mark.evidence("MATLAB", "newp", "initzero")
def test_p_and_then_init():
    # Source: github:codes-books/Matlab_neural_network_principle_and_example 第4章 单层感知器/code/example4_5.m
    net = newp([[0, 1], [-2, 2]], 1)
    net = train(net, [[0, 1, 0, 1], [0, 0, 1, 1]], [[0, 0, 0, 1]])
    n2 = init(net)
    agrees(net.iw[0, 0], [[1, 2]], 1e-12)
    agrees(net.b[0], -3, 1e-12)
    agrees(n2.iw[0, 0], [[0, 0]], 1e-12)
    agrees(n2.b[0], 0, 1e-12)
    agrees(net.initFcn, "initlay", 1e-12)


@pytest.mark.evidence("MATLAB", "mae")
def test_p_mae():
    # Source: github:codes-books/Matlab_neural_network_principle_and_example 第4章 单层感知器/code/example4_7.m
    net = newp([-10, 10], 1)
    p = np.array([[-10, -5, 0, 5, 10]], float)
    t = np.array([[0, 0, 1, 1, 1]], float)
    y = sim(net, p)
    m0 = mae(t - y)
    net = train(net, p, t)
    m1 = mae(t - sim(net, p))
    agrees(y, [[1, 1, 1, 1, 1]], 1e-12)
    agrees(m0, 0.4, 5e-05)
    agrees(m1, 0, 1e-12)


def test_p_sim_cell_untrained():
    # Source: github:Drawell/NeuroNetworks НС.pdf
    release("R2008b")
    net = newp([[0, 1], [-2, 2]], 1)
    y = sim(net, Cell([[[0], [0]], [[0], [1]], [[1], [0]], [[1], [1]]]))
    agrees(y, {"cell": [[1, 1, 1, 1]]}, 1e-12)


def test_p_three_classes():
    # Source: github:nemesis5324/HR---Mang-Noron Perceptron_Cam_Tao_Dua.m
    p = np.array([[1, 1, 1], [-1, 1, 1], [-1, -1, 1]], float)
    t = eye(3)
    net = newp(p, t)
    net.IW[0, 0] = [[1, 0.5, -0.5], [0.5, -1, -0.5], [-1, 0.5, -1]]
    net.b[0] = [[0.5], [-0.5], [0.5]]
    net.trainParam.epochs = 10
    net = train(net, p, t)
    a = net([[0.8, 0.7, 0.7], [-0.7, 0.8, 0.7], [-0.7, -0.7, 0.7]])
    agrees(a, [[1, 0, 0], [0, 1, 0], [0, 0, 1]], 1e-12)


def test_p_manual_rule():
    # Source: github:spetz911/neuro report/lab1.odt and src/lab1_1.m (R2011b)
    release("R2011b")
    rng(0)
    P = np.array([[2.6, 3.6, 0.1, 0.8, -3.1, 2.4], [-3.4, 4.8, 3.8, -3.5, -1, 3.2]])
    T = np.array([[1, 1, 0, 0, 0, 1]], float)
    net = newp([[-5, 5], [-5, 5]], [0, 1])
    net.inputweights[0, 0].initFcn = "rands"
    net.biases[0].initFcn = "rands"
    net = init(net)
    for _ in range(2):
        for i in range(1, 7):
            e = T[0, i - 1] - sim(net, P[:, i - 1, None])
            net.IW[0, 0] = net.IW[0, 0] + e * P[:, i - 1]
            net.b[0] = net.b[0] + e
    m = mae(T - sim(net, P))
    agrees(net.IW[0, 0], [[5.2116, 0.054]], 5e-05)
    agrees(net.b[0], -1.3706, 5e-05)
    agrees(m, 0.1667, 5e-05)


def test_p_trainc_epochs():
    # Source: github:spetz911/neuro report/lab1.odt and src/lab1_1.m (R2011b)
    release("R2011b")
    rng(0)
    P = np.array([[2.6, 3.6, 0.1, 0.8, -3.1, 2.4], [-3.4, 4.8, 3.8, -3.5, -1, 3.2]])
    T = np.array([[1, 1, 0, 0, 0, 1]], float)
    net = newp([[-5, 5], [-5, 5]], [0, 1])
    net.inputweights[0, 0].initFcn = "rands"
    net.biases[0].initFcn = "rands"
    net = init(net)
    net = init(net)
    net.trainParam.epochs = 50
    net, tr = train(net, P, T)
    agrees(tr.epoch[-1], 12, 1e-12)
    agrees(tr.perf[0], 0.66667, 5e-06)
    agrees(tr.perf[-1], 0, 1e-12)


def test_p_two_neurons_rands():
    # Source: github:spetz911/neuro report/lab1.odt and src/lab1_3.m (R2011b)
    release("R2011b")
    rng(0)
    P = np.array([[2.6, 3.6, 0.1, 0.8, -3.1, 2.4], [-3.4, 4.8, 3.8, -3.5, -1, 3.2]])
    T = np.array([[1, 1, 0, 0, 0, 1], [0, 1, 1, 0, 0, 1]], float)
    net = newp([[-5, 5], [-5, 5]], [[0, 1], [0, 1]])
    net.inputweights[0, 0].initFcn = "rands"
    net.biases[0].initFcn = "rands"
    net = init(net)
    net.trainParam.epochs = 50
    net = train(net, P, T)
    agrees(net.IW[0, 0], [[2.754, 0.7647], [1.3268, 3.5951]], 5e-05)
    agrees(net.b[0], [[-3.3706], [-1.1884]], 5e-05)


@pytest.mark.evidence("MATLAB", "gridtop")
def test_gridtop_2_3():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 203
    pos = gridtop(2, 3)
    agrees(pos, [[0, 1, 0, 1, 0, 1], [0, 0, 1, 1, 2, 2]], 1e-12)


def test_gridtop_3_2():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 203
    pos = gridtop(3, 2)
    agrees(pos, [[0, 1, 2, 0, 1, 2], [0, 0, 0, 1, 1, 1]], 1e-12)


@pytest.mark.evidence("MATLAB", "boxdist")
def test_boxdist():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 208
    d = boxdist(gridtop(2, 3))
    agrees(d, [[0, 1, 1, 1, 2, 2], [1, 0, 1, 1, 2, 2], [1, 1, 0, 1, 1, 1], [1, 1, 1, 0, 1, 1], [2, 2, 1,
           1, 0, 1], [2, 2, 1, 1, 1, 0]], 1e-12)  # fmt: skip


@pytest.mark.evidence("MATLAB", "normprod")
def test_normprod():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 189-190
    a = normprod([[1, -2], [3, 4], [5, 6]], [[0.7], [0.3]])
    agrees(a, [[0.1], [3.3], [5.3]], 5e-05)


@pytest.mark.evidence("MATLAB", "midpoint")
def test_midpoint():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 196
    w = midpoint(2, [[0.1, 0.8, 0.1, 0.9], [0.2, 0.9, 0.1, 0.8]])
    agrees(w, [[0.5, 0.5], [0.5, 0.5]], 5e-05)


@pytest.mark.evidence("MATLAB", "initcon")
def test_initcon():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 197
    b = initcon(2)
    agrees(b, [[5.4366], [5.4366]], 5e-05)


@pytest.mark.evidence("MATLAB", "lvqnet", "initlvq", "compet")
def test_lvqnet_initial():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 229-230
    P = np.array([[-3, -2, -2, 0, 0, 0, 0, 2, 2, 3], [0, 1, -1, 2, 1, -1, -2, 1, -1, 0]], float)
    T = ind2vec([[1, 1, 1, 2, 2, 2, 2, 1, 1, 1]])
    net = lvqnet(4)
    net = configure(net, P, T)
    c = vec2ind(net(P))
    agrees(net.IW[0], [[0, 0], [0, 0], [0, 0], [0, 0]], 1e-12)
    agrees(net.LW[1, 0], [[1, 1, 0, 0], [0, 0, 1, 1]], 1e-12)
    agrees(c, [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1]], 1e-12)


def test_newrb_six_neurons():
    # Source: github:cyw3/CNN test/T5_5_1.m
    P = colon(-1, 0.1, 1)
    T = np.array(
        [
            [
                -0.9602,
                -0.5770,
                -0.0729,
                0.3771,
                0.6405,
                0.6600,
                0.4609,
                0.1336,
                -0.2013,
                -0.4344,
                -0.5000,
                -0.3930,
                -0.1647,
                0.0988,
                0.3072,
                0.3960,
                0.3449,
                0.1816,
                -0.0312,
                -0.2189,
                -0.3201,
            ]
        ]
    )
    net = newrb(P, T, 0.02, 1)
    agrees(mse(T - sim(net, P)), 0.00046188, 5e-09)
    agrees(net.layers[0].size, 6, 1e-12)


@pytest.mark.evidence("MATLAB", "newrb", "radbas", "dist")
def test_newrb_400_points():
    # Source: github:HuangCongQing/Algorithms_MathModels 《MATLAB 神经网络30个案例分析》源程序
    # 数据/chapter7/html/chapter7_2.html
    release("R2008b")
    rand("twister", 5489)
    x = (rand(2, 400) - 0.5) * 3
    F = 20 + sum(x**2 - 10 * np.cos(2 * np.pi * x))
    m = empty()
    for n in columns(np.array([[2, 5, 10, 20, 40, 50]], float)):
        net = newrb(x, F, 0, 1, n)
        m = horzcat(m, mse(F - sim(net, x)))
    agrees(m, [[106.612, 103.957, 98.4437, 73.5795, 20.144, 3.67744]], 0.0005)


@pytest.mark.evidence("MATLAB", "newpnn")
def test_newpnn_bias():
    # Source: github:spetz911/neuro report/lab4.odt and src/lab4_1.m (R2011b)
    release("R2011b")
    P = np.array(
        [
            [0.1, 0, -0.9, -1.2, -0.3, -0.5, 1.2, -1, 0.5, 0, 1.3, 1],
            [0.6, 1.4, -1.2, -1.4, -0.2, 0.7, 0.9, 1.4, -1.1, -1.3, 0, -0.1],
        ]
    )
    net = newpnn(P, ind2vec([[1, 1, 2, 2, 2, 2, 1, 2, 2, 2, 1, 2]]), 0.3)
    agrees(net.b[0], [[2.7752], [2.7752], [2.7752], [2.7752], [2.7752], [2.7752], [2.7752], [2.7752],
           [2.7752], [2.7752], [2.7752], [2.7752]], 5e-05)  # fmt: skip
    agrees(full(net.LW[1, 0]), [[1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 0, 1, 1, 1, 1, 0, 1, 1, 1, 0, 1]], 1e-12)


@pytest.mark.evidence("MATLAB", "newgrnn", "dividerand")
def test_newgrnn_dividerand():
    # Source: github:spetz911/neuro report/lab4.odt and src/lab4_3.m (R2011b)
    release("R2011b")
    rng(0)
    P = colon(0, 0.025, 6)
    T = np.sin(P**2 - 2 * P + 3)
    a, _, _ = dividerand(241, 0.8, 0, 0.2)
    net = newgrnn(P[:, a], T[:, a], 0.05)
    s = sqrt(mse(T - sim(net, P)))
    agrees(s, 0.0349, 5e-05)


@pytest.mark.evidence("MATLAB", "newhop")
def test_hop_weights():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 352-353
    net = newhop([[1, -1], [-1, 1]])
    agrees(net.LW[0, 0], [[0.6925, -0.4694], [-0.4694, 0.6925]], 5e-05)
    agrees(net.b[0], [[0], [0]], 1e-12)


def test_hop_stable_2d():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 353
    T = np.array([[1, -1], [-1, 1]], float)
    net = newhop(T)
    Y = net(cell(1, 2), Cell(), Cell([T]))
    agrees(Y[-1], [[1, -1], [-1, 1]], 1e-12)


@pytest.mark.evidence("MATLAB", "newhop", "satlins")
def test_hop_converge():
    # Source: Neural Network Toolbox User's Guide R2015b, PDF page 351
    T = np.array([[-1, 1], [-1, -1], [1, 1]], float)
    net = newhop(T)
    Y = net(cell(1, 5), Cell(), Cell([[[-0.9], [-0.8], [0.7]]]))
    agrees(Y[-1], [[-1], [-1], [1]], 1e-12)


def test_hop_q_syntax():
    # Source: github:codes-books/Matlab_neural_network_principle_and_example 第9章 反馈神经网络/example9_1.m
    T = np.array([[-1, 1], [-1, -1], [1, 1]], float)
    net = newhop(T)
    Y, Pf, Af = net(2, [], T, nargout=3)
    agrees(Y, [[-1, 1], [-1, -1], [1, 1]], 1e-12)
    agrees(Af, [[-1, 1], [-1, -1], [1, 1]], 1e-12)
    agrees(Pf, [], 1e-12)


def test_hop_first_step():
    # Source: github:codes-books/Matlab_neural_network_principle_and_example 第9章 反馈神经网络/example9_1.m
    T = np.array([[-1, 1], [-1, -1], [1, 1]], float)
    net = newhop(T)
    Y = net(Cell([1, 5]), Cell(), Cell([[[-0.9], [-0.8], [0.7]]]))
    agrees(Y[0], [[-1], [-1], [1]], 1e-12)


def test_hop_spurious():
    # Source: github:HuangCongQing/Algorithms_MathModels 《MATLAB 神经网络30个案例分析》源程序
    # 数据/chapter10/html/chapter10.html
    release("R2008b")
    T = repmat(2 * reshape(eye(5), 1, 25) - 1, 11, 1)
    net = newhop(T)
    eye5 = 2 * eye(5) - 1
    y = sim(net, Cell([5, 100]), Cell(), Cell([eye5[[0, 3, 1, 1, 0, 2, 3, 4, 1, 3, 2]]]))
    agrees(y[99], [[-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1], [-1, -1, -1, -1,
           -1], [-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1],
           [-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1], [-1, -1, -1, -1, -1]], 1e-12)  # fmt: skip


def test_hop_grid_ends_at_the_corners_and_the_saddles():
    # Source: github:JamesDanielOReilly/Neural-Networks-and-Deep-Learning recurrent-neural-networks/exercise2a.mlx
    axis = np.arange(-10, 11) / 10
    starts = np.array([[a, b] for b in axis for a in axis]).T
    with release("R2020a"):
        ends = newhop([[1, -1, 1], [1, -1, -1]])(Cell([400]), Cell(), starts)[-1]
    assert np.unique(ends.T, axis=0).tolist() == [[a, b] for a in (-1, 0, 1) for b in (-1, 0, 1)]
