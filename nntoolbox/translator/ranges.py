"""Ranges such as ``1:n``."""

import math

from nntoolbox.core.kinds import ANY, MATRIX, Kind
from nntoolbox.matlab.language.control import range_count
from nntoolbox.translator.code import Code
from nntoolbox.translator.scope import Scope, value
from nntoolbox.translator.syntax import Range


def limits(node: Range, scope: Scope) -> list[Code]:
    return [value(part, scope) for part in (node.start, node.step, node.stop) if part]


def range_kind(parts: list[Code]) -> Kind:
    start, *step, stop = (part.kind for part in parts)
    if not (start.is_numeric or stop.is_numeric):
        return ANY
    first, stride, last = start.constant, step[0].constant if step else 1, stop.constant
    length = math.inf if first is None or stride is None or last is None else range_count(first, stride, last)
    made = MATRIX._replace(rows=1, columns=int(length) if length < 2**31 else None)
    if stride is None:
        return made
    return made.within(start.low, stop.high) if stride > 0 else made.within(stop.low, start.high)


@value.register
def _range(node: Range, scope: Scope) -> Code:
    parts = limits(node, scope)
    return scope.call("colon", *parts, kind=range_kind(parts))
