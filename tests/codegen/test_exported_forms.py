"""Exported .m files under `run`, 'MatrixOnly' in both languages, and formulas as expressions."""

import runpy
import warnings

import numpy as np
import pytest
from exported_cases import UNUSUAL, every_operation, matrix_only_case, one_layer
from network_families import FAMILIES, example, side_by_side

from nntoolbox import *
from nntoolbox.codegen.expression import OPERATIONS, traced, variable
from nntoolbox.core.declarations import TOOLBOX, declared_in
from nntoolbox.functions.transfer import Transfer
from nntoolbox.functions.weighting import WeightFunction
from nntoolbox.translator import run

RECORDS = [declared.function for declared in declared_in(TOOLBOX).values()]
TRANSFERS = [record for record in RECORDS if isinstance(record, Transfer)]
WEIGHTINGS = [record for record in RECORDS if isinstance(record, WeightFunction) and record.formula]
CASES = [(family, 1) for family in FAMILIES] + [("custom", seed) for seed in range(2, 12)]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def script(text):
    with open("main.m", "w") as file:
        file.write(text)
    run("main.m")


def in_python(net, arguments, count, *options):
    results = runpy.run_path(str(genFunction(net, "model.py", *options)))["model"](
        *arguments, **({"nargout": count} if options else {})
    )
    return results if count > 1 else [results]


def in_matlab(net, arguments, count, *options):
    genFunction(net, "model.m", *options)
    save("in.mat", **{f"x{k}": value for k, value in enumerate(arguments)})
    given, taken = (", ".join(f"{name}{k}" for k in range(n)) for name, n in (("v.x", len(arguments)), ("y", count)))
    script(f"v = load('in.mat'); [{taken}] = model({given}); save out.mat y*")
    return [load("out.mat")[f"y{k}"] for k in range(count)]


both_languages = pytest.mark.parametrize("exported", [in_python, in_matlab])


def assert_agree(got, want):
    for one, other in zip(got, want, strict=True):
        np.testing.assert_allclose(np.atleast_2d(side_by_side(one)), side_by_side(other), rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize(("family", "seed"), CASES)
def test_a_script_runs_the_m_file(family, seed):
    net, P, _, Pi, Ai = example(family, seed)
    arguments = [[] if value is None else value for value in (P, Pi, Ai)]
    assert_agree(in_matlab(net, arguments, 1), [sim(net, P, Pi, Ai)])


@both_languages
@pytest.mark.parametrize(("family", "seed"), CASES)
def test_matrix_only_agrees_with_sim(exported, family, seed):
    net, arguments, results = matrix_only_case(example(family, seed))
    assert_agree(exported(net, arguments, len(results), "MatrixOnly", "yes"), results)


@both_languages
@pytest.mark.parametrize("function", TRANSFERS + WEIGHTINGS, ids=lambda record: record.name)
def test_every_formula_is_what_the_network_computes(exported, function):
    net, P = one_layer(function)
    assert_agree(exported(net, [P], 1), [sim(net, P)])


def test_the_formula_that_each_back_end_is_tried_on_has_every_operation():
    used = {part.operation for part in traced(every_operation, variable("n")).walk(set())}
    assert OPERATIONS - used == {"matmul"}


@both_languages
def test_a_users_formula_is_exported(exported):
    net, P = one_layer(transfer_function("sin", every_operation, lambda n, a: 1))
    assert_agree(exported(net, [P / 1000], 1), [sim(net, P / 1000)])


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (lambda n: n if n > 0 else 0 * n, "np.where"),
        (lambda n: np.floor(n), "np.floor"),
        (lambda n: n / n.sum(), "axis=0"),
        (lambda n: np.asarray(n), "converts"),
        (lambda n: n * np.array([[1], [2]]), "array of constants"),
        (lambda n: np.exp(n, out=n), "in place"),
        (lambda n: n / n.shape[0], "shape"),
    ],
)
def test_other_code_is_refused(tmp_path, formula, cause):
    net = newff([[0, 1]], [2], [transfer_function("odd", formula, lambda n, a: 1)])
    with pytest.raises(ValueError, match=f"odd is not a formula.*{cause}"):
        genFunction(net, "model.py")
    assert not list(tmp_path.iterdir())


@both_languages
@pytest.mark.parametrize("make", UNUSUAL)
def test_unusual_networks_are_exported(exported, make):
    net, P = make()
    assert_agree(exported(net, [P], 1), [sim(net, P)])


@both_languages
def test_far_from_every_sample_the_nearest_answers(exported):
    classes = exported(newpnn([0, 10, 20], ind2vec([1, 2, 3])), [np.array([[1.0, 11, 14, 24]])], 1)[0]
    assert vec2ind(classes).tolist() == [[1, 2, 2, 3]]
    assert exported(newgrnn([0, 100, 200], [5, 6, 7]), [np.array([[160.0, -900]])], 1)[0].tolist() == [[7, 5]]


@both_languages
def test_a_matrix_for_a_network_with_delays_is_noticed(exported, capsys):
    with warnings.catch_warnings(record=True, action="always") as caught:
        exported(newlin([[0, 1]], 1, [0, 1]), [np.array([[1.0, 2, 3]])], 1)
    assert "see only zeros" in "".join([*capsys.readouterr(), *(str(warning.message) for warning in caught)])


def test_a_script_writes_a_m_file(tmp_path):
    script("genFunction(newlin([0 1], 1), 'line1'); genFunction(newlin([0 1], 1), 'MatrixOnly', 'yes');")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["line1.m", "main.m", "neural_function.m"]
