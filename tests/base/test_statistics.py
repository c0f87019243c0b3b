"""The Statistics Toolbox's functions against an independent method, and on the examples of MATLAB's manual."""

import itertools

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from nntoolbox import Cell
from nntoolbox import matlab as m
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.porting import port

X = np.random.default_rng(1).normal(size=(60, 4))
Y = X[:, :1] - 2 * X[:, 2:3] + 0.1 * np.random.default_rng(2).normal(size=(60, 1))
IRIS, HALD = "load fisheriris; ", "load hald; "
CARS = "load carsmall; X = [Weight Horsepower Acceleration]; T = table(Weight, Acceleration, Model_Year, MPG); "

# A script that sets `a`, and its digits. They are recalled from the manual's examples or worked by hand, and were not
# compared with MATLAB or its pages, so each function here has another check too.
RECALLED = [
    (HALD + "a = pca(ingredients); a = a(:, 1:2)'", "-0.0678 -0.6785 0.0290 0.7309 -0.6460 -0.0200 0.7553 -0.1085"),
    (HALD + "[~, s, l, t] = princomp(ingredients); a = [s(1, :) l' t(1)]",
     "36.8218 -6.8709 -4.5909 0.3967 517.7969 67.4964 12.4054 0.2372 5.6803"),
    (HALD + "[c, ~, e] = pcacov(cov(ingredients)); a = [c(1, :) e(1)]", "-0.0678 -0.6460 0.5673 0.5062 86.5974"),
    (HALD + "a = pca(ingredients, 'VariableWeights', 'variance'); a = abs(a(1, :))", "2.7998 2.9940 3.9736 1.4180"),
    (HALD + "f = fitlm(ingredients, heat); a = [f.Coefficients.Estimate' f.Coefficients.SE(1) f.RMSE]",
     "62.405 1.5511 0.51017 0.10191 -0.14406 70.071 2.45"),
    (CARS + "f = fitlm(X, MPG); a = [f.Coefficients{1, 1:3} f.NumObservations f.RMSE f.Rsquared.Adjusted]",
     "47.977 3.8785 12.37 93 4.09 0.744"),
    (CARS + "f = fitlm(T, 'MPG ~ Weight + Acceleration'); a = f.Coefficients.Estimate", "45.155 -0.0082475 0.19694"),
    (CARS + "f = fitlm(T, 'MPG ~ Model_Year', 'CategoricalVars', 'Model_Year'); a = f.Coefficients.Estimate",
     "17.69 3.8839 14.02"),
    ("a = crosstab([1 1 2 3 1], [1 2 5 3 1])", "2 1 0 0 0 0 0 1 0 0 1 0"),
    ("a = tabulate([1 2 4 4 3 4])", "1 1 16.6667 2 1 16.6667 3 1 16.6667 4 3 50.0000"),
    ("a = dummyvar([1 1; 2 1; 1 3])", "1 0 1 0 0 0 1 1 0 0 1 0 0 0 1"),
    ("a = dummyvar(categorical({'Red'; 'Blue'; 'Green'}))", "0 0 1 1 0 0 0 1 0"),
    ("a = [rmse([1; 10; 9], [1; 9; 10]) rmse([2; 5; 10], [1; 9; 10]) mape([1 2; 10 5; 9 10], [1; 9; 10])]",
     "0.8165 2.3805 7.0370 48.1481"),
    ("a = [rmse([2; 10; 13], [1; 9; 10], 'Weights', [0.5; 0.25; 0.25]) mape([1 6 10 5], [2 6 0 3], 'omitzero')]",
     "1.7321 38.8889"),
    ("c = cvpartition(10, 'KFold', 3); h = cvpartition(351, 'Holdout', 0.3); a = [c.TestSize h.TrainSize]",
     "3 4 3 246"),
    ("p = [5.5 4.5 3.5; 5.5 4.5 4; 6 4 3; 6.5 5 4; 7 5.5 5; 7 5 4.5]; [a, t] = friedman(p, 3, 'off'); a = [a t{2, 5}]",
     "0.0010 13.76"),
    ("s = [82 86 79 83 84 85 86 87 74 82 78 75 76 77 79 79 77 78 82 79];"
     "g = [ones(1, 8) 2 * ones(1, 6) 3 * ones(1, 6)];"
     "a = [1e4 * anova1(s, g, 'off') kruskalwallis(s, g, 'off')]", "1.5264 0.0018"),
    ("[h, p, s] = chi2gof(0:5, 'Ctrs', 0:5, 'Frequency', [6 16 10 12 4 2], 'Expected', 50 * poisspdf(0:5, 1.96),"
     "'NParams', 1); a = [h p s.chi2stat s.df s.O]", "0 0.4654 2.5550 3 6 16 10 12 6"),
    ("load carbig; warning off; [h, p, k, c] = lillietest(MPG); [j, ~, b] = jbtest(MPG); a = [h p k c j b]",
     "1 0.001 0.0789 0.045 1 18.2275"),
    (IRIS + "g = grpstats(table(species, meas(:, 1)), 'species'); a = [g.GroupCount g.mean_Var2]'",
     "50 50 50 5.006 5.936 6.588"),
    (IRIS + "rng(1); [~, ~, d] = kmeans(meas, 3, 'Replicates', 5); a = sum(d)", "78.8514"),
    (IRIS + "f = fitcecoc(meas, species); a = mean(~strcmp(f.predict(meas), species))", "0.0067"),
]  # fmt: skip


