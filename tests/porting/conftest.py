"""Most of a small trial's time goes into imports, so the tests fork their trials from a process that has done those."""

import multiprocessing

import pytest

from nntoolbox.porting import trial
from nntoolbox.porting.trial_process import main

# What is tested of the process itself, and of the command, takes the way that a user's does.
STARTED_AFRESH = ("test_trial_limits", "test_port_command")


def run_forked(folder, timeout):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "nntoolbox.porting.trial_process", "matplotlib.pyplot"])
    process = context.Process(target=main, args=(folder,))
    process.start()
    process.join(timeout)
    process.kill()
    process.join()


@pytest.fixture(autouse=True, scope="module")
def forked_trials(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.path.stem not in STARTED_AFRESH and "forkserver" in multiprocessing.get_all_start_methods():
            patch.setattr(trial, "run_process", run_forked)
        yield
