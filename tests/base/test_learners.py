"""The classifiers and regression models, against scikit-learn's own estimators and against their definitions."""

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from scipy import special, stats
from sklearn import neighbors, svm, tree

from nntoolbox import Cell
from nntoolbox import matlab as m
from nntoolbox.core.errors import ToolboxError
from nntoolbox.porting import port

RANDOM = np.random.default_rng(0)
X, NEW = RANDOM.normal(size=(90, 3)) * [1, 2, 3], RANDOM.normal(size=(40, 3)) * [1, 2, 3]
Y = X[:, 0] - X[:, 1] / 2 + RANDOM.normal(size=90) / 2
CLASSES = np.digitize(Y, [-0.7, 0.4]) + 1.0


def scores(model):
    return m.predict(model, NEW, nargout=2)[1]


def test_neighbours_vote():
    model = m.fitcknn(X, CLASSES, "NumNeighbors", 5, "Standardize", True, "DistanceWeight", "inverse")
    other = neighbors.KNeighborsClassifier(5, weights="distance").fit(X / X.std(axis=0), CLASSES)
    np.testing.assert_allclose(scores(model), other.predict_proba(NEW / X.std(axis=0)))


@pytest.mark.parametrize("kind", ["linear", "pseudoLinear", "quadratic", "naive"])
def test_posteriors_follow_bayes_rule(kind):
    members = [X[k == CLASSES] for k in (1, 2, 3)]
    pooled = sum((len(rows) - 1) * np.cov(rows.T) for rows in members) / 87
    spread = {"quadratic": lambda rows: np.cov(rows.T), "naive": lambda rows: rows.var(axis=0, ddof=1)}
    laws = [stats.multivariate_normal(rows.mean(axis=0), spread.get(kind, lambda _: pooled)(rows)) for rows in members]
    expected = special.softmax([law.logpdf(NEW) + np.log(len(x)) for law, x in zip(laws, members, strict=True)], 0)
    model = m.fitcnb(X, CLASSES) if kind == "naive" else m.fitcdiscr(X, CLASSES, "DiscrimType", kind)
    np.testing.assert_allclose(scores(model), expected.T, atol=1e-12)


def test_support_vector_machines():
    model = m.fitcsvm(X, Y > 0, "KernelFunction", "rbf", "KernelScale", 2, "BoxConstraint", 3)
    expected = svm.SVC(C=3, gamma=1 / 4, tol=1e-6).fit(X, Y > 0).decision_function(NEW)
    np.testing.assert_allclose(scores(model), np.outer(expected, [-1, 1]), atol=1e-3)
    line = m.fitcsvm([[0], [1], [3], [5]], [1, 1, 2, 2], "BoxConstraint", np.inf)
    assert (line.Beta, line.Bias) == pytest.approx((1, -2))
    spread = np.ptp(np.quantile(Y, [0.25, 0.75], method="hazen")) / 1.349
    expected = svm.SVR(C=spread, epsilon=spread / 10, gamma=1, tol=1e-6).fit(X, Y).predict(NEW)
    np.testing.assert_allclose(
        m.predict(m.fitrsvm(X, Y, "KernelFunction", "gaussian"), NEW).ravel(), expected, atol=1e-3
    )
    pairs = svm.SVC(kernel="linear", decision_function_shape="ovo", tol=1e-6).fit(X, CLASSES).decision_function(NEW)
    hinges = np.maximum(1 - pairs[:, :2], 0) / 2
    np.testing.assert_allclose(scores(m.fitcecoc(X, CLASSES))[:, 0], -hinges.mean(axis=1), atol=5e-3)


def test_a_regression_tree_and_its_pruning_at_any_scale():
    other = tree.DecisionTreeRegressor(min_samples_split=10, min_samples_leaf=3).fit(X, Y)
    model = m.fitrtree(1e-9 * X, 1e-9 * Y, "MinLeafSize", 3)
    np.testing.assert_allclose(1e9 * m.resubPredict(model).ravel(), other.predict(X))
    prices = other.cost_complexity_pruning_path(X, Y).ccp_alphas
    np.testing.assert_allclose(1e18 * model.PruneAlpha.ravel(), prices, rtol=1e-6)
    pruned = other.set_params(ccp_alpha=prices[4:6].mean()).fit(X, Y)
    np.testing.assert_allclose(1e9 * m.resubPredict(m.prune(model, "Level", 4)).ravel(), pruned.predict(X))
    gains = m.predictorImportance(model) * model.IsBranchNode.sum()
    assert 1e18 * gains.sum() == pytest.approx(Y.var() - 1e18 * m.resubLoss(model))
    assert m.fitrtree(X, Y, "MaxNumSplits", 3).Children[:3].tolist() == [[2, 3], [4, 5], [6, 7]]


def test_a_tree_of_the_irises():
    """The second level is the tree of the textbooks, with 6 of 150 wrong."""
    found = script("""
        load fisheriris; t = fitctree(meas, species); rules = evalc('view(prune(t, ''Level'', 2))');
        wrong = 150 * resubLoss(prune(t, 'Level', 2)); ends = predict(t, [NaN NaN 2.45 1; 1 1 2.44 NaN]);
        rng(1); [E, SE, leaves] = cvLoss(t, 'Subtrees', 'all'); rng(1); whole = kfoldLoss(crossval(t));
        view(t, 'Mode', 'graph');
    """)
    assert "1  if x3<2.45 then node 2 elseif x3>=2.45 then node 3 else setosa" in found["rules"]
    assert "3  if x4<1.75" in found["rules"]
    assert (found["wrong"], list(found["ends"])) == (pytest.approx(6), ["versicolor", "setosa"])
    assert found["E"][[0, -2, -1], 0] == pytest.approx([found["whole"], 1 / 3, 2 / 3])
    assert found["SE"][-1, 0] == pytest.approx(np.sqrt(2 / 9 / 150))
    assert found["leaves"][-3:, 0].tolist() == [3, 2, 1]