@pytest.mark.parametrize(("source", "shown"), RECALLED, ids=range(len(RECALLED)))
def test_recalled_digits(source, shown):
    found = np.ravel(script(source + ";")["a"])
    digits = [len(text.partition(".")[2]) for text in shown.split()]
    assert [f"{value:.{count or 6}f}" for value, count in zip(found, digits, strict=True)] == [
        text if "." in text else f"{text}.000000" for text in shown.split()
    ]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=6, max_size=40), st.integers(2, 6))
def test_folds_cover_all_once_and_share_each_class_evenly(classes, k):
    c = m.cvpartition(classes, "KFold", k)
    tested = m.test(c, "all")
    assert (tested.sum(axis=1) == 1).all()
    assert (m.training(c, "all") == ~tested).all()
    for folds in (tested, m.crossvalind("Kfold", classes, k) == np.arange(1, k + 1)):
        assert np.ptp(folds.sum(axis=0)) <= 1
        assert all(np.ptp(folds[np.equal(classes, one)].sum(axis=0)) <= 1 for one in classes)
    held = m.test(m.cvpartition(classes, "Holdout", 0.3)).ravel()
    assert held.sum() == int(0.3 * len(classes))
    assert all(abs(held[np.equal(classes, one)].sum() - classes.count(one) * held.mean()) < 1 for one in classes)


def test_partitions_in_a_script():
    found = script("""
        g = categorical(repmat({'b'; 'a'}, 10, 1)); rng(3); c = cvpartition(g, 'KFold', 5);
        rng(3); same = isequal(c.test(2), test(cvpartition(g, 'KFold', 5), 2));
        other = ~isequal(test(c.repartition, 'all'), c.test('all'));
        h = cvpartition(20, 'HoldOut', 5); t = h.test; x = (1:20)';
        sizes = [sum(t) numel(x(h.training, :)) numel(t(3))];
        save c.mat c; s = load('c.mat'); kept = isequal(training(s.c, 1), c.training(1));
        [a, b] = crossvalind('HoldOut', g, 0.3); [p, q] = crossvalind('Resubstitution', 10, [0.3 0.8]);
        [~, one] = crossvalind('LeaveMOut', 10, 1); l = cvpartition(7, 'Leaveout');
        counts = [sum(a) sum(b) sum(a & b) sum(p) sum(q) sum(p & q) sum(one) l.NumTestSets];
        [y, k] = datasample(table(x, g), 20, 'Replace', false); drawn = isequal(y.x, k') && isequal(sort(y.x), x);
        weighted = sort(datasample(1:4, 2, 'Replace', false, 'Weights', [0 1 0 5]));
    """)
    assert all(found[name] for name in ("same", "other", "kept", "drawn"))
    assert found["sizes"].tolist() == [[5, 15, 1]]
    assert found["counts"].tolist() == [[14, 6, 0, 8, 3, 1, 1, 7]]
    assert found["weighted"].tolist() == [[2, 4]]


