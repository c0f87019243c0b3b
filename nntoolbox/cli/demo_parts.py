"""The problems and pictures that several demos share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox import Cell, Network, cell2mat, con2seq, mse, newp, plotpc, plotpv, sim, sumsqr, train
from nntoolbox.core.arrays import Array
from nntoolbox.drawing.canvas import add_axes
from nntoolbox.drawing.state import Artists, Axes
from nntoolbox.matlab import axis, figure, hold, legend, plot, plot3, subplot, title, xlabel, ylabel
from nntoolbox.plots.placement import own_figure

# Linear neurons


def descent(net: Network, P: Array, T: Array, epochs: int) -> Array:
    """Rows of a neuron's weight, bias and sum of squared errors, at the start and after each epoch."""
    net, path = net.copy(), []
    net.trainParam.epochs, net.trainParam.showWindow = 1, False
    for _ in range(epochs + 1):
        path.append((net.IW[0, 0].item(), net.b[0].item(), sumsqr(T - sim(net, P))))
        net = train(net, P, T)
    return np.transpose(path)


def mark_solution(path: Artists) -> None:
    """Turn the end of what `plotep` drew into a star."""
    for dot in path[2:]:
        dot.set(marker="*", markersize=16, markerfacecolor="gold")
    path[3].axes.legend([path[3]], ["Solution by newlind"], loc="upper right")


def sequences(*signals: Array) -> list[Cell]:
    return [con2seq(signal[None]) for signal in signals]


def plot_signals(name: str, time: Array, targets: Array, outputs: dict[str, Cell]) -> list[Array]:
    """Draw some networks' outputs over their target and, below, their errors, which are returned."""
    signals = [cell2mat(output)[0] for output in outputs.values()]
    figure("Position", [0, 0, 760, 480])
    subplot(2, 1, 1)
    plot(time, np.array(signals), time, targets, "k:")
    legend([*outputs, "Target"], "Location", "EastOutside")
    title(name)
    ylabel("Output")
    subplot(2, 1, 2)
    plot(time, targets - np.array(signals))
    xlabel("Time")
    ylabel("Error")
    return [targets - signal for signal in signals]


def rms(errors: Array) -> float:
    return float(np.sqrt(mse(errors)))


# Perceptrons


def learn_with_outlier(rule: str, distance: float) -> tuple[Network, Array, Array, int]:
    """A perceptron trained on four samples near the origin and a fifth that far away; P, T and its epochs."""
    P = np.array([[-0.6, -0.4, 0.4, 0.1, -0.6 * distance], [-0.4, 0.6, -0.3, 0.9, -0.8 * distance]])
    T = np.array([[1.0, 1, 0, 0, 1]])
    net = newp([[-distance, 1], [-distance, 1]], 1, "hardlim", rule)
    net, tr = train(net, P, T)
    return net, P, T, tr.num_epochs


def plot_outlier(net: Network, P: Array, T: Array) -> None:
    figure("Position", [0, 0, 760, 400])
    for panel, (name, limits) in enumerate([("All five samples", None), ("Near the origin", [-1.5, 1.5] * 2)], 1):
        subplot(1, 2, panel)
        plotpv(P, T, limits)
        plotpc(net.IW[0, 0], net.b[0])
        title(name)


# Radial basis networks


def wave(x: Array) -> Array:
    return np.asarray(np.sin(7 * x) * np.exp(-x) / 2)


SAMPLED, BETWEEN = np.linspace(-1, 1, 21)[None], np.linspace(-1, 1, 401)[None]


def plot_bumps(net: Network, top: Axes, bottom: Axes) -> str:
    """Draw a fit of the `wave` above its neurons' bumps, and tell how good it is."""
    x = BETWEEN[0]
    curves = top.plot(SAMPLED[0], wave(SAMPLED[0]), "ko", x, wave(x), "k:", x, sim(net, BETWEEN)[0], "b-")
    top.legend(curves, ["Samples", "True function", "Network"], loc="upper right", ncols=3, fontsize=9)
    top.set(xlim=(-1, 1), ylim=(-1.5, 2), ylabel="Output")
    bottom.plot(x, np.exp(-(((x - net.IW[0, 0]) * net.b[0]) ** 2)).T, color="tab:orange", linewidth=1)
    bottom.set(xlim=(-1, 1), ylim=(0, 1.1), xlabel="Input", ylabel="Hidden neurons")
    on_samples, between = (mse(wave(inputs) - sim(net, inputs)) for inputs in (SAMPLED, BETWEEN))
    return f"Neurons: {net.layers[0].size}. Error: {on_samples:.2g} on the samples, {between:.2g} between them."


def two_panels() -> list[Axes]:
    window = own_figure("two panels", (6.4, 5.6))
    grid = window.add_gridspec(2, 1, height_ratios=(2, 1))
    return [add_axes(window, grid[0]), add_axes(window, grid[1])]


# Hopfield networks


def settle(net: Network, starts: ArrayLike, steps: int = 60) -> Array:
    """The states from each start, as neurons x starts x (steps + 1)."""
    first = np.array(starts, float)
    states = sim(net, Cell([first.shape[1], steps]), [], Cell([first]))
    return np.stack([first, *states], axis=2)


def plot_states(name: str, stored: Array, *groups: tuple[Array, str]) -> None:
    """Draw the stored patterns of two or three neurons, and groups of paths from `settle`, each in a colour."""
    draw: Any = plot if len(stored) == 2 else plot3
    draw(*stored, "rp", "MarkerSize", 16, "MarkerFaceColor", "r")
    hold("on")
    for paths, color in groups:
        draw(*paths.transpose(0, 2, 1), f"{color}-")
        draw(*paths[:, :, 0], f"{color}x")
        draw(*paths[:, :, -1], f"{color}o")
    axis([-1.1, 1.1] * len(stored))
    title(f"{name} (star: stored, x: start, o: end)")
    xlabel("a(1)")
    ylabel("a(2)")


def print_ends(name: str, paths: Array, stored: Array) -> None:
    """Tell how many paths end in each state."""
    print(f"{name}:")
    states, counts = np.unique(paths[:, :, -1].round(2) + 0, axis=1, return_counts=True)
    for state, count in zip(states.T.tolist(), counts, strict=True):
        kind = "stored" if state in stored.T.tolist() else "NOT stored"
        print(f"  {count:3} end at [{' '.join(f'{value:2g}' for value in state)}], which is {kind}")
