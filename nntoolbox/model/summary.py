"""What ``print(net)`` shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nntoolbox.core.arrays import shape_text
from nntoolbox.core.cell import brief

if TYPE_CHECKING:
    from nntoolbox.model.network import Network
    from nntoolbox.model.ports import InputOrOutput


def summary(net: Network) -> str:
    rows = [(f"inputs[{j}]", _port(port)) for j, port in enumerate(net._inputs)]
    rows += [(f"layers[{i}]", _layer(net, i)) for i in range(net.numLayers)]
    rows += [(f"outputs[{i}]", _port(port)) for i, port in net._outputs.items()]
    if net.trainFcn:
        limits = [f"{name} {brief(net.trainParam[name])}" for name in ("epochs", "goal") if name in net.trainParam]
        rows.append(("training", ", ".join(filter(None, [net.trainFcn, net.performFcn, net.divideFcn, *limits]))))
    width = max((len(label) for label, _ in rows), default=0)
    heading = f"{net.name or 'Neural Network'} (version {net.version}, {net.numWeightElements} weights and biases)"
    return "\n".join([heading, *(f"  {label:<{width}}  {text}" for label, text in rows)])


def _port(port: InputOrOutput) -> str:
    steps = [step.process.name for step in (port.active_steps() if port.size else port._steps)]
    size = f"size {port.size}" if port.size else "not configured"
    if not steps:
        return f"{size}, no scaling"
    ranges = f" from {brief(port._range)}" if 0 < port.size <= 4 else ""
    return f"{size}, scaled by {', '.join(steps)}{ranges}"


def _layer(net: Network, index: int) -> str:
    layer, terms = net._layers[index], []
    for (kind, target, source), link in net._links.items():
        if target == index and kind != "b":
            notes = [vars(link)["weightFcn"]] * (vars(link)["weightFcn"] != "dotprod")
            notes += [_delays(link._delays)] * (link._delays != (0,))
            terms.append(f"{'inputs' if kind == 'IW' else 'layers'}[{source}]" + f" ({', '.join(notes)})" * bool(notes))
    terms += ["bias"] * (("b", index, 0) in net._links)
    joined = (" * " if layer.netInputFcn == "netprod" else " + ").join(terms) or "nothing"
    return f"{shape_text(layer._dimensions)} {layer.transferFcn} <- {joined}"


def _delays(delays: tuple[int, ...]) -> str:
    if len(delays) > 2 and delays[-1] - delays[0] == len(delays) - 1:
        return f"delays {delays[0]} to {delays[-1]}"
    return f"delay{'s' * (len(delays) > 1)} {' '.join(map(str, delays))}"