def fitted(x, y, new):
    return np.atleast_2d(new) @ np.linalg.lstsq(x, y)[0]


def test_leaving_one_out_gives_the_press_statistic():
    hat = X @ np.linalg.pinv(X)
    press = ((Y - hat @ Y).ravel() / (1 - hat.diagonal())) ** 2
    assert m.crossval("mse", X, Y, "Predfun", fitted, "Leaveout", 1) == pytest.approx(press.mean())
    each = m.crossval(lambda x, y, new, t: (fitted(x, y, new) - t) ** 2, X, Y, "Leaveout", 1)
    np.testing.assert_allclose(each.ravel(), press)


@pytest.mark.parametrize("options", [("Options", m.statset("TolFun", 0.1)), ("Direction", "backward", "NFeatures", 2)])
def test_selection_finds_the_columns_that_matter(options):
    kept = m.sequentialfs(lambda x, y, new, t: ((fitted(x, y, new) - t) ** 2).sum(), X, Y, "CV", 3, *options)
    assert kept.tolist() == [[True, False, True, False]]


def test_classperf_adds_up_validations_in_place():
    found = script("""
        cp = classperf({'s'; 's'; 's'; 'h'; 'h'}); classperf(cp, {'s'; 'h'}, [1 2]);
        classperf(cp, {'s'; 's'; ''}, logical([0 0 1 1 1]));
        a = [cp.CorrectRate cp.LastCorrectRate get(cp, 'Sensitivity') cp.InconclusiveRate ...
             cp.ValidationCounter];
        b = cp.CountingMatrix;
    """)
    np.testing.assert_allclose(found["a"], [[2 / 4, 1 / 2, 2 / 3, 1 / 5, 2]])
    assert found["b"].tolist() == [[2, 1], [1, 0], [0, 1]]


def test_against_scikit_learn():
    from sklearn import metrics, neighbors

    labels, scores, clusters = Y.ravel() > 0, X[:, 0].round(1), np.digitize(X[:, 1], [-0.5, 0.5])
    x, y, _, area = m.perfcurve(labels, scores, True, nargout=4)
    np.testing.assert_allclose(np.hstack([x, y]).T, metrics.roc_curve(labels, scores, drop_intermediate=False)[:2])
    assert area == pytest.approx(metrics.roc_auc_score(labels, scores))
    precision = m.perfcurve(labels, scores, 1, "XCrit", "reca", "YCrit", "prec", nargout=2)[1]
    np.testing.assert_allclose(precision[:0:-1, 0], metrics.precision_recall_curve(labels, scores)[0][:-1])
    expected = metrics.silhouette_samples(X, clusters, metric="sqeuclidean")
    np.testing.assert_allclose(m.silhouette(X, clusters, nargout=1).ravel(), expected)
    distances, places = neighbors.KDTree(X[:50], metric="cityblock").query(X[50:], 3)
    found = m.knnsearch(X[:50], X[50:], "K", 3, "Distance", "cityblock", nargout=2)
    np.testing.assert_allclose(found, [places + 1, distances])


def test_no_single_move_improves_the_online_phase():
    def total(members):
        return sum(((X[members == k] - X[members == k].mean(axis=0)) ** 2).sum() for k in set(members))

    members = m.kmeans(X, 3, "Start", X[:3], "OnlinePhase", "on").ravel()
    assert min(total(np.where(np.arange(60) == i, k, members)) for i in range(60) for k in (1, 2, 3)) == total(members)


