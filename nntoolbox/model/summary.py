"""What ``print(net)`` and a notebook show."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

from nntoolbox.core.arrays import shape_text
from nntoolbox.core.cell import brief
from nntoolbox.core.messages import subscripted
from nntoolbox.drawing.gallery import image_element, picture_of
from nntoolbox.drawing.windows import drawing_in, loose_figure

if TYPE_CHECKING:
    from nntoolbox.model.layers import Key, Link
    from nntoolbox.model.network import Network
    from nntoolbox.model.ports import InputOrOutput


def summary(net: Network) -> str:
    rows = [(subscripted("inputs", j), _port(port)) for j, port in enumerate(net.input_list)]
    rows += [(subscripted("layers", i), _layer(net, i)) for i in range(net.numLayers)]
    rows += [(subscripted("outputs", i), _port(port)) for i, port in net.outputs_by_layer.items()]
    if net.trainFcn:
        limits = [f"{name} {brief(net.trainParam[name])}" for name in ("epochs", "goal") if name in net.trainParam]
        rows.append(("training", ", ".join(filter(None, [net.trainFcn, net.performFcn, net.divideFcn, *limits]))))
    width = max((len(label) for label, _ in rows), default=0)
    heading = f"{net.name or 'Neural Network'} (version {net.version}, {net.numWeightElements} weights and biases)"
    return "\n".join([heading, *(f"  {label:<{width}}  {text}" for label, text in rows)])


def as_html(net: Network, view: Callable[[Network], Any]) -> str:
    """The diagram that `view` draws, over the summary."""
    with drawing_in(loose_figure()):
        diagram = image_element(picture_of(view(net)), "The network's diagram") if net.numLayers else ""
    return f"{diagram}<pre>{escape(summary(net))}</pre>"


def _port(port: InputOrOutput) -> str:
    steps = [step.process.name for step in (port.active_steps() if port.size else port._steps)]
    size = f"size {port.size}" if port.size else "not configured"
    if not steps:
        return f"{size}, no scaling"
    ranges = f" from {brief(port._range)}" if 0 < port.size <= 4 else ""
    return f"{size}, scaled by {', '.join(steps)}{ranges}"


def _layer(net: Network, index: int) -> str:
    layer, links = net.layer_list[index], net.links_by_key
    terms = [_term(key, link) for key, link in links.items() if key[1] == index and key[0] != "b"]
    if ("b", index, 0) in links:
        terms.append("bias")
    joined = (" * " if layer.netInputFcn == "netprod" else " + ").join(terms) or "nothing"
    return f"{shape_text(layer._dimensions)} {layer.transferFcn} <- {joined}"


def _term(key: Key, link: Link) -> str:
    source, notes = subscripted("inputs" if key[0] == "IW" else "layers", key[2]), []
    if vars(link)["weightFcn"] != "dotprod":
        notes.append(vars(link)["weightFcn"])
    if link.tap_delays != (0,):
        notes.append(_delays(link.tap_delays))
    return f"{source} ({', '.join(notes)})" if notes else source


def _delays(delays: tuple[int, ...]) -> str:
    if len(delays) > 2 and delays[-1] - delays[0] == len(delays) - 1:
        return f"delays {delays[0]} to {delays[-1]}"
    return f"{'delays' if len(delays) > 1 else 'delay'} {' '.join(map(str, delays))}"
