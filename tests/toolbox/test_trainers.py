"""One contract for every training function, and each method against an independent statement of it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize_scalar

import nntoolbox
from nntoolbox import *
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.core.registry import registered
from nntoolbox.training.objective import TrainingObjective

UNSUPERVISED = {"trainbu", "trainbuwb", "trainru"}
TRAINERS = sorted(registered("training function").keys() - UNSUPERVISED)
SEARCHES = sorted(registered("line search"))
X = np.linspace(-1, 1, 30)[None]
T = np.sin(3 * X)


def small(trainFcn, **parameters):
    net = newff([[-1, 1]], [4, 1], ["tansig", "purelin"], trainFcn)
    net.trainParam = {"epochs": 15} | parameters
    return net


@pytest.mark.parametrize("trainFcn", TRAINERS)
class TestContract:
    def test_it_lowers_the_error_and_records_it(self, trainFcn):
        before = small(trainFcn)
        net, tr = train(before, X, T)
        assert tr.perf[0] == pytest.approx(mse(T - before(X)))
        assert tr.perf[-1] == pytest.approx(mse(T - net(X)))
        assert tr.perf[-1] < 0.9 * tr.perf[0]
        assert (tr.stop, tr.num_epochs, tr.epoch.tolist()) == ("Maximum epoch reached.", 15, list(range(16)))
        assert all(tr[state].shape == (16,) for state in tr.states)

    def test_it_stops_at_the_goal(self, trainFcn):
        start = small(trainFcn)
        start.trainParam.goal = 0.95 * mse(T - start(X))
        _, tr = train(start, X, T)
        assert tr.stop == "Performance goal met."
        assert tr.perf[-1] <= start.trainParam.goal < tr.perf[:-1].min()

    def test_a_network_that_meets_its_goal_is_unchanged(self, trainFcn):
        net, tr = train(start := small(trainFcn, goal=1e9), X, T)
        assert tr.epoch.tolist() == [0]
        assert_array_equal(getwb(net), getwb(start))

    def test_it_stops_when_the_time_is_up(self, trainFcn):
        _, tr = train(small(trainFcn, time=0), X, T)
        assert (tr.stop, tr.num_epochs) == ("Maximum time elapsed.", 0)

    def test_it_stops_at_a_small_gradient_or_says_that_it_will_not(self, trainFcn):
        if "gradient" in getattr(nntoolbox, trainFcn).states:
            assert tuple(train(small(trainFcn, min_grad=1e9), X, T))[1].stop == "Minimum gradient reached."
        else:
            with pytest.warns(ToolboxWarning, match="does not use net.trainParam.min_grad"):
                train(small(trainFcn, min_grad=1e9), X, T)

    def test_validation_stops_it_and_the_best_weights_come_back(self, trainFcn):
        start = small(trainFcn, epochs=200, max_fail=3)
        net, tr = train(start, X, T, [], [], Struct(P=X, T=start(X)))
        assert (tr.stop, tr.best_epoch, tr.val_fail[-1]) == ("Validation stop.", 0, 3)
        assert_array_equal(getwb(net), getwb(start))

    def test_it_repeats_under_a_seed_and_leaves_its_arguments_alone(self, trainFcn):
        start, x, t = feedforwardnet(3, trainFcn), X.copy(), T.copy()
        start.trainParam.epochs = 5
        x.flags.writeable = t.flags.writeable = False
        results = []
        for _ in range(2):
            rng(3)
            results.append(getwb(train(start, x, t)))
        assert_array_equal(*results)
        assert not isconfigured(start)

    def test_unknown_targets_and_inputs_are_left_out(self, trainFcn):
        start = small(trainFcn, epochs=4)
        rng(1)
        expected = getwb(train(start, X, T))
        rng(1)
        assert_allclose(getwb(train(start, np.c_[X, 0.3, np.nan], np.c_[T, np.nan, 9])), expected, rtol=1e-7)

    def test_a_weight_that_does_not_learn_stays(self, trainFcn):
        start = small(trainFcn)
        start.inputWeights[0, 0].learn = False
        net = train(start, X, T)
        assert_array_equal(net.IW[0, 0], start.IW[0, 0])
        assert (net.b[0] != start.b[0]).all()

    @pytest.mark.parametrize("kind", ["closed NARX", "Elman", "distributed delay"])
    def test_it_trains_through_time(self, trainFcn, kind):
        u = con2seq(np.sin(np.arange(40) / 2))
        y = con2seq(0.5 * np.cos(np.arange(40) / 2))
        if kind == "closed NARX":
            net, data = narxnet([0, 1], [1, 2], 3, "closed", trainFcn), (u, [], y)
        else:
            net = elmannet(1, 3, trainFcn) if kind == "Elman" else distdelaynet([[0, 1], [0, 2]], 3, trainFcn)
            data = u, y
        net.divideFcn, net.trainParam.epochs = "", 40
        Xs, Xi, Ai, Ts = preparets(net := configure(net, u, y), *data)
        net, tr = train(net, Xs, Ts, Xi, Ai)
        assert tr.perf[-1] == pytest.approx(perform(net, Ts, net(Xs, Xi, Ai)))
        assert tr.perf[-1] < 0.8 * tr.perf[0]

    def test_an_interrupt_at_a_prompt_keeps_the_best_network_so_far(self, trainFcn, monkeypatch, capsys):
        calls, use = iter(range(25)), TrainingObjective.use

        def use_until_interrupted(self, w):
            if next(calls, 0) == 24:
                raise KeyboardInterrupt
            use(self, w)

        monkeypatch.setattr("nntoolbox.training.loop.is_at_a_prompt", lambda: True)
        monkeypatch.setattr(TrainingObjective, "use", use_until_interrupted)
        net, tr = train(small(trainFcn, epochs=1000), X, T)
        assert tr.stop == "User stop."
        assert mse(T - net(X)) == pytest.approx(tr.perf.min())
        assert "best network so far" in capsys.readouterr().err


def quadratic_problem(trainFcn, epochs, **parameters):
    """A linear network, and its performance's gradient and Hessian by the flat weights, worked out by hand."""
    P, t = randn(3, 12), randn(1, 12)
    net = setwb(newlin(P, t), randn(4, 1))
    net.trainFcn = trainFcn
    net.trainParam = {"epochs": epochs, "min_grad": 0} | parameters
    A = np.vstack([np.ones(12), P])
    return net, P, t, lambda w: -2 * A @ (t[0] - w @ A) / 12, 2 * A @ A.T / 12


