"""The optimisers, on problems whose answers are known: by hand, or from Octave's solvers."""

import re

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401

from nntoolbox import Struct, matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning

SETUP = """rng(1); rosen = @(x) 100*(x(2)-x(1)^2)^2 + (1-x(1))^2; bowl = @(x) sum((x - [1 -2]).^2);
disk = @(x) deal(x(1)^2 + x(2)^2 - 1, []); plane = @(x) x(1) + x(2); n = [];
"""

# A program that ends in an expression => its value => the tolerance. Those not plain by hand are Octave's.
KNOWN = """
[x, f, e, o, p, s] = ga(bowl, 2, gaoptimset('StallGenLimit', 200)); [x size(p) size(s) f-min(s)] => 1 -2 50 2 50 1 0 => 0.1
ga(@(x) (x - 25)^2, 1, gaoptimset('PopInitRange', [0; 10])) => 25 => 0.1
ga(bowl, 2, n, n, n, n, [2 -5], [5 5]) => 2 -2 => 0.01
ga(bowl, 2, [1 1], -3) => 0 -3 => 0.05
ga(bowl, 2, n, n, [1 1], 1) => 2 -1 => 0.02
[x, f, e] = ga(plane, 2, n, n, n, n, [-2 -2], [2 2], disk); [f e] => -1.4142 1 => 0.01
ga(@(x) sum((x - [1.3 2.6]).^2), 2, n, n, n, n, [-5 -5], [5 5], n, 1) => 1 2.6 => 0.02
ga(@(x) -[5 4]*x', 2, [6 4; 1 2], [24; 6], n, n, [0 0], [9 9], n, [1 2]) => 4 0 => 0
ga(@(x) -sum(x), 8, gaoptimset('PopulationType', 'bitstring', 'PopulationSize', 40)) => 1 1 1 1 1 1 1 1 => 0
ga(rosen, 2, gaoptimset('Generations', 5, 'HybridFcn', @fminunc)) => 1 1 => 1e-3
[x, f, e, o] = ga(bowl, 2, gaoptimset('Generations', 0, 'InitialPopulation', [1 -2])); [x e o.funccount] => 1 -2 0 50 => 0
ga(@(x) sum((x - [1 -2]).^2, 2), 2, optimoptions('ga', 'UseVectorized', true, 'PopulationSize', [30 30])) => 1 -2 => 0.1
[x, f, e] = ga(bowl, 2, [1 0; -1 0], [0; -1]); [e isempty(x)] => -2 1 => 0
p.fitnessfcn = bowl; p.nvars = 2; p.options = gaoptimset('FitnessLimit', 1); [x, f, e] = ga(p); e => 5 => 0
[x, f] = gamultiobj(@(x) [x^2, (x-2)^2], 1, gaoptimset('Generations', 40)); [min(x) max(x) size(f)] => 0 2 18 2 => 0.05
fitscalingrank([3 1 2], 1)' * (1 + 2^-0.5 + 3^-0.5) => 0.57735 1 0.70711 => 1e-5
selectionstochunif([2 0 1 1], 4, []) => 1 1 3 4 => 0
[x, f, e] = particleswarm(@(x) x(1)*exp(-norm(x)^2), 2, [-10 -15], [15 20]); [x f e] => -0.7071 0 -0.4289 1 => 2e-3
particleswarm(bowl, 2) => 1 -2 => 0.01
particleswarm(rosen, 2, [-3 -3], [3 3], optimoptions(@particleswarm, 'MaxIter', 3, 'HybridFcn', @fmincon)) => 1 1 => 1e-3
simulannealbnd(bowl, [0 0], [2 -5], [5 5]) => 2 -2 => 0.05
[x, f, e, o] = simulannealbnd(bowl, [0 0], n, n, saoptimset('MaxIter', 7)); [e o.iterations] => 0 7 => 0
[x, f, e] = patternsearch(bowl, [0 0]); [x e] => 1 -2 1 => 1e-5
patternsearch(bowl, [-4 0], [1 1], -3) => 0 -3 => 1e-2
patternsearch(bowl, [0 0], n, n, [1 1], 1) => 2 -1 => 1e-4
patternsearch(plane, [0 0], n, n, n, n, n, n, disk) => -0.7071 -0.7071 => 2e-3
fmincon(rosen, [-1 2], [1 2], 1) => 0.5022 0.2489 => 1e-4
fmincon(rosen, [0.5 0], [1 2], 1, [2 1], 1) => 0.4149 0.1701 => 1e-4
fmincon(@(x) 1 + x(1)/(1+x(2)) - 3*x(1)*x(2) + x(2)*(1+x(1)), [0.5 1], n, n, n, n, [0 0], [1 2]) => 1 2 => 1e-5
[x, f, e, o, l] = fmincon(rosen, [0 0], n, n, n, n, n, n, disk); [x f l.ineqnonlin e>0] => 0.7864 0.6177 0.0457 0.1215 1 => 1e-4
fmincon(rosen, [0 0], n, n, n, n, n, n, disk, optimoptions('fmincon', 'Algorithm', 'sqp')) => 0.7864 0.6177 => 1e-4
fmincon(@(x) 1e6*sum((x - [3 4]).^2), [0 0], n, n, n, n, [0 0], [2 10], n, optimset('Algorithm', 'sqp')) => 2 4 => 1e-4
fmincon(rosen, [0.5 5], n, n, n, n, [0 0], [1 13], @(x) deal([1.5 + prod(x) + x(1) - x(2); 10 - prod(x)], [])) => 0.8122 12.3122 => 1e-3
[x, f, e] = fmincon(bowl, [0 0], [1 0; -1 0], [0; -1]); e => -2 => 0
[x, f, e, o, g, H] = fminunc(@(x) 3*x(1)^2 + 2*x(1)*x(2) + x(2)^2 - 4*x(1) + 5*x(2), [1 1]); [x f H(:)' e>0] => 2.25 -4.75 -16.375 6 2 2 2 1 => 1e-2
fminunc(@(x) deal(x'*x - x(1), 2*x - [1; 0]), [3; 3], optimset('GradObj', 'on', 'Algorithm', 'trust-region'))' => 0.5 0 => 1e-6
t = [0.9 1.5 13.8 19.8 24.1 28.2 35.2 60.3 74.6 81.3]; y = [455.2 428.6 124.1 67.3 43.2 28.1 13.1 -0.4 -1.3 -1.5]; lsqcurvefit(@(x, t) x(1)*exp(x(2)*t), [100 -1], t, y) => 498.8309 -0.1013 => 1e-3
k = 1:10; [x, r] = lsqnonlin(@(x) 2 + 2*k - exp(k*x(1)) - exp(k*x(2)), [0.3 0.4]); [x r/100] => 0.2578 0.2578 1.24362 => 1e-3
fsolve(@(x) [exp(-exp(-x(1)-x(2))) - x(2)*(1+x(1)^2), x(1)*cos(x(2)) + x(2)*sin(x(1)) - 0.5], [0 0]) => 0.3532 0.6061 => 1e-4
[x, f, e] = fsolve(@(x) x^2 + 1, 1); e => -2 => 0
[x, f, e, o, l] = linprog([-5; -4; -6], [1 -1 1; 3 2 4; 3 2 0], [20; 42; 30], n, n, zeros(3, 1)); [x' l.ineqlin' l.lower'] => 0 15 3 0 1.5 0.5 1 0 0 => 1e-9
[x, f, e] = quadprog([1 -1; -1 2], [-2; -6], [1 1; -1 2; 2 1], [2; 2; 3]); [x' f e] => 0.6667 1.3333 -8.2222 1 => 1e-4
[psoptimget(psoptimset('TolMesh', 2), 'TolMesh') saoptimget(saoptimset, 'ReannealInterval') statget(statset('kmeans'), 'MaxIter')] => 2 100 100 => 0
o = optimoptions('ga'); o.Generations = 7; o = optimoptions(o, 'TolFun', 2); [o.MaxGenerations o.FunctionTolerance] => 7 2 => 0
[optimget(optimset('MaxIter', 3), 'maxiter') optimget(optimset, 'TolX', 4) gaoptimget(gaoptimset, 'CrossoverFraction')] => 3 4 0.8 => 0
[x, f, e] = fminsearch(rosen, [0 0], optimset('OutputFcn', @(x, v, s) v.iteration > 2)); e => -1 => 0
[x, f, e, o] = fminunc(rosen, [0 0], optimset('OutputFcn', @(x, v, s) v.iteration > 2)); [e o.iterations] => -1 3 => 0
[x, f, e, o] = ga(@rastriginsfcn, 2, n, n, n, n, [-5 -5], [5 5]); p = struct('fitnessfcn', @rastriginsfcn, 'nvars', 2, 'lb', [-5 -5], 'ub', [5 5], 'rngstate', o.rngstate); [x - ga(p)] => 0 0 => 0
[x, f] = gamultiobj(@(x) [x^2, (x-2)^2], 1, gaoptimset('Generations', 40, 'DistanceMeasureFcn', {@distancecrowding, 'genotype'})); [min(x) max(x)] => 0 2 => 0.05
[x, f] = fmincon(@(x) x(1)*x(4)*sum(x(1:3)) + x(3), [1; 5; 5; 1.5], -ones(1, 4), -11, [1 0 0 1], 2.5, ones(4, 1), 5*ones(4, 1)); [x' f] => 1 5 3.5 1.5 17.75 => 1e-6
s = (0:.5:5)'; [x, f] = lsqcurvefit(@(p, s) p(1)*exp(-p(2)*s) + p(3), [1; 1; 0.05], s, 3*exp(-.7*s) + .1*sin(7*s), [0; 0; 0.05], [5; 5; 5]); [x' f] => 2.961233 0.734915 0.05 0.052042 => 1e-5
[x, f] = quadprog([4 1 0; 1 3 1; 0 1 2], [-1; 2; -3], [1 1 1], 1, [1 -1 0], 0.5, -ones(3, 1), ones(3, 1)); [x' f] => 0 -0.5 1 -3.125 => 1e-6
fsolve(@(x) [x(1)^2 + x(2)^2 - 4; exp(x(1)) + x(2) - 1], [1; -1])' => 1.004169 -1.729637 => 1e-6
"""  # noqa: E501


