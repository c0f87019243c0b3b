"""A port keeps calling the optimisers, with keywords and lists."""

from nntoolbox.porting import port

SCRIPT = """
cost = @(w) sum((w - [1 2]).^2);
options = gaoptimset('Generations', 5, 'Display', 'off');
[w, least] = ga(cost, 2, [], [], [], [], [-3 -3], [3 3], [], options);
length2 = @(x) x' * x;
x = fminunc(length2, [1; 2]);
"""


def test_a_seeded_search_is_ported_and_checked(tmp_path):
    (tmp_path / "tune.m").write_text(SCRIPT)
    made = port(tmp_path / "tune.m")
    assert made.report.is_checked
    assert not made.report.retries
    assert 'gaoptimset(Generations=5, Display="off")' in made.source
    assert "ga(cost, 2, None, None, None, None, [-3, -3], [3, 3], None, options, nargout=2)" in made.source
    assert "fminunc(length2, [[1], [2]])" in made.source