def test_a_linear_model_has_the_textbook_intervals():
    design = np.column_stack([np.ones(60), X[:, :2], X[:, 0] * X[:, 1], X[:, :2] ** 2])
    model = m.fitlm(X[:, :2], Y, "quadratic")
    assert model.Formula == "y ~ 1 + x1*x2 + x1^2 + x2^2"
    assert list(m.fitlm(X, Y, "y ~ x1*x2 + x2^2 + x1^2").CoefficientNames) == list(model.CoefficientNames)
    hat = design @ np.linalg.pinv(design)
    reach = stats.t.ppf(0.975, 54) * np.sqrt(((Y - hat @ Y) ** 2).sum() / 54 * (1 + hat.diagonal()))
    bounds = m.predict(model, X[:, :2], "Prediction", "observation", nargout=2)[1]
    np.testing.assert_allclose(bounds, hat @ Y + np.outer(reach, [-1, 1]))
    np.testing.assert_allclose(m.coefCI(model), m.regress(Y, design, nargout=2)[1])
    twice = m.fitlm(np.vstack([X, X[:9]]), np.vstack([Y, Y[:9]]))
    np.testing.assert_allclose(m.predict(m.fitlm(X, Y, "Weights", 1 + (np.arange(60) < 9)), X), m.predict(twice, X))


def test_correlations_by_lag():
    x, y = X[:, 0] - X[:, 0].mean(), X[:, 1] - X[:, 1].mean()
    acf = [x[k:] @ x[: 60 - k] / (x @ x) for k in range(3)]
    np.testing.assert_allclose(m.autocorr(X[:, 0], 2, nargout=1), [acf])
    partial = m.parcorr(x, "NumLags", 2, "Method", "yule-walker", nargout=1)
    np.testing.assert_allclose(partial, [[1, acf[1], (acf[2] - acf[1] ** 2) / (1 - acf[1] ** 2)]])
    assert m.parcorr(x, 1, nargout=1)[0, 1] == pytest.approx(np.polyfit(x[:-1], x[1:], 1)[0])
    assert m.crosscorr(x, y, 1, nargout=1)[0, 2] == pytest.approx(x[:-1] @ y[1:] / np.sqrt((x @ x) * (y @ y)))


def test_signed_ranks():
    x = np.array([3, -1, 4, 1, -5, 9, 2, 6.0])
    ranks = stats.rankdata(np.abs(x))
    sums = np.array(list(itertools.product([0, 1], repeat=8))) @ ranks
    assert m.signrank(x, 0, "tail", "right") == pytest.approx((sums >= ranks[x > 0].sum()).mean())
    whole = (X[:, :2] * 4).round().T
    assert m.signrank(*whole) == pytest.approx(stats.wilcoxon(*whole, method="asymptotic").pvalue)
    assert m.signrank([0.3, 1.1], [0.1 + 0.2, 1.1]) == 1


@pytest.mark.parametrize(("count", "tolerance"), [(7, 1e-12), (30, 0.02), (60, 0.02)])
def test_p_values_of_rank_correlations(count, tolerance):
    """Beyond the exact sizes, SciPy has other approximations of the same chance."""
    x, y = X[:count, :1], X[:count, 3:] + 0.2 * X[:count, :1]
    exact = stats.kendalltau(x, y, method="exact").pvalue
    assert m.corr(x, y, "Type", "Kendall", nargout=2)[1] == pytest.approx(exact, abs=tolerance / 4)
    method = stats.PermutationMethod(np.inf) if count < 10 else None
    expected = stats.pearsonr(stats.rankdata(x), stats.rankdata(y), method=method).pvalue
    assert m.corr(x, y, "Type", "Spearman", nargout=2)[1] == pytest.approx(expected, abs=tolerance / 4)


def test_normality_tests_keep_p_in_range_and_leave_the_stream_alone():
    m.rng(1)
    with pytest.warns(ToolboxWarning, match="less than 0.001"):
        assert m.jbtest(np.arange(20) == 0, nargout=2) == (1, 0.001)
    assert m.rand() == pytest.approx(0.417022, abs=1e-6)


