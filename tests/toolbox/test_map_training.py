"""The batch map, against MATLAB's trained weights and against its formula."""

import numpy as np
import pytest
from matlab_values import agrees

from nntoolbox import *


@pytest.mark.evidence("MATLAB", "selforgmap", "trainbu", "learnsomb", "initsompc")
def test_a_batch_map_trains_to_matlabs_weights():
    # Source: github:0StoRiFoks0/lb4neiro matlab.mat (a version 9 network), whose clusters come from the start-up stream
    rng(0)
    x = np.repeat([[1, 3, 6, 8, 5, 9], [1, 7, 2, 8, 5, 3]], 8, axis=1) + 0.4 * randn(2, 48)
    net = configure(selforgmap([3, 3]), x)
    rng(0)
    rand(1, 2497)
    agrees(
        train(net, x).IW[0, 0],
        [
            [9.079768188568826, 3.0902453221684523],
            [7.014149654329281, 4.484906804449927],
            [7.868711045007904, 8.177731911448499],
            [5.84347699079675, 1.9415752203364676],
            [4.959778769080799, 5.310161766279588],
            [5.23933289698612, 6.924584217740957],
            [1.0916325312218595, 1.3633667034961945],
            [4.548712090558903, 4.571085838680277],
            [3.2535835964535207, 7.106326878104941],
        ],
        1e-9,
    )


def test_each_of_several_winners_has_its_own_draw():
    a, p, d = 1.0 * (rand(3, 40) < 0.6), rand(2, 40), 9 * (1 - np.eye(3))
    rng(3)
    wins = a * (rand(3, 40) < 0.9)
    rng(3)
    agrees(learnsomb(w=np.zeros((3, 2)), p=p, a=a, d=d), wins @ p.T / wins.sum(axis=1, keepdims=True), 1e-12)