@pytest.mark.evidence("method", "traingdm")
def test_traingdm_follows_its_formula():
    net, P, t, gradient, _ = quadratic_problem("traingdm", 7, lr=0.05, mc=0.8)
    w = getwb(net).ravel()
    step = -0.05 * gradient(w)
    for _ in range(7):
        step = 0.8 * step - 0.2 * 0.05 * gradient(w)
        w = w + step
    assert_allclose(getwb(train(net, P, t)).ravel(), w)


@pytest.mark.evidence("method", "{trainFcn}")
@pytest.mark.parametrize("trainFcn", ["traincgf", "traincgp", "traincgb", "trainbfg", "trainoss"])
def test_with_exact_searches_each_direction_rule_is_the_linear_conjugate_gradient_method(trainFcn):
    net, P, t, gradient, hessian = quadratic_problem(trainFcn, 3, searchFcn="srchhyb", beta=1e-9, scale_tol=1e6)
    w = getwb(net).ravel()
    direction = residual = -gradient(w)
    for _ in range(3):
        w = w + residual @ residual / (direction @ hessian @ direction) * direction
        direction = -gradient(w) + gradient(w) @ gradient(w) / (residual @ residual) * direction
        residual = -gradient(w)
    assert_allclose(getwb(train(net, P, t)).ravel(), w, atol=1e-6)


def weights_gradient_and_step(start, epochs):
    start.trainParam.epochs = epochs
    net, tr = train(start, X, T)
    net.trainFcn = "traingd"
    net.trainParam = {"epochs": 1, "lr": 1}
    return getwb(net), getwb(net) - getwb(train(net, X, T)), tr.a[-1]


@pytest.mark.evidence("method", "trainbfg")
@pytest.mark.parametrize("hidden", [2, 12])
def test_trainbfg_steps_along_the_textbook_bfgs_direction(hidden):
    start = newff([[-1, 1]], [hidden, 1], ["tansig", "purelin"], "trainbfg")
    (w, g, _), H = weights_gradient_and_step(start, 0), np.eye(start.numWeightElements)
    for epoch in range(1, 13):
        new_w, new_g, step = weights_gradient_and_step(start, epoch)
        assert_allclose(new_w, w - step * H @ g, atol=1e-8)
        s, y, w, g = new_w - w, new_g - g, new_w, new_g
        keep = np.eye(len(H)) - s @ y.T / (y.T @ s)
        H = keep @ H @ keep.T + s @ s.T / (y.T @ s)


@pytest.mark.parametrize("trainFcn", ["trainbfg", "trainoss", "traincgb"])
def test_the_first_trial_step_would_remove_the_whole_error(trainFcn):
    # With this rule, 27 runs of trainbfg give the weights of network_9.mat in
    # github:joaorosapaiss/Conhecimento-e-Raciocinio. Here the trial is 2% too long, and so is accepted as it is.
    net = newlin([[-1, 1]], 1)
    net.biasConnect, net.trainFcn = 0, trainFcn
    net.trainParam.epochs = 1
    p, t = np.array([0.1, 0.2, 0.3]), np.array([1.2, 1.6, 3.2])
    _, tr = train(net, p, t)
    assert tr.a[1] == pytest.approx(2 * np.mean(t**2) / np.mean(2 * p * t) ** 2, rel=1e-12)