def test_charts():
    found = script("""
        boxplot([1:9 30 1:4], [repmat({'a'}, 1, 10) repmat({'b'}, 1, 4)]);
        outliers = get(findobj(gca, 'Tag', 'Outliers'), 'YData'); medians = get(findobj(gca, 'Tag', 'Median'), 'YData');
        c = confusionchart(figure, {'b', 'b', 'a', 'b'}, {'b', 'a', 'a', 'b'}, 'RowSummary', 'row-normalized');
        c.Title = 'Test'; counts = c.NormalizedValues; c.Normalization = 'column-normalized';
        shares = c.NormalizedValues;
        figure; h = heatmap(table([1; 1; 2], [5; 5; 6], [2; 4; 9]), 'Var1', 'Var2', 'ColorVariable', 'Var3');
        cells = h.ColorData; figure; l = plot(fitlm([0; 1; 2], [1; 4; 4])); fit = l(2).YData([1 end]);
        figure; q = qqplot([3 1 2]); x = get(q(1), 'XData');
        n = normplot([3 1 2]); z = get(n(1), 'YData');
        f = histfit(sin(1:100), 5); area = trapz(f(2).XData, f(2).YData);
    """)
    assert found["outliers"][1] == 30
    np.testing.assert_allclose(found["fit"], [[1.5, 4.5]])
    assert [line[0, 0] for line in found["medians"]] == [2.5, 5.5]
    assert (found["counts"].tolist(), found["shares"].tolist()) == ([[1, 0], [1, 2]], [[0.5, 0], [0.5, 1]])
    np.testing.assert_equal(found["cells"], [[3, np.nan], [np.nan, 9]])
    np.testing.assert_allclose([found["x"], found["z"]], [[stats.norm.ppf([1 / 6, 0.5, 5 / 6])]] * 2)
    assert found["area"] == pytest.approx(100 * 0.4 * 0.9973, rel=1e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: m.regress(Y, X.T), "each observation is a row"),
        (lambda: m.cvpartition(np.eye(3), "KFold", 2), "vec2ind"),
        (lambda: m.test(m.cvpartition(9, "KFold", 3), 4), "no set 4"),
        (lambda: m.dummyvar([0, 1]), "dummyvar"),
        (lambda: m.fitlm(X, Y, "y ~ x1 + x9"), "'x9'"),
        (lambda: m.fitlm(X, Y, "RobustOpts", "on"), "RobustOpts"),
        (lambda: m.predict(m.fitlm(X, Y), X.T), "4 columns"),
        (lambda: m.perfcurve(Cell(["a", "b"]), [1, 2], "c"), "not among the labels"),
    ],
)
def test_refusals_name_the_cause(call, message):
    with pytest.raises(ToolboxError, match=message):
        call()


def test_a_port_calls_the_libraries(tmp_path):
    (tmp_path / "thesis.m").write_text("""
        X = randn(30, 3); y = X * [1; 2; 0] + randn(30, 1); x = X(:, 1); g = randi(2, 30, 1);
        [c, s, l] = pca(X); b = regress(y, X); D = dummyvar(g); e = [rmse(x, y) mape(x, y) immse(x, y)];
        [~, ~, ~, auc] = perfcurve(g, y, 2); [h, p] = ttest2(x, y); [h2, p2] = vartest2(x, y); [h3, p3] = kstest(y);
        r = ranksum(x, y); a = anova1(X, [], 'off'); f = autocorr(y, 'NumLags', 3); near = knnsearch(X, X + 1);
        q = [tinv(0.9, 5) besselj(2, 1.5) gammainc(1, 2) iqr(y) skewness(y) kurtosis(y) geomean(g)];
    """)
    made = port(tmp_path / "thesis.m")
    assert made.report.is_checked
    assert not made.report.retries
    assert "nntoolbox.matlab" not in made.source


def test_kendall_with_ties_has_scipys_variance():
    x, y = (X[:, :2] * 2).round().T
    score = (np.sign(x - x[:, None]) * np.sign(y - y[:, None])).sum() / 2
    z = stats.norm.isf(stats.kendalltau(x, y).pvalue / 2) * (1 - 1 / abs(score))  # corrected for continuity
    assert m.corr(x[:, None], y[:, None], "Type", "Kendall", nargout=2)[1] == pytest.approx(2 * stats.norm.sf(z))


