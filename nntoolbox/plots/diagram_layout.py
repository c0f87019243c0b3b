"""Where the blocks and wires of a network's diagram go. Lengths are in inches."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from nntoolbox.core.arrays import shape_text
from nntoolbox.model.network import Network

Point = tuple[float, float]

ROW = 0.46
END_WIDTH, LAYER_WIDTH, DELAY_WIDTH = 0.5, 1.75, 0.62
# The room over and under a block for its captions, and that between parallel wires.
CAPTION, SPACING = 0.42, 0.11


@dataclass
class NetInputTerm:
    """One of the things that a layer's net input combines."""

    symbol: str
    delays: str = ""
    source: tuple[str, int] | None = None


@dataclass
class DiagramBlock:
    """An input, layer or output."""

    kind: str
    name: str
    caption: str
    column: int
    terms: list[NetInputTerm] = field(default_factory=list)
    transfer: str = ""
    combination: str = "+"
    left: float = 0.0
    middle: float = 0.0

    @property
    def width(self) -> float:
        if self.kind != "layer":
            return END_WIDTH
        return LAYER_WIDTH + DELAY_WIDTH if any(term.delays for term in self.terms) else LAYER_WIDTH

    @property
    def height(self) -> float:
        return max(len(self.terms), 2) * ROW + 0.12 if self.kind == "layer" else ROW

    @property
    def right(self) -> float:
        return self.left + self.width

    def level(self, term: int) -> float:
        return self.middle + ((len(self.terms) - 1) / 2 - term) * ROW


def _delays(weight: Any) -> str:
    delays = weight.delays.ravel().astype(int).tolist()
    if len(delays) > 1 and delays[-1] - delays[0] == len(delays) - 1:
        return f"{delays[0]}:{delays[-1]}"
    if delays == [0]:
        return ""
    return ",".join(map(str, delays)) if len(delays) <= 3 else f"{delays[0]}…{delays[-1]}"


def _name(part: Any, kind: str, index: int, count: int) -> str:
    if part.name not in ("", kind):
        return str(part.name)
    return f"{kind} {index + 1}" if count > 1 else kind


def _layer(net: Network, index: int) -> DiagramBlock:
    layer, terms = net.layers[index], []
    for kind, connected, weights in (
        ("input", net.inputConnect, net.inputWeights),
        ("layer", net.layerConnect, net.layerWeights),
    ):
        for source in connected[index].nonzero()[0].tolist():
            weight = weights[index, source]
            symbol = "W" if weight.weightFcn == "dotprod" else f"W\n{weight.weightFcn}"
            terms.append(NetInputTerm(symbol, _delays(weight), (kind, source)))
    if net.biasConnect.ravel()[index]:
        terms.append(NetInputTerm("b"))
    name = _name(layer, "Layer", index, net.numLayers)
    size = shape_text(layer.dimensions.ravel().astype(int).tolist())
    combination = "×" if layer.netInputFcn == "netprod" else "+"
    return DiagramBlock("layer", name, f"{size} {layer.transferFcn}", index + 1, terms, layer.transferFcn, combination)


def blocks_of(net: Network) -> dict[tuple[str, int], DiagramBlock]:
    """The blocks, placed: inputs in the first column, a column for each layer, and outputs in the last."""
    blocks = {
        ("input", j): DiagramBlock("input", _name(port, "Input", j, net.numInputs), str(port.size), 0)
        for j, port in enumerate(net.inputs)
    }
    blocks |= {("layer", i): _layer(net, i) for i in range(net.numLayers)}
    for i in net.outputConnect.ravel().nonzero()[0].tolist():
        port, terms = net.outputs[i], [NetInputTerm("", source=("layer", i))]
        blocks["output", i] = DiagramBlock(
            "output", _name(port, "Output", i, net.numOutputs), str(port.size), net.numLayers + 1, terms
        )
    left = 0.0
    for column in sorted({block.column for block in blocks.values()}):
        members = [block for block in blocks.values() if block.column == column]
        wires = sum(term.source is not None for block in members for term in block.terms)
        if column:
            left += 0.35 + SPACING * (wires + (net.numInputs if column == 1 else 1))
        for place, block in enumerate(members):
            block.left, block.middle = left, ((len(members) - 1) / 2 - place) * (ROW + 1.4 * CAPTION)
        left += members[0].width
    return blocks


def wires_of(blocks: dict[tuple[str, int], DiagramBlock]) -> list[list[Point]]:
    """The corners of each wire. One that skips a column runs above the blocks, and one that leads back runs below."""
    edge = max((abs(block.middle) + block.height / 2 for block in blocks.values()), default=0) + CAPTION
    links = [(t.source, block, k) for block in blocks.values() for k, t in enumerate(block.terms) if t.source]
    lanes: Counter[bool] = Counter()
    arrivals: Counter[int] = Counter()
    wires = []
    # Short detours take the inner lanes. Direct wires turn furthest from their target, so no two run along each other.
    links.sort(key=lambda link: abs(link[1].column - blocks[link[0]].column - 1) or math.inf)
    for key, target, term in links:
        source, level = blocks[key], target.level(term)
        arrivals[target.column] += 1
        entry = target.left - 0.1 - SPACING * arrivals[target.column]
        corners = [(source.right, source.middle)]
        if target.column != source.column + 1:
            forward = target.column > source.column
            lane = (edge + SPACING * lanes[forward]) * (1 if forward else -1)
            lanes[forward] += 1
            exit_ = source.right + 0.14 + (SPACING * key[1] if key[0] == "input" else 0)
            corners += [(exit_, source.middle), (exit_, lane)]
        wires.append([*corners, (entry, corners[-1][1]), (entry, level), (target.left, level)])
    return wires
