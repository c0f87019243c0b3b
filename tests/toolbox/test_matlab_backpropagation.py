"""What MATLAB printed for multilayer networks."""

import numpy as np
import pytest
from matlab_values import agrees

from nntoolbox import *
from nntoolbox.matlab import (
    UNDEFINED,
    assign,
    cell2mat,
    colon,
    horzcat,
    mean,
    minus,
    mrdivide,
    ones,
    repmat,
    size,
    sqrt,
    std,
)


@pytest.mark.evidence("MATLAB", "feedforwardnet", "init", "initlay", "initnw")
def test_initnw_2_5_1():
    # Source: github:spetz911/neuro report/lab3.odt and src/lab3_1.m (R2011b)
    release("R2011b")
    rng(0)
    P = np.array(
        [
            [0.1, 0, -0.9, -1.2, -0.3, -0.5, 1.2, -1, 0.5, 0, 1.3, 1],
            [0.6, 1.4, -1.2, -1.4, -0.2, 0.7, 0.9, 1.4, -1.1, -1.3, 0, -0.1],
        ]
    )
    T = np.array([[0, 0, 1, 1, 1, 1, 0, 1, 1, 1, 0, 1]], float)
    net = feedforwardnet(5, "trainrp")
    net = configure(net, P, T)
    net.divideFcn = ""
    net = init(net)
    agrees(net.IW[0, 0], [[-0.5202, -3.087], [2.3973, 2.0132], [1.7484, 2.5968], [2.9175, 1.1349],
           [1.619, 2.6793]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.b[0], [[3.1305], [-1.5652], [0], [1.5652], [3.1305]], 5e-05, 0.0001)
    agrees(net.LW[1, 0], [[0.4863, -0.2155, 0.311, -0.6576, 0.4121]], 5e-05, 0.0001)
    agrees(net.b[1], -0.9363, 5e-05, 0.0001)


def test_initnw_1_14_1():
    # Source: github:spetz911/neuro report/lab3.odt and src/lab3_2.m (R2011b)
    release("R2011b")
    rng(0)
    P = colon(0, 0.025, 6)
    T = np.sin(P**2 - 2 * P + 3)
    net = feedforwardnet(14)
    net = configure(net, P, T)
    net = init(net)
    agrees(net.IW[0, 0], [[-19.6], [19.6], [-19.6], [-19.6], [-19.6], [-19.6], [19.6], [19.6], [-19.6],
           [19.6], [-19.6], [-19.6], [-19.6], [19.6]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.b[0], [[19.6], [-16.5846], [13.5692], [10.5538], [7.5385], [4.5231], [-1.5077], [1.5077],
           [-4.5231], [7.5385], [-10.5538], [-13.5692], [-16.5846], [19.6]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.LW[1, 0], [[0.5904, -0.6263, -0.0205, -0.1088, 0.2926, 0.4187, 0.5094, -0.4479, 0.3594,
           0.3102, -0.6748, -0.762, -0.0033, 0.9195]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.b[1], -0.3192, 5e-05, 0.0001)


@pytest.mark.evidence("MATLAB", "trainrp", "tansig")
def test_trainrp_600_epochs():
    # Source: github:spetz911/neuro report/lab3.odt and src/lab3_1.m (R2011b)
    release("R2011b")
    rng(0)
    P = np.array(
        [
            [0.1, 0, -0.9, -1.2, -0.3, -0.5, 1.2, -1, 0.5, 0, 1.3, 1],
            [0.6, 1.4, -1.2, -1.4, -0.2, 0.7, 0.9, 1.4, -1.1, -1.3, 0, -0.1],
        ]
    )
    T = np.array([[0, 0, 1, 1, 1, 1, 0, 1, 1, 1, 0, 1]], float)
    net = feedforwardnet(5, "trainrp")
    net = configure(net, P, T)
    net.divideFcn = ""
    net = init(net)
    net.trainParam.epochs = 600
    net.trainParam.goal = 1e-5
    net, tr = train(net, P, T)
    agrees(tr.perf[0], 0.3223, 5e-05, 0.0001)
    agrees(tr.perf[[100, 200, 300, 500, 600]], [[0.0055831, 0.0025366, 0.0014679, 0.000708, 0.0005356]], 5e-08, 0.0001)
    agrees(net.IW[0, 0], [[1.3778, 1.2973], [6.5112, 14.607], [15.2361, 489.3148], [4.2711, -1.1694],
           [2.1273, 1.8558]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.b[0], [[3.3573], [-5.2785], [3.4156], [2.7075], [3.6956]], 5e-05, 0.0001)
    agrees(net.LW[1, 0], [[0.6891, -0.7511, -0.3089, -1.066, 0.9475]], 5e-05, 0.0001)
    agrees(net.b[1], -0.6036, 5e-05, 0.0001)


@pytest.mark.evidence("MATLAB", "timedelaynet", "preparets", "trainlm")
def test_trainlm_timedelaynet():
    # Source: github:spetz911/neuro report/lab5.odt and src/lab5_1.m (R2011b)
    release("R2011b")
    rng(0)
    P = colon(0, 0.01, 2.2)
    T = np.sin(0.5 * P**2 - 5 * P)
    net = timedelaynet(colon(1, 5), 8)
    Ps, Pi, Ai, Ts = preparets(net, con2seq(P[:, :201]), con2seq(T[:, :201]))
    net.trainParam.epochs = 600
    net.trainParam.goal = 1e-8
    net, tr = train(net, Ps, Ts, Pi, Ai)
    s = sqrt(mse(minus(cell2mat(sim(net, Ps, Pi, Ai)), cell2mat(Ts))))
    agrees(tr.epoch[-1], 18, 1e-12, 0.0001)
    agrees(tr.perf[0], 2.2621, 5e-05, 0.0001)
    agrees(tr.gradient[0], 5.0717, 5e-05, 0.0001)
    agrees(tr.perf[-1], 7.5444e-09, 1e-12, 0.0001)
    agrees(tr.gradient[-1], 0.00042207, 5e-09, 0.0001)
    agrees(tr.mu[-1], 1e-06, 5e-11, 0.0001)
    agrees(s, 8.8032e-05, 5e-10, 0.0001)
    agrees(net.IW[0, 0], [[0.9784, 1.4619, -0.342, 0.5265, -0.8259], [0.9048, 1.0341, 0.9107, 0.5332,
           -1.1369], [-1.3017, -1.1788, 0.652, 0.5496, -1.2407], [0.9739, 1.1082, 1.0716, -0.3561,
           0.7138], [0.5053, 1.7205, 0.5601, 0.5421, 0.6744], [-0.8371, 0.3066, -1.0157, -0.6151,
           -0.1837], [-0.8718, 0.681, 0.8233, 0.3933, 1.1181], [0.1435, -0.848, 1.0846, -1.1212,
           -1.1171]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.b[0], [[-2.3368], [-0.6715], [-2.6342], [0.5535], [1.9579], [-1.077], [-1.191],
           [2.3376]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.LW[1, 0], [[0.6257, -1.1992, 2.3982, 0.1364, -0.0635, -2.4332, -0.9256, -0.7493]], 5e-05, 0.0001)
    agrees(net.b[1], 1.3389, 5e-05, 0.0001)
    agrees(tr.stop, "Performance goal met.", 5e-05, 0.0001)


@pytest.mark.evidence("MATLAB", "traingd", "dividerand")
def test_traingd_rng_default():
    # Source: https://imathworks.com/matlab/matlab-neural-nets-gradient-descent-issue-for-polynomial-functions
    x = colon(0, 1000)
    t = x**2 + 1
    zx = mrdivide(x - mean(x), std(x, 1))
    zt = mrdivide(t - mean(t), std(t, 1))
    net = feedforwardnet(10, "traingd")
    rng("default")
    m = UNDEFINED
    for i in range(1, 5):
        net = configure(net, zx, zt)
        net = train(net, zx, zt)
        m = assign(m, i, value=mse(zt - net(zx)))
    agrees(m, [[0.004831, 0.0070654, 0.0034342, 0.0038815]], 5e-08, 0.0001)


@pytest.mark.evidence("MATLAB", "newff", "trainlm")
def test_trainlm_v4_parity(capsys):
    # Source: a public lab report or test file (address not recorded)
    release("R13")
    rand("state", 0)
    P = np.array(
        [
            [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1],
            [0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1],
            [0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1],
            [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1],
        ],
        float,
    )
    T = np.array([[0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0]], float)
    net = newff([[0, 1], [0, 1], [0, 1], [0, 1]], [6, 1], ["logsig", "logsig"])
    net = init(net)
    net.trainParam.epochs = 500
    net, tr = train(net, P, T)
    agrees(tr.epoch[-1], 34, 1e-12, 0.0001)
    agrees(tr.perf[0], 0.376806, 5e-07, 0.0001)
    agrees(tr.perf[25], 5.86095e-05, 5e-11, 0.0001)
    agrees(tr.perf[34], 1.67761e-12, 5e-18, 0.0001)
    agrees(net.IW[0, 0][:5], [[-9.562, 9.4191, 6.5063, -11.236], [8.7636, 10.0589,
           -10.4526, -8.9109], [9.8375, -11.4056, 14.3788, -5.5974], [7.4334, 10.0157, -13.7152,
           5.9788], [-10.6286, 14.6436, 10.6738, -15.2093]], 5e-05, 0.0001)  # fmt: skip
    agrees(net.b[0], [[-11.8265], [-5.8238], [4.2346], [-7.7644], [-5.003], [-6.0732]], 5e-05, 0.0001)
    agrees(net.LW[1, 0], [[-28.4686, 17.7464, -10.1867, -26.2315, 28.9088, 27.1797]], 5e-05, 0.0001)
    agrees(net.b[1], -4.4138, 5e-05, 0.0001)
    printed = capsys.readouterr().out.splitlines()
    assert "TRAINLM, Epoch 0/500, MSE 0.376806/0, Gradient 0.527346/1e-10" in printed
    assert "TRAINLM, Minimum gradient reached, performance goal was not met." in printed


@pytest.mark.evidence("MATLAB", "traingdx", "minmax")
def test_traingdx_v4_validation(capsys):
    # Source: a public lab report or test file (address not recorded)
    release("R13")
    randn("seed", 78341223)
    P = colon(-1, 0.05, 1)
    T = np.sin(2 * np.pi * P) + 0.1 * randn(size(P))
    v = Struct()
    v.P = colon(-0.975, 0.05, 0.975)
    v.T = np.sin(2 * np.pi * v.P) + 0.1 * randn(size(v.P))
    rand("state", 0)
    rand(1, 209)
    net = newff(minmax(P), [5, 1], ["tansig", "purelin"], "traingdx")
    net.trainParam.epochs = 500
    net = init(net)
    net, tr = train(net, P, T, [], [], v)
    agrees(tr.epoch[-1], 136, 1e-12, 0.0001)
    agrees(tr.perf[[0, 25, 50, 75]], [[0.504647, 0.163593, 0.130259, 0.086869]], 5e-07, 0.0001)
    agrees(tr.perf[[100, 125, 136]], [[0.0492511, 0.0110016, 0.0102565]], 5e-08, 0.0001)
    printed = capsys.readouterr().out.splitlines()
    assert "TRAINGDX, Epoch 0/500, MSE 0.504647/0, Gradient 2.1201/1e-06" in printed
    assert "TRAINGDX, Validation stop." in printed


@pytest.mark.evidence("MATLAB", "distdelaynet", "trainlm")
def test_trainlm_distdelaynet():
    # Source: github:spetz911/neuro report/lab5.odt and src/lab5_2.m (R2011b)
    release("R2011b")
    rng(0)
    p1 = np.sin(4 * np.pi * colon(0, 0.01, 1))
    k = colon(0.92, 0.01, 4.07)
    p2 = np.cos(-2 * k**2 + 7 * k)
    t1 = -ones(size(p1))
    t2 = ones(size(p2))
    P = horzcat(repmat(p1, 1, 2), p2, repmat(p1, 1, 4), p2, repmat(p1, 1, 7), p2)
    T = horzcat(repmat(t1, 1, 2), t2, repmat(t1, 1, 4), t2, repmat(t1, 1, 7), t2)
    net = distdelaynet(Cell([colon(0, 4), colon(0, 4)]), 8, "trainlm")
    Ps, Pi, Ai, Ts = preparets(net, con2seq(P), con2seq(T))
    net.trainParam.epochs = 100
    net.trainParam.goal = 1e-5
    net, tr = train(net, Ps, Ts, Pi, Ai)
    agrees(tr.perf[0], 2.8269, 5e-05, 0.0001)
    agrees(tr.gradient[0], 8.8819, 5e-05, 0.0001)
    agrees(tr.perf[25], 0.056877, 5e-07, 0.0001)
    agrees(tr.perf[50], 0.022653, 5e-07, 0.0001)
    agrees(tr.perf[-1], 0.016932, 5e-07, 0.0001)
    agrees(tr.epoch[-1], 72, 1e-12, 0.0001)


@pytest.mark.evidence("MATLAB", "distdelaynet", "trainbr")
def test_trainbr_distdelaynet():
    # Source: github:spetz911/neuro report/lab5.odt and src/lab5_2.m (R2011b)
    release("R2011b")
    rng(0)
    p1 = np.sin(4 * np.pi * colon(0, 0.01, 1))
    k = colon(0.92, 0.01, 4.07)
    p2 = np.cos(-2 * k**2 + 7 * k)
    t1 = -ones(size(p1))
    t2 = ones(size(p2))
    P = horzcat(repmat(p1, 1, 2), p2, repmat(p1, 1, 4), p2, repmat(p1, 1, 7), p2)
    T = horzcat(repmat(t1, 1, 2), t2, repmat(t1, 1, 4), t2, repmat(t1, 1, 7), t2)
    net = distdelaynet(Cell([colon(0, 4), colon(0, 4)]), 8, "trainbr")
    Ps, Pi, Ai, Ts = preparets(net, con2seq(P), con2seq(T))
    net.trainParam.epochs = 100
    net.trainParam.goal = 1e-5
    net, tr = train(net, Ps, Ts, Pi, Ai)
    agrees(tr.perf[0], 2.8816, 5e-05, 0.0001)
    agrees(tr.gradient[0], 9.0647, 5e-05, 0.0001)
    agrees(tr.perf[25], 0.04185, 5e-06, 0.0001)
    agrees(tr.perf[100], 0.014726, 5e-07, 0.0001)
    agrees(tr.ssX[0], 62.1484, 5e-05, 0.0001)
    agrees(tr.gamk[25], 43.3027, 5e-05, 0.0001)
    agrees(tr.ssX[25], 226.8415, 5e-05, 0.0001)
