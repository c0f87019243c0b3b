"""Which of a network's weights learn by which rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.plan import Stage
from nntoolbox.functions.learning import Rule
from nntoolbox.model.network import Network
from nntoolbox.model.wiring import weight_name
from nntoolbox.training.lesson import targets_missing
from nntoolbox.training.parameters import warn_of_unknown_fields


class Patch(NamedTuple):
    """Neighbouring columns of a layer's weights that learn by one rule."""

    stage: Stage
    rows: slice  # of the layer's stacked input
    rule: Rule
    numbers: dict[str, float]

    @property
    def method(self) -> tuple[Rule, dict[str, float]]:
        return self.rule, self.numbers

    @property
    def span(self) -> slice:
        """Where it lies in the flat weight vector."""
        start, size = self.stage.span.start, self.stage.size
        return slice(start + self.rows.start * size, start + self.rows.stop * size)

    def runs_into(self, other: Patch) -> bool:
        """Whether the two can be updated as one."""
        return self.rule.columnwise and self.stage is other.stage and self.continues_with(other)

    def continues_with(self, other: Patch) -> bool:
        return self.method == other.method and self.span.stop == other.span.start


def patches_of(net: Network, stages: Iterable[Stage], has_targets: bool, function: str) -> list[Patch]:
    patches: list[Patch] = []
    for stage in stages:
        for key, rows, _ in stage.terms:
            link = net._links[key]
            if not (link.learn and link.learnFcn):
                continue
            rule = Rule.find(link.learnFcn, "learnFcn")
            warn_of_unknown_fields(net, link.learnParam, rule, "learnParam")
            patch = Patch(stage, rows, rule, rule.numbers(link.learnParam, f"{weight_name(key)}'s learnParam"))
            if patches and patches[-1].runs_into(patch):
                patch = patch._replace(rows=slice(patches.pop().rows.start, rows.stop))
            patches.append(patch)
    if not patches:
        raise ArgumentError(
            f"{function}: this way of learning needs a rule, but no weight has one. "
            "Set one, as in net.inputWeights[0, 0].learnFcn = 'learngdm', or choose another training function."
        )
    if not has_targets and any(name in ("e", "gW", "gA") for patch in patches for name in patch.rule.reads):
        raise targets_missing(function)
    return patches