@pytest.mark.parametrize("case", KNOWN.strip().splitlines())
def test_known_answer(case):
    program, expected, tolerance = case.split(" => ")
    before, last = re.fullmatch(r"(.* = .*[)\]0-9]; (?=[a-z\[]))?(.*)", program).groups("")
    found = script(f"{SETUP}{before}\nfound = {last};")["found"]
    assert np.ravel(found) == pytest.approx(np.array(expected.split(), float), abs=float(tolerance))


def bowl(x):
    return float(np.sum((x - np.array([1, -2])) ** 2))


@pytest.mark.parametrize("solver", ["ga", "particleswarm", "simulannealbnd"])
def test_rng_repeats_a_search_and_numpy_is_left_alone(solver):
    def search(seed):
        matlab.rng(seed)
        limit = {"MaxGenerations" if solver == "ga" else "MaxIterations": 30}
        return getattr(matlab, solver)(bowl, [50, 50] if solver == "simulannealbnd" else 2, **limit).tolist()

    before = np.random.get_state()[1].tolist()
    assert search(3) == search(3) != search(4)
    assert np.random.get_state()[1].tolist() == before


@pytest.mark.parametrize(
    "option",
    [
        *({"SelectionFcn": f"selection{name}"} for name in ("roulette", "remainder", "tournament", "uniform")),
        *({"CrossoverFcn": f"crossover{name}"} for name in ("singlepoint", "twopoint", "arithmetic", "heuristic")),
        *({"FitnessScalingFcn": f"fitscaling{name}"} for name in ("prop", "top", "shiftlinear")),
        {"MutationFcn": [matlab.mutationuniform, 0.3]},
    ],
)
def test_every_operator_leads_to_the_minimum(option):
    matlab.rng(0)
    assert bowl(matlab.ga(bowl, 2, MaxGenerations=50, **option)) < 0.1


