"""The smallest network against JAX, with the whole training loop compiled. It follows the same steps."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from harness import Result, race, row
from problems import near, regression

from nntoolbox import getwb, train


def _momentum(jax: Any, errors: Callable[[Any], Any], w: Any, epochs: int) -> Any:
    gradient = jax.grad(lambda w: (errors(w) ** 2).mean())

    def epoch(_: int, state: Any) -> Any:
        w, step = state
        step = 0.9 * step - 0.001 * gradient(w)
        return w + step, step

    return jax.lax.fori_loop(0, epochs, epoch, (w, -0.01 * gradient(w)))[0]


def _marquardt(jax: Any, errors: Callable[[Any], Any], w: Any, epochs: int) -> Any:
    def epoch(_: int, state: Any) -> Any:
        w, mu = state
        e, J = errors(w), jax.jacfwd(errors)(w)
        curvature, gradient = J.T @ J / len(e), e @ J / len(e)

        def attempt(mu: Any) -> Any:
            factor = jax.scipy.linalg.cho_factor(curvature + mu * jax.numpy.eye(len(w)))
            return w - jax.scipy.linalg.cho_solve(factor, gradient), mu

        def fails(trial: Any) -> Any:
            return ~((errors(trial[0]) ** 2).sum() < e @ e) & (trial[1] <= 1e10)

        better, mu = jax.lax.while_loop(fails, lambda trial: attempt(10 * trial[1]), attempt(mu))
        return better, mu / 10

    return jax.lax.fori_loop(0, epochs, epoch, (w, 0.001))[0]


def _against_jax(trainFcn: str, method: Any, epochs: int, with_compilation: bool, scale: float) -> Result:
    import jax

    jax.config.update("jax_enable_x64", True)
    net, P, T = regression([1, 10, 1], round(100 * scale), trainFcn, epochs)

    def errors(w: Any) -> Any:
        return jax.numpy.tanh(P.T * w[10:20] + w[:10]) @ w[21:] + w[20] - T[0]

    final_error = jax.jit(lambda w: (errors(method(jax, errors, w, epochs)) ** 2).mean())

    def theirs() -> float:
        if with_compilation:
            jax.clear_caches()
        return float(final_error(getwb(net)[:, 0]))

    theirs()
    # By the clock, because JAX computes in another thread, whose processor time is counted late.
    return race(lambda: train(net, P, T, nargout=2)[1].perf[-1], theirs, near(1e-3), time.perf_counter)


for name, method, epochs in (("trainlm", _marquardt, 100), ("traingdm", _momentum, 1000)):
    for peer in ("JAX, once compiled", "JAX, with its compilation"):
        row(f"`{name}`, 1-10-1, 100", peer, None)(partial(_against_jax, name, method, epochs, "with" in peer))