@pytest.mark.evidence("method", "traincgb")
def test_traincgb_takes_beales_directions_with_powells_restarts():
    # Powell, "Restart procedures for the conjugate gradient method" (1977), with no third term until a restart.
    start = newff([[-1, 1]], [4, 1], ["tansig", "purelin"], "traincgb")
    (w, g, _), anchor, terms = weights_gradient_and_step(start, 0), None, []
    p = -g
    for epoch in range(1, 13):
        new_w, new_g, step = weights_gradient_and_step(start, epoch)
        assert_allclose(new_w, w + step * p, atol=1e-8)
        y, size = new_g - g, (new_g.T @ new_g).item()
        two = -new_g + (new_g.T @ y) / (p.T @ y) * p
        three = two if anchor is None else two + (new_g.T @ anchor[1]) / (anchor[0].T @ anchor[1]) * anchor[0]
        restarts = abs(new_g.T @ g) >= 0.2 * size or not 0.8 * size <= -three.T @ new_g <= 1.2 * size
        terms.append(2 if restarts or anchor is None else 3)
        anchor, p, w, g = (p, y) if restarts else anchor, two if restarts else three, new_w, new_g
    assert set(terms) == {2, 3}


@pytest.mark.parametrize("search", SEARCHES)
def test_a_setting_of_another_search_gets_a_warning(search):
    changes = {"scale_tol": 1, "alpha": 0.6, "beta": 0.9, "delta": 3, "gama": 0.45, "low_lim": 0.45, "up_lim": 0.12}
    start = small("traincgf", searchFcn=search)
    usual = getwb(train(start, X, T))
    for name in changes.keys() - getattr(nntoolbox, search).defaults.keys():
        net = start.copy()
        net.trainParam[name] = changes[name]
        with pytest.warns(ToolboxWarning, match=f"does not use net.trainParam.{name}. Only other"):
            assert_array_equal(getwb(train(net, X, T)), usual)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("trainFcn", ["traincgf", "traincgp", "traincgb", "trainbfg", "trainoss"])
def test_every_search_serves_every_direction(trainFcn, search):
    _, tr = train(small(trainFcn, searchFcn=search, epochs=60), X, T)
    assert (np.diff(tr.perf) <= 0).all()
    assert tr.perf[-1] < 0.02


@pytest.mark.evidence("method", "{search}")
@pytest.mark.parametrize("search", ["srchgol", "srchbre"])
@given(st.floats(1e-4, 50), st.floats(0.1, 10))
def test_searches_by_value_find_the_minimum_that_scipy_finds(search, centre, width):
    def bowl(a):
        return np.hypot(1, (a / centre - 1) / width) + 0.1 * (a / centre - 1) ** 4

    def with_slope(a):
        return bowl(a), (bowl(a + 1e-6 * centre) - bowl(a)) / (1e-6 * centre)

    best = minimize_scalar(bowl, bounds=(0, 3 * centre), options={"xatol": 1e-6 * centre}).x
    assert getattr(nntoolbox, search)(with_slope) == pytest.approx(best, rel=0.1)


@pytest.mark.evidence("method", "{search}")
@pytest.mark.parametrize("search", ["srchcha", "srchhyb", "srchbac"])
@given(st.floats(1e-3, 30))
def test_searches_by_slope_meet_wolfes_conditions(search, centre):
    def f(a):
        return np.sqrt(1 + (a / centre - 1) ** 2), (a / centre - 1) / centre / np.sqrt(1 + (a / centre - 1) ** 2)

    step = getattr(nntoolbox, search)(f)
    assert f(step)[0] <= f(0)[0] + 0.001 * step * f(0)[1]
    assert f(step)[1] >= 0.1 * f(0)[1]


@pytest.mark.evidence("method", "trainlm")
@pytest.mark.parametrize("hidden", [3, 40, 120])
def test_a_trainlm_step_solves_the_damped_normal_equations(hidden):
    x, t = randn(3, 300), randn(1, 300)
    net = newff(minmax(x), [hidden, 1], ["tansig", "purelin"])
    net.trainParam = {"epochs": 1, "mu": 5}
    a = np.tanh(net.IW[0, 0] @ x + net.b[0])
    delta = net.LW[1, 0].T * (1 - a**2)
    J = np.vstack([delta, *(delta * row for row in x), np.ones(300), a])
    step = np.linalg.solve(J @ J.T / 300 + 5 * np.eye(len(J)), J @ (t - net(x)).T / 300)
    assert_allclose(getwb(train(net, x, t)), getwb(net) + step, atol=1e-12)