def test_an_output_function_stops_ga_and_the_plots_are_drawn():
    found = script(f"""{SETUP}
        [x, f, e, o] = ga(bowl, 2, optimoptions('ga', 'OutputFcn', @watch, 'PlotFcn', @gaplotbestf));
        found = [e o.generations]; heading = get(get(gca, 'Title'), 'String');
        function [state, options, changed] = watch(options, state, flag)
            changed = false;
            if state.Generation == 4, state.StopFlag = 'y'; end
        end""")
    assert found["found"].tolist() == [[-1, 4]]
    assert found["heading"].startswith(f"Best: {found['f']:g} ")


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("optimoptions('ga', 'PopulatonSize', 3)", "PopulationSize"),
        ("o = optimoptions('ga'); o.CrossoverFraction = 2", "from 0 to 1"),
        ("ga(@(x) x, 2)", "one number"),
        ("ga(bowl, 2, [1 1 1], 1)", "a column for each"),
        ("fmincon(@(x) error('mine'), 1, 1, 1)", "mine"),
        ("fminunc(@(x) deal(x^2, x), 1, optimset('GradObj', 'on', 'DerivativeCheck', 'on'))", "finite differences"),
        ("fminunc(@(x) NaN, 1)", "at the start"),
        ("particleswarm(bowl, 2, n, n, optimoptions('particleswarm', 'PlotFcn', @gaplotbestf))", "another solver"),
    ],
)
def test_refusal(program, words):
    with pytest.raises(ToolboxError, match=words):
        script(f"{SETUP}{program};")


