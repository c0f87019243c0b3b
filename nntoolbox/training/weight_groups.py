"""Which of a network's weights learn by which rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import subscripted
from nntoolbox.engine.plan import LayerSpec
from nntoolbox.functions.learning import LearningRule
from nntoolbox.functions.weighting import SharedWeights
from nntoolbox.model.network import Network
from nntoolbox.training.data_set import targets_missing
from nntoolbox.training.parameters import warn_of_unknown_fields


class WeightGroup(NamedTuple):
    """Neighbouring columns of a layer's weights that learn by one rule."""

    spec: LayerSpec
    rows: slice  # of the layer's stacked input
    rule: LearningRule
    numbers: dict[str, float]

    @property
    def method(self) -> tuple[LearningRule, dict[str, float]]:
        return self.rule, self.numbers

    @property
    def span(self) -> slice:
        """Where it lies in the flat weight vector."""
        start, size = self.spec.span.start, self.spec.size
        return slice(start + self.rows.start * size, start + self.rows.stop * size)

    def runs_into(self, other: WeightGroup) -> bool:
        """Whether the two can be updated as one."""
        return self.rule.columnwise and self.spec is other.spec and self.continues_with(other)

    def continues_with(self, other: WeightGroup) -> bool:
        return self.method == other.method and self.span.stop == other.span.start


def weight_groups(net: Network, specs: Iterable[LayerSpec], has_targets: bool, function: str) -> list[WeightGroup]:
    groups: list[WeightGroup] = []
    for spec in specs:
        for key, rows, weighting in spec.terms:
            link = net.links_by_key[key]
            if not (link.learn and link.learnFcn):
                continue
            rule = LearningRule.find(link.learnFcn, "learnFcn")
            if isinstance(weighting, SharedWeights) and set(rule.reads) != {"gW"}:
                raise ArgumentError(
                    f"{function}: {rule.name} cannot change the weights of {weighting.name}. Use learngd."
                )
            warn_of_unknown_fields(net, link.learnParam, rule, "learnParam")
            group = WeightGroup(spec, rows, rule, rule.numbers(link.learnParam, f"{rule.name}'s learnParam"))
            if groups and groups[-1].runs_into(group):
                group = group._replace(rows=slice(groups.pop().rows.start, rows.stop))
            groups.append(group)
    if not groups:
        raise ArgumentError(
            f"{function}: this way of learning needs a rule, but no weight has one. "
            f"Set one, as in {subscripted('net.inputWeights', 0, 0)}.learnFcn = 'learngdm', "
            "or choose another training function."
        )
    if not has_targets and any(name in ("e", "gW", "gA") for group in groups for name in group.rule.reads):
        raise targets_missing(function)
    return groups