@pytest.mark.parametrize("trainFcn", ["trainb", "traingd", "trainlm"])
@pytest.mark.parametrize("samples", [2000, 45_000])
def test_compressed_data_train_a_linear_network_as_the_whole_data_do(trainFcn, samples, monkeypatch):
    P = randn(3, samples) + 2
    t = [[1, -2, 0.5], [0, 1, 1]] @ P + 0.1 * randn(2, samples)
    net = newlin(P, t, 0, 0.5 * maxlinlr(P, "bias"))
    net.trainFcn = trainFcn
    net.trainParam.epochs = 30
    quick, quick_record = train(net, P, t)
    monkeypatch.setattr("nntoolbox.training.subsets.compressed_loss", lambda loss: loss)
    slow, slow_record = train(net, P, t)
    assert_allclose(getwb(quick), getwb(slow), atol=1e-9)
    assert_allclose(quick_record.perf, slow_record.perf, rtol=1e-9)


def test_a_diverging_run_stops_with_a_reason_and_finite_weights():
    net, tr = train(newlin([[0, 1]], 1, 0, 50), [1, 2], [1, 3])
    assert "no longer finite" in tr.stop
    assert tr.num_epochs < 1000
    assert np.isfinite(getwb(net)).all()


@pytest.mark.parametrize("trainFcn", ["trainlm", "trainbr", "trainbfg"])
def test_a_network_too_large_for_a_square_matrix_is_refused(trainFcn):
    with pytest.raises(ValueError, match="trainscg"):
        train(feedforwardnet(100, trainFcn), rand(200, 3), rand(1, 3))


def test_unused_parameters_get_one_warning_with_the_nearest_name():
    net = small("trainlm", epoch=3)
    with pytest.warns(ToolboxWarning, match="Did you mean 'epochs'") as caught:
        train(train(net, X, T), X, T)
    assert len(caught) == 1


def test_unreachable_targets_get_one_warning():
    net = newff([[-1, 1]], [2, 1], ["tansig", "logsig"])
    with pytest.warns(ToolboxWarning, match="logsig gives only 0 to 1") as caught:
        train(train(net, X, T), X, T)
    assert len(caught) == 1


@pytest.mark.parametrize(("field", "value"), [("mu_inc", 1), ("epochs", -1), ("mu", 0), ("epochs", [1, 2])])
def test_impossible_parameters_are_refused_by_name(field, value):
    with pytest.raises(ValueError, match=f"trainParam.{field}"):
        train(small("trainlm", **{field: value}), X, T)


def test_later_releases_print_their_own_lines(capsys):
    train(small("trainlm", showCommandLine=True, show=2, epochs=3), X, T)
    lines = capsys.readouterr().out.splitlines()[3:]  # after the heading
    assert [line.split(",")[0] for line in lines[:3]] == ["Epoch 0/3", "Epoch 2/3", "Epoch 3/3"]
    assert lines[0].endswith("Mu 0.001/10000000000, Validation Checks 0/6")
    assert lines[3] == "Training with TRAINLM completed: Maximum epoch reached."


@pytest.mark.parametrize("watched", [True, False])
def test_a_long_run_shows_a_bar_only_on_a_terminal(watched, monkeypatch, capsys):
    monkeypatch.setattr("nntoolbox.training.progress._BAR_AFTER_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: watched)
    train(small("traingd"), X, T)
    assert ("traingd" in capsys.readouterr().err) == watched


@pytest.mark.parametrize("mode", ["sample", "time", "sampletime", "value"])
def test_each_sets_performance_is_that_under_its_mask(mode):
    x = Cell([randn(1, 8) for _ in range(9)])
    t = Cell([randn(2, 8) for _ in range(9)])
    net = timedelaynet([0, 1], 2)
    net.divideMode, net.trainParam.epochs = mode, 2
    net, tr = train(net, x, t)
    for mask, best in ((tr.trainMask, tr.best_perf), (tr.valMask, tr.best_vperf), (tr.testMask, tr.best_tperf)):
        assert perform(net, gmultiply(t, mask), net(x)) == pytest.approx(best)


def test_a_transfer_function_of_ones_own_trains_like_the_one_it_equals():
    own = transfer_function("own", lambda n: 1 / (1 + np.exp(-n)), lambda n, a: a * (1 - a), (0, 1), (-4, 4))
    results = []
    for function in (own, "logsig"):
        rng(0)
        net = newff([[-1, 1]], [3, 1], [function, "purelin"])
        net.trainParam.epochs = 5
        results.append(getwb(train(net, X, T)))
    assert_allclose(*results, rtol=1e-8)
