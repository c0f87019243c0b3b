"""Whether a port's trial agrees with its script's, and where they first part."""

import bisect
import itertools
import math
import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from nntoolbox.porting.drawn import same_drawings
from nntoolbox.porting.observing import Digest, Event
from nntoolbox.porting.trial import Outcome

_CLOSE = 1e-9
_WORD = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[^\W\d]+|\S")


class Fault(NamedTuple):
    """What differs, and what to suspect: probes by their numbers, and lines of the port, the likeliest first."""

    what: str
    probes: tuple[int, ...] = ()
    lines: tuple[int, ...] = ()
    rounded: tuple[int, ...] = ()  # the probes before it whose values were close, but not equal
    is_slight: bool = False  # so that their last bits may be the cause
    variable: str = ""
    is_in_a_file: bool = False
    is_drawing: bool = False
    script_line: int = 0  # of the watched script, which printed what the port did not


class Leeway(NamedTuple):
    """The variables that a port may leave otherwise than its script does."""

    counters: Collection[str]  # of loops, which Python leaves unset if there is no turn
    indices: Collection[str]  # which count from 0
    item_counters: Collection[str] = ()  # which a loop over items may have no need of


def is_close(script: Digest, port: Digest) -> bool:
    """Training magnifies the last bit, so a network must be equal."""
    if port.is_open_file:
        return script.sample.size == 1
    if script.lengths != port.lengths or (script.is_network and script.checksum != port.checksum):
        return False
    if script.moment == port.moment and script.sample.tobytes() == port.sample.tobytes():
        return True
    scale = np.abs(script.sample[np.isfinite(script.sample)]).max(initial=1e-3)
    is_near = np.allclose(script.sample, port.sample, _CLOSE, _CLOSE * scale, equal_nan=True)
    return is_near and math.isclose(script.moment, port.moment, rel_tol=_CLOSE, abs_tol=_CLOSE * scale)


def _agrees(script: Event, port: Event, padded: Collection[int]) -> bool:
    if script[:2] != port[:2]:
        return False
    if script.probe in padded:
        return math.isclose(script.value.total, port.value.total, rel_tol=_CLOSE, abs_tol=1e-12)
    return is_close(script.value, port.value)


def first_fault(
    script: Outcome, port: Outcome, probes: Collection[int], padded: Collection[int], leeway: Leeway
) -> Fault | None:
    """`probes` are those that the port has; the `padded` ones hold room made beforehand."""
    is_cut = "ran out of time" in (script.ending, port.ending)
    expected = [event for event in script.observer.events if event.probe in probes]
    suspects: list[int] = []
    for theirs, ours in zip(expected, port.observer.events, strict=False):
        if not _agrees(theirs, ours, padded):
            is_slight = theirs[:2] == ours[:2] and theirs.value.lengths == ours.value.lengths
            return Fault("a variable", (ours.probe, theirs.probe), (), tuple(suspects), is_slight)
        if theirs.value.checksum != ours.value.checksum and not ours.value.is_open_file:
            suspects.append(ours.probe)
    if port.ending == "failed" and (script.ending != "failed" or len(port.observer.events) < len(expected)):
        is_past_the_script = is_cut and len(port.observer.events) >= len(expected)
        return None if is_past_the_script else Fault(f"an error: {port.error}", lines=tuple(reversed(port.lines)))
    if not is_cut and len(expected) != len(port.observer.events):
        longer = max(expected, port.observer.events, key=len)
        return Fault(
            "the path taken", (longer[min(len(expected), len(port.observer.events))].probe,), (), tuple(suspects)
        )
    if lines := _first_other_output(script, port, is_cut or script.printed_more or port.printed_more):
        return Fault("the output", (), (lines[1],), tuple(suspects), script_line=lines[0])
    if is_cut or script.ending != port.ending:
        return None
    name = _first_other_variable(script, port, leeway) if script.ending == "finished" else None
    if name:
        return Fault(f"the variable {name}", rounded=tuple(suspects), variable=name)
    return _fault_in_effects(script, port, tuple(suspects))