def test_each_fold_is_predicted_without_its_rows():
    x, y = X[:30], np.append(CLASSES[:29], 0)  # the last class is missing from its own fold
    gaps = np.linalg.norm(x[:, np.newaxis] - x, axis=2) + 1e9 * np.eye(30)
    folds = m.fitcknn(x, y, "Leaveout", "on")
    assert m.kfoldPredict(folds).ravel().tolist() == y[gaps.argmin(axis=1)].tolist()
    assert m.kfoldLoss(folds) == pytest.approx(np.mean(y[gaps.argmin(axis=1)] != y))
    held = m.fitrtree(X, Y, "Holdout", 0.2)
    rows = m.test(held.Partition).ravel()
    assert m.kfoldLoss(held) == pytest.approx(
        m.immse(m.predict(m.fitrtree(X[~rows], Y[~rows]), X[rows]), Y[rows, None])
    )


def test_a_loss_weights_the_classes_as_in_training():
    model = m.fitcknn([[0], [1], [2], [9]], [1, 1, 1, 2])
    assert m.loss(model, [[0], [0]], [1, 2]) == 0.25


def test_a_forest():
    m.rng(0)
    forest = m.TreeBagger(15, X, Y, "Method", "regression", "OOBVarImp", "on", "NVarToSample", "all")
    assert forest.OOBIndices.mean() == pytest.approx(1 / np.e, abs=0.04)
    assert forest.OOBPermutedPredictorDeltaError.argmin() == 2
    assert m.oobError(forest)[-1, 0] == pytest.approx(np.nanmean((m.oobPredict(forest).ravel() - Y) ** 2))
    assert m.resubLoss(forest) < m.oobError(forest, "Mode", "ensemble") < Y.var() / 2
    assert list(m.predict(m.TreeBagger(9, X, CLASSES), [[-3, 4, 0], [3, -4, 0]])) == ["1", "3"]


def test_names_tables_and_files():
    found = script("""
        a = [1; 2; 3; 7; 8; 9]; g = {'z'; 'z'; 'z'; 'b'; 'b'; 'b'}; T = table(g, a); new = table([0; 9], 'VariableNames', {'a'});
        models = {fitcecoc(T, 'g'), fitcsvm(T, 'g ~ a'), fitcnb(a, g), fitctree(a, g, 'MinParentSize', 2), fitcknn(a, g)};
        save m.mat models; s = load('m.mat'); said = '';
        for k = 1:5, f = s.models{k}; p = predict(f, new.a); said = [said p{:} f.ClassNames{:}]; end
        [p, ordered] = predict(fitcknn(T, 'g', 'ClassNames', {'z', 'b'}), new);
    """)  # noqa: E501
    assert found["said"] == "zbbz" * 5
    assert found["ordered"].tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: m.fitctree(X.T, CLASSES), "each observation is a row"),
        (lambda: m.fitcsvm(X, CLASSES), "two classes"),
        (lambda: m.fitcknn(X, CLASSES, "Prior", "uniform"), "Prior"),
        (lambda: m.fitcdiscr(X[:, [0, 0]], CLASSES), "pseudoLinear"),
        (lambda: m.fitctree(m.table(Cell(["a"])), 1), "not numeric"),
        (lambda: m.predict(m.fitcnb(X, CLASSES, "KFold", 2), X), "kfoldPredict"),
        (lambda: m.oobError(m.TreeBagger(1, X, CLASSES)), "OOBPrediction"),
    ],
)
def test_refusals_name_the_cause(call, message):
    with pytest.raises(ToolboxError, match=message):
        call()


def test_a_port_with_models_is_checked(tmp_path):
    (tmp_path / "baseline.m").write_text("""
        X = randn(30, 2); y = X(:, 1) > 0; model = fitcknn(X, y, 'NumNeighbors', 3);
        disp(mean(predict(model, X) == y)); folds = crossval(model, 'KFold', 3); disp(kfoldLoss(folds));
    """)
    report = port(tmp_path / "baseline.m").report
    assert report.is_checked
    assert not report.retries


def test_the_old_discriminant_takes_the_classes_as_equally_likely():
    classes, error, posteriors = m.classify(
        [[3], [2.9]], [[-1], [0], [1], [0], [5], [7]], [1, 1, 1, 1, 2, 2], nargout=3
    )
    assert (classes[1, 0], error, posteriors[0, 0]) == (1, 0, pytest.approx(0.5))


def test_the_number_of_neighbours_can_be_set_in_a_copy():
    found = script("a = fitcknn([0; 1; 2], [1 2 2]); b = a; b.NumNeighbors = 3; p = [predict(a, 0) predict(b, 0)];")
    assert found["p"].tolist() == [[1, 2]]


def test_a_template_reaches_the_machines():
    model = m.fitcecoc(X, Y > 0, "Learners", m.templateSVM("KernelFunction", "polynomial", "PolynomialOrder", 2))
    expected = svm.SVC(kernel="poly", degree=2, gamma=1, coef0=1).fit(X, Y > 0).predict(NEW)
    assert m.predict(model, NEW).ravel().tolist() == expected.tolist()