def test_an_option_of_another_solver_is_named():
    with pytest.warns(ToolboxWarning, match="does not use the option TolCon"):
        script(f"{SETUP}fminunc(bowl, [0 0], optimset('TolCon', 1));")


def test_ctrl_c_comes_through():
    def interrupted(x):
        raise KeyboardInterrupt

    for solver, start in [("ga", 2), ("particleswarm", 2), ("patternsearch", [1, 1]), ("fminunc", [1, 1])]:
        with pytest.raises(KeyboardInterrupt):
            getattr(matlab, solver)(interrupted, start)


def test_a_generation_has_its_elite_crossed_and_mutated_children():
    """Of 50, the best 3 stay, 38 have only their parents' genes, and the 9 mutants have none of them."""
    seen = []

    def watch(options, state, flag):
        seen.append((state.Population, state.Score))
        return state, options, False

    matlab.rng(0)
    matlab.ga(bowl, 2, MaxGenerations=2, OutputFcn=watch)
    (old, scores), (new, _) = seen[:2]
    assert 9 < abs(old).max() <= 10
    assert new[:3].tolist() == old[scores.ravel().argsort()[:3]].tolist()
    assert np.isin(new, old).sum(axis=1).tolist() == [2] * 41 + [0] * 9


def test_the_pattern_polls_in_order_and_its_mesh_doubles_and_halves():
    points = []
    matlab.patternsearch(lambda x: points.append(x.ravel().tolist()) or bowl(x), [0, 0], MaxIterations=3)
    assert points == [[0, 0], [1, 0], [3, 0], [1, 2], [-1, 0], [1, -2], [5, -2], [1, 2], [-3, -2], [1, -6]]


