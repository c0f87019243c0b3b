"""Our own data in the place of MATLAB's made-up sets, with their sizes and character.

Each draws from a generator of its own with a fixed seed, so it is always the same and leaves `rng` alone.
NumPy promises never to change the numbers of `RandomState`.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell
from nntoolbox.core.messages import warn
from nntoolbox.core.workspace import current
from nntoolbox.exampledata.measured import one_hot, paired

_STEPS = 100


class _Notice:
    is_given = False


def _own(variables: dict[str, Any]) -> dict[str, Any]:
    notice = current()[_Notice]
    if not notice.is_given:
        notice.is_given = True
        warn(
            "The made-up example data are nntoolbox's own. They have the sizes and character of MATLAB's, "
            "but the digits will differ.",
            "nntoolbox:madeUpData",
        )
    return variables


def _series(name: str, **signals: Array) -> dict[str, Any]:
    return _own({name + part: Cell.from_signals([signal.reshape(1, -1, 1)]) for part, signal in signals.items()})


def _runge_kutta(slope: Callable[[Any], Any], state: Any, step: float) -> Any:
    k1 = slope(state)
    k2 = slope(state + step / 2 * k1)
    k3 = slope(state + step / 2 * k2)
    return state + step / 6 * (k1 + 2 * k2 + 2 * k3 + slope(state + step * k3))


def simplefit() -> dict[str, Any]:
    x = np.linspace(0, 10, 94)[:, None]
    humps = np.exp(-(((x - [1.5, 5.2, 9.6]) / [1.5, 1.1, 1.0]) ** 2)) @ [[10], [5.5], [7.5]]
    return _own(paired("simplefit", x, 10 * (humps - humps.min()) / np.ptp(humps)))


def _clouds(name: str, seed: int) -> dict[str, Any]:
    """Each point is within 0.45 of its corner, so that the four classes do not overlap."""
    random = np.random.RandomState(seed)
    classes, radii, angles = random.randint(4, size=1000), *random.uniform(0, [[0.45], [2 * np.pi]], (2, 1000))
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])[classes]
    return _own(paired(name, corners + (radii * [np.cos(angles), np.sin(angles)]).T, one_hot(classes)))


def simpleclass() -> dict[str, Any]:
    return _clouds("simpleclass", 1)


def simplecluster() -> dict[str, Any]:
    return _clouds("simplecluster", 2)


def simpleseries() -> dict[str, Any]:
    """Mostly the last two inputs decide the target, so that a network without feedback fits it too."""
    x, t = np.random.RandomState(3).rand(_STEPS + 2), np.zeros(_STEPS + 2)
    for k in range(2, len(t)):
        t[k] = math.sin(1.5 * x[k - 1]) + 0.6 * x[k - 1] * x[k - 2] + 0.15 * t[k - 1]
    return _series("simpleseries", Inputs=x[2:], Targets=t[2:])


def simplenarx() -> dict[str, Any]:
    x, t = np.random.RandomState(4).rand(_STEPS + 2), np.zeros(_STEPS + 2)
    for k in range(2, len(t)):
        t[k] = 0.7 * math.sin(t[k - 1]) - 0.25 * t[k - 2] + x[k - 1] + 0.4 * x[k - 2] ** 2
    return _series("simplenarx", Inputs=x[2:], Targets=t[2:])


def simplenar() -> dict[str, Any]:
    """An oscillation that keeps itself going, and that its last two values decide."""
    t = np.full(_STEPS, 0.8)
    for k in range(2, _STEPS):
        t[k] = 2 * math.tanh(0.85 * t[k - 1]) - 1.04 * t[k - 2]
    return _series("simplenar", Targets=0.6 + 0.4 * t / np.abs(t).max())


def _levitation() -> tuple[Array, Array]:
    """The current i and height y of M y'' = -M g + alpha i^2 / y - beta y', sampled every 0.01 s.

    The model and its constants are those of Hagan, Demuth, Beale and De Jesús, Neural Network Design.
    """
    mass, gravity, alpha, beta, random = 3, 9.8, 15, 12, np.random.RandomState(5)
    currents = np.repeat(random.uniform(0.5, 3.5, 400), random.randint(5, 120, 400))[:4001]
    heights, state = np.empty(len(currents)), np.array([2.0, 0.0])
    for k, i in enumerate(currents):

        def slope(state: Array, lift: float = alpha * i**2) -> Array:
            return np.array([state[1], (lift / state[0] - beta * state[1]) / mass - gravity])

        heights[k], state = state[0], _runge_kutta(slope, state, 0.01)
    return currents, heights


def maglev() -> dict[str, Any]:
    currents, heights = _levitation()
    return _series("maglev", Inputs=currents, Targets=heights)


def magdata() -> dict[str, Any]:
    currents, heights = _levitation()
    return _own({"u": currents[None], "y": heights[None]})


def mgdata() -> dict[str, Any]:
    """The Mackey-Glass series: x' = 0.2 x(t - 17) / (1 + x(t - 17)^10) - 0.1 x, with x = 1.2 at 0 and 0 before."""
    x = [0.0] * 170 + [1.2]
    for k in range(12000):
        past = (x[k] + x[k + 1]) / 2 if k >= 170 else 0

        def slope(now: float, growth: float = 0.2 * past / (1 + past**10)) -> float:
            return growth - 0.1 * now

        x.append(_runge_kutta(slope, x[-1], 0.1))
    return _own({"mgdata": np.column_stack([np.arange(1201.0), x[170::10]])})