def test_components_take_weights_as_repeats_and_leave_out_gaps():
    np.testing.assert_allclose(m.pca(X, "Weights", 1 + (np.arange(60) < 9)), m.pca(np.vstack([X, X[:9]])))
    coefficients, scores = m.pca(np.vstack([[np.nan, 0, 0, 0], X]), "NumComponents", 2, nargout=2)
    np.testing.assert_allclose(scores, np.vstack([[np.nan] * 2, (X - X.mean(axis=0)) @ m.pca(X)[:, :2]]))
    assert [np.shape(found) for found in (coefficients, m.pca(X.T), m.princomp(X.T))] == [(4, 2), (60, 3), (60, 60)]


def test_scores_that_are_nan_can_count_as_wrong():
    x, y = m.perfcurve([1, 1, 0, 0], [np.nan, 0.8, np.nan, 0.2], 1, "ProcessNaN", "addtofalse", nargout=2)
    assert np.hstack([x, y]).tolist() == [[0.5, 0], [0.5, 0.5], [1, 0.5]]


def test_components_are_eigenvectors():
    variances, directions = np.linalg.eigh(np.corrcoef(X.T))
    coefficients, _, latent = m.pca(X, "VariableWeights", "variance", nargout=3)
    np.testing.assert_allclose(latent.ravel(), variances[::-1])
    np.testing.assert_allclose(abs(coefficients), abs(directions[:, ::-1]) * X.std(axis=0, ddof=1)[:, np.newaxis])
    *_, latent, tsquared = m.princomp(X, nargout=4)
    np.testing.assert_allclose(latent.ravel(), np.linalg.eigvalsh(np.cov(X.T))[::-1])
    centred = X - X.mean(axis=0)
    np.testing.assert_allclose(tsquared.ravel(), (centred @ np.linalg.inv(np.cov(X.T)) * centred).sum(axis=1))


def test_a_linear_model_has_scipys_tests():
    line, model = stats.linregress(X[:, 1], Y.ravel()), m.fitlm(X[:, 1], Y)
    found = [
        *model.Coefficients.SE.ravel(),
        model.Coefficients.pValue[1, 0],
        model.Rsquared.Ordinary,
        m.coefTest(model),
    ]
    np.testing.assert_allclose(found, [line.intercept_stderr, line.stderr, line.pvalue, line.rvalue**2, line.pvalue])
    groups = np.arange(60) % 3
    expected = stats.f_oneway(*(Y[groups == k, 0] for k in range(3))).pvalue
    assert m.coefTest(m.fitlm(groups, Y, "CategoricalVars", 1)) == pytest.approx(expected)


def test_errors_and_summaries_against_the_libraries():
    from sklearn import metrics, preprocessing

    x, y, weights, groups = X[:, 0], Y.ravel(), abs(X[:, 1]), np.arange(60) ** 2 % 7 + 1
    assert m.rmse(x, y, "Weights", weights) == pytest.approx(
        metrics.root_mean_squared_error(y, x, sample_weight=weights)
    )
    assert m.mape(x, y) == pytest.approx(100 * metrics.mean_absolute_percentage_error(y, x))
    np.testing.assert_equal(m.dummyvar(groups), preprocessing.label_binarize(groups, classes=range(1, 6)))
    np.testing.assert_equal(m.tabulate(groups, nargout=1)[:, 1], np.bincount(groups)[1:])
    test = stats.chi2_contingency(stats.contingency.crosstab(groups, y > 0).count, correction=False)
    assert m.crosstab(groups, y > 0, nargout=3)[1:] == pytest.approx((test.statistic, test.pvalue))
    gaps = np.append(x, np.nan)
    found = [m.iqr(x), m.nanvar(gaps), m.nanmedian(gaps)]
    np.testing.assert_allclose(found, [stats.iqr(x, interpolation="hazen"), x.var(ddof=1), np.median(x)])