def test_a_swarm_without_attraction_only_coasts():
    swarms = []
    options = {"SelfAdjustmentWeight": 0, "SocialAdjustmentWeight": 0, "InertiaRange": [0.5, 0.5], "MaxIterations": 2}
    matlab.particleswarm(bowl, 2, OutputFcn=lambda state, flag: swarms.append(state.swarm), **options)
    first, second = np.diff(swarms[:3], axis=0)
    assert first.shape == (20, 2)
    np.testing.assert_allclose(second, first / 2)


def test_annealing_steps_cools_and_accepts_by_its_formulas():
    matlab.rng(0)
    state = Struct(x=np.zeros((1, 3)), temperature=4.0, fval=1.0, k=10.0)
    steps = [np.linalg.norm(step(state, None)) for step in (matlab.annealingfast, matlab.annealingboltz)]
    assert steps == pytest.approx([4, 2])
    schedules = matlab.temperatureexp, matlab.temperaturefast, matlab.temperatureboltz
    heats = [cool(state, Struct(InitialTemperature=100.0)) for cool in schedules]
    assert heats == pytest.approx([100 * 0.95**10, 10, 100 / np.log(10)])
    accepted = [matlab.acceptancesa(state, 0, 5.0) for _ in range(2000)]
    assert np.mean(accepted) == pytest.approx(1 / (1 + np.e), abs=0.03)


def test_one_undefined_score_leaves_the_others_their_order():
    for scale in (matlab.fitscalingprop, matlab.fitscalingshiftlinear):
        best, worse, undefined = scale([1, 3, np.inf], 6).ravel()
        assert best > worse >= undefined == 0


def test_python_functions_give_several_outputs_as_a_tuple():
    def circle(x):
        return (x**2).sum() - 2, []

    found = matlab.fmincon(lambda x: (x.sum(), [1, 1]), [0, 0], *[None] * 6, circle, SpecifyObjectiveGradient=True)
    np.testing.assert_allclose(found, [[-1, -1]], atol=1e-5)


def test_operators_keep_to_their_definitions():
    matlab.rng(0)
    pair, couples, ones = np.array([[0.0] * 6, [1.0] * 6]), [1, 2] * 500, [1] * 2000
    options = Struct(InitialPopulationRange=[[-1], [3]], MaxGenerations=4, PopulationSize=2000, PopulationType="real")

    def crossed(name):
        return getattr(matlab, f"crossover{name}")(couples, options, 6, None, [[2], [1]], pair)

    def mutated(name):
        return getattr(matlab, f"mutation{name}")(ones, options, 6, None, Struct(Generation=1), None, pair)

    assert [abs(np.diff(crossed(name))).sum(axis=1).max() for name in ("singlepoint", "twopoint")] == [1, 2]
    assert not np.diff(crossed("arithmetic")).any()
    spreads = [crossed(name).std() for name in ("scattered", "intermediate", "laplace")]
    assert spreads == pytest.approx([0.5, 12**-0.5, 0.35 * 2**0.5], rel=0.05)
    assert crossed("heuristic") == pytest.approx(1.2)
    assert mutated("gaussian").std() == pytest.approx(4 * (1 - 1 / 4), rel=0.03)
    assert mutated("uniform").astype(bool).mean() == pytest.approx(0.01, abs=0.003)
    assert matlab.gacreationuniform(6, None, options).std() == pytest.approx(4 * 12**-0.5, rel=0.03)
    shares = {"roulette": 1 / 4, "remainder": 1 / 4, "uniform": 1 / 2, "tournament": 1 / 16}
    for name, share in shares.items():
        assert (getattr(matlab, f"selection{name}")([1, 3], 4000, []) == 1).mean() == pytest.approx(share, abs=0.02)
    assert matlab.fitscalingtop([4, 1, 3, 2, 5], 6).ravel().tolist() == [0, 3, 0, 3, 0]