def went_as_far(script: Outcome, port: Outcome, probes: Collection[int]) -> bool:
    """Whether a port's trial reached all that its script's did, without which no fault means nothing."""
    if script.ending == "finished":
        return port.ending == "finished"
    if port.ending == "ran out of time" and script.ending != port.ending:
        return False
    reached = {event.probe for event in port.observer.events}
    return all(event.probe in reached for event in script.observer.events if event.probe in probes)


def _first_other_variable(script: Outcome, port: Outcome, leeway: Leeway) -> str | None:
    for name, value in script.variables.items():
        ours = port.variables.get(name)
        if ours is None:
            agrees = not value.sample.size and (name not in script.numeric or name in ("ans", *leeway.counters))
            agrees = agrees or name in leeway.item_counters
        elif name in script.handles and name in port.handles:
            agrees = script.handles[name] == port.handles[name]
        elif name in script.numeric - port.numeric and value.sample.size > 1:
            agrees = False
        else:
            is_shifted = name in leeway.indices and ours.lengths == value.lengths
            agrees = not value.sample.size or is_close(value, ours)
            agrees = agrees or (is_shifted and np.array_equal(ours.sample + 1, value.sample))
        if not agrees:
            return name
    return None


def _fault_in_effects(script: Outcome, port: Outcome, suspects: tuple[int, ...]) -> Fault | None:
    if script.files.keys() != port.files.keys():
        return Fault("the files written", is_in_a_file=True)
    for name, content in script.files.items():
        ours = port.files[name]
        differs = content and ours and name not in script.figure_files and not is_close(content, ours)
        if differs or (content is None) != (ours is None):
            return Fault(f"the file {name}", rounded=suspects, is_in_a_file=True)
    return None if same_drawings(script.drawn, port.drawn) else Fault("the plots", rounded=suspects, is_drawing=True)


def _items(outcome: Outcome) -> Iterator[tuple[int, str | Digest]]:
    """The words, numbers and values that were printed, each with its line."""
    for is_text, group in itertools.groupby(outcome.printed, lambda entry: isinstance(entry[1], str)):
        entries = list(group)
        if not is_text:
            yield from entries
            continue
        texts = [str(text) for _, text in entries]
        ends = list(itertools.accumulate(map(len, texts)))
        for word in _WORD.finditer("".join(texts)):
            yield entries[bisect.bisect(ends, word.start())][0], word[0]


def _first_other_output(script: Outcome, port: Outcome, is_cut: bool) -> tuple[int, int] | None:
    """The script's line, or 0, and the port's, at which they first print different things."""
    line = 0
    items = [list(_items(outcome)) for outcome in (script, port)]
    for outcome, found in zip((script, port), items, strict=True):
        if outcome.printed_more:
            del found[-1:]  # It may be half a word.
    for theirs, ours in itertools.zip_longest(*items):
        line = ours[0] if ours else line or 1
        if not (theirs and ours):
            return None if is_cut else (theirs[0] if theirs else 0, line)
        if not _same_item(theirs[1], ours[1]):
            return theirs[0], line
    return None


def _same_item(theirs: str | Digest, ours: str | Digest) -> bool:
    if isinstance(theirs, Digest) and isinstance(ours, Digest):
        return is_close(theirs, ours)
    if isinstance(ours, Digest) and ours.sample.size == 1:  # print(k), for fprintf('%d\n', k)
        ours = f"{ours.sample[0]:.17g}"
    if isinstance(theirs, Digest) or isinstance(ours, Digest):
        return False
    try:
        return theirs == ours or _same_number(theirs, ours)
    except ValueError:
        return False


def _same_number(theirs: str, ours: str) -> bool:
    """Python writes nan and inf, and its g need not have as many digits as num2str. Then one is the other, rounded."""
    first, second = float(theirs), float(ours)
    if not (math.isfinite(first) and math.isfinite(second)):
        return str(first) == str(second)
    fine, coarse = sorted(int(Decimal(text).as_tuple().exponent) for text in (theirs, ours))
    if math.isclose(first, second, rel_tol=_CLOSE if fine else 0, abs_tol=1e-12):
        return True
    is_rounded = fine < coarse and abs(first - second) <= 0.51 * float(f"1e{coarse}")
    return is_rounded and math.isclose(first, second, rel_tol=1e-4)
