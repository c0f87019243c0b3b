"""What an earlier nntoolbox pickled still opens, in a process that has imported nothing. The fixtures are never
written again, and each holds the results that its writer computed."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np

import nntoolbox
from nntoolbox import configure, fitnet, release
from nntoolbox.core.releases import RELEASES

FIXTURES = Path(__file__).parent / "fixtures"


def run_afresh(file, code, before=""):
    start = f"import pickle, numpy as np\n{before}\nsaved = pickle.load(open({str(file)!r}, 'rb'))\n"
    root = Path(nntoolbox.__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", start + code], capture_output=True, text=True, cwd=root)
    assert done.returncode == 0, done.stderr


def test_networks_simulate_and_find_their_functions():
    run_afresh(
        FIXTURES / "networks.pickle",
        """
net = saved["fitnet"][0]
net.trainFcn, net.divideFcn, net.performFcn = "traingdm", "dividerand", "sse"
assert net.trainParam.mc == 0.9 and net.userdata.note == "mine"
for net, inputs, outputs in saved.values():
    assert "weights and biases" in repr(net)
    np.testing.assert_allclose(list(net(inputs)), list(outputs), rtol=1e-9, atol=1e-12)
""",
    )


def test_a_trained_network_reverts_and_trains_on_in_a_worker():
    # A worker imports only the module of the function that it is sent.
    run_afresh(
        FIXTURES / "trained.pickle",
        f"""
train, revert = pickle.loads({pickle.dumps((nntoolbox.train, nntoolbox.revert))!r})
net, tr, x, t = (saved[name] for name in ("net", "tr", "x", "t"))
np.testing.assert_allclose(net(x), saved["y"], rtol=1e-9)
np.testing.assert_allclose(np.mean((t - revert(net)(x))[:, tr.trainInd] ** 2), tr.perf[0], rtol=1e-9)
net.divideFcn = ""
_, later = train(net, x, t)
assert later.perf[-1] < later.perf[0]
""",
    )


def test_a_network_with_its_users_transfer_function():
    run_afresh(
        FIXTURES / "own_function.pickle",
        """
net, x = saved["net"], saved["x"]
np.testing.assert_allclose(net(x), net.LW[1, 0] @ np.sin(net.IW[0, 0] @ x + net.b[0]) + net.b[1], rtol=1e-12)
from nntoolbox import train
net.trainParam.epochs = 3
_, tr = train(net, x, x**2)
assert tr.perf[-1] < tr.perf[0]
""",
        before="def slope(n, a): return np.cos(n)",
    )


def test_processing_settings_apply():
    run_afresh(
        FIXTURES / "settings.pickle",
        """
import nntoolbox
for name, (settings, x, y) in saved.items():
    np.testing.assert_allclose(getattr(nntoolbox, name)("apply", x, settings), y, atol=1e-12)
""",
    )


def test_an_old_network_follows_todays_table_of_its_release(tmp_path):
    saved = pickle.loads((FIXTURES / "networks.pickle").read_bytes())
    assert saved["newff"][0].toolbox_release is RELEASES[4]
    for net, inputs, _ in saved.values():
        nntoolbox.save(tmp_path / "net.mat", net=net)
        np.testing.assert_array_equal(list(nntoolbox.load(tmp_path / "net.mat")["net"](inputs)), list(net(inputs)))


def test_a_new_pickle_opens_afresh(tmp_path):
    with release("R2011b"):
        net = configure(fitnet(2), [1, 2, 3], [1, 2, 4])
    (tmp_path / "net.pickle").write_bytes(pickle.dumps(net))
    run_afresh(tmp_path / "net.pickle", f"assert (saved.version, saved(2).item()) == (7, {net(2).item()!r})")