def test_normality_tests_against_scipy():
    x = X[:, 0] + 0.2 * X[:, 0] ** 2
    fit = stats.goodness_of_fit(stats.norm, x, statistic="ks", n_mc_samples=1999, rng=0)
    _, p, distance, critical = m.lillietest(x, nargout=4)
    assert (distance, p) == (pytest.approx(fit.statistic), pytest.approx(fit.pvalue, abs=0.03))
    assert critical == pytest.approx(0.895 / (60**0.5 - 0.01 + 0.85 / 60**0.5), rel=0.02)  # Stephens (1974)
    null = stats.jarque_bera(np.random.default_rng(5).normal(size=(4000, 60)), axis=1).statistic
    _, p, statistic = m.jbtest(x, nargout=3)
    assert statistic == pytest.approx(stats.jarque_bera(x).statistic)
    assert p == pytest.approx((null >= statistic).mean(), abs=0.02)
    counts, expected = [6, 16, 10, 18], [8, 12, 14, 16]
    p = m.chi2gof(
        np.arange(4), "Ctrs", np.arange(4), "Frequency", counts, "Expected", expected, "NParams", 1, nargout=2
    )[1]
    assert p == pytest.approx(stats.chisquare(counts, expected, 1).pvalue)


@pytest.mark.parametrize(
    ("name", "parameters", "law"),
    [
        ("t", [3], stats.t(3)), ("chi2", [3], stats.chi2(3)), ("f", [3, 5], stats.f(3, 5)),
        ("gam", [2, 3], stats.gamma(2, scale=3)), ("beta", [2, 5], stats.beta(2, 5)),
        ("exp", [3], stats.expon(scale=3)),
        ("logn", [1, 2], stats.lognorm(2, scale=np.e)), ("wbl", [2, 3], stats.weibull_min(3, scale=2)),
        ("unif", [2, 3], stats.uniform(2, 1)), ("bino", [9, 0.3], stats.binom(9, 0.3)),
        ("poiss", [3], stats.poisson(3)),
    ],
)  # fmt: skip
def test_random_numbers_have_their_distribution(name, parameters, law):
    m.rng(0)
    draws, places = getattr(m, f"{name}rnd")(*parameters, 2000, 1), law.ppf([0.1, 0.5, 0.9])
    np.testing.assert_allclose((draws <= places).mean(axis=0), law.cdf(places), atol=0.04)


def test_comparisons_after_an_analysis_of_variance():
    x, groups = X[:, 0] + np.arange(60) / 40, np.digitize(np.arange(60), [15, 35])
    samples, found = [x[groups == k] for k in range(3)], m.anova1(x, groups, "off", nargout=3)[2]
    tukey, pairs = stats.tukey_hsd(*samples), np.triu_indices(3, 1)
    low, high = tukey.confidence_interval()
    expected = np.column_stack([part[pairs] for part in (low, tukey.statistic, high, tukey.pvalue)])
    np.testing.assert_allclose(m.multcompare(found)[:, 2:], expected, atol=1e-7)
    for test in (
        lambda: m.kruskalwallis(X[:, :2].round(), [], "off", nargout=3),
        lambda: m.friedman(X[:, :2], 2, "off", nargout=3),
    ):
        p, _, found = test()  # of two groups, every correction leaves the test's own p
        for method in ("hsd", "lsd", "bonferroni", "dunn-sidak", "scheffe"):
            assert m.multcompare(found, "CType", method, "Display", "off")[0, 5] == pytest.approx(p)


def test_signs_and_a_known_deviation():
    x = X[:, 0]
    assert m.signtest(x, 0.3) == pytest.approx(stats.binomtest(int((x > 0.3).sum()), 60).pvalue)
    assert m.signtest(x, 0.3, "Method", "approximate") == pytest.approx(m.signtest(x, 0.3), abs=0.005)
    _, p, interval = m.ztest(x, 0.3, 2, nargout=3)
    assert p == pytest.approx(2 * stats.norm.sf(abs(x.mean() - 0.3) * 60**0.5 / 2))
    np.testing.assert_allclose(interval.ravel(), stats.norm.interval(0.95, x.mean(), 2 / 60**0.5))
