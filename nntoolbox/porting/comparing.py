"""Whether a port's trial agrees with its script's, and where they first part."""

import bisect
import itertools
import math
import re
from collections.abc import Collection, Iterator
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


def is_close(script: Digest, port: Digest) -> bool:
    """Training magnifies the last bit, so a network must be equal."""
    if port.is_open_file:
        return script.sample.size == 1
    if script.lengths != port.lengths or (script.is_network and script.checksum != port.checksum):
        return False
    scale = np.abs(script.sample[np.isfinite(script.sample)]).max(initial=1e-3)
    is_near = np.allclose(script.sample, port.sample, _CLOSE, _CLOSE * scale, equal_nan=True)
    return is_near and math.isclose(script.total, port.total, rel_tol=_CLOSE, abs_tol=_CLOSE * scale)


def _agrees(script: Event, port: Event, padded: Collection[int]) -> bool:
    if script[:2] != port[:2]:
        return False
    if script.probe in padded:
        return math.isclose(script.value.total, port.value.total, rel_tol=_CLOSE, abs_tol=1e-12)
    return is_close(script.value, port.value)


def first_fault(
    script: Outcome, port: Outcome, probes: Collection[int], padded: Collection[int], indices: Collection[str]
) -> Fault | None:
    """`probes` are those that the port has; the `padded` ones hold room made beforehand; `indices` count from 0."""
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
    if line := _first_other_output(script, port, is_cut):
        return Fault("the output", (), (line,), tuple(suspects))
    return _final_fault(script, port, indices, tuple(suspects)) if script.ending == port.ending == "finished" else None


def _final_fault(script: Outcome, port: Outcome, indices: Collection[str], suspects: tuple[int, ...]) -> Fault | None:
    for name, value in script.variables.items():
        ours = port.variables.get(name)
        if ours and name in indices and ours.lengths == value.lengths and np.array_equal(ours.sample + 1, value.sample):
            continue
        if value.sample.size and not (ours and is_close(value, ours)):
            return Fault(f"the variable {name}", rounded=suspects, variable=name)
    if script.files.keys() != port.files.keys():
        return Fault("the files written", is_in_a_file=True)
    for name, content in script.files.items():
        ours = port.files[name]
        if (content is None) != (ours is None) or (content and ours and not is_close(content, ours)):
            return Fault(f"the file {name}", rounded=suspects, is_in_a_file=True)
    return None if same_drawings(script.drawn, port.drawn) else Fault("the plots", is_drawing=True)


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


def _first_other_output(script: Outcome, port: Outcome, is_cut: bool) -> int:
    """The port's line that first prints something else, or 0."""
    line = 0
    for theirs, ours in itertools.zip_longest(_items(script), _items(port)):
        line = ours[0] if ours else line or 1
        if not (theirs and ours):
            return 0 if is_cut else line
        if not _same_item(theirs[1], ours[1]):
            return line
    return 0


def _same_item(theirs: str | Digest, ours: str | Digest) -> bool:
    if isinstance(theirs, Digest) and isinstance(ours, Digest):
        return is_close(theirs, ours)
    if isinstance(theirs, Digest) or isinstance(ours, Digest):
        return False
    try:
        # Python writes nan and inf, and its g need not have as many digits as num2str.
        return theirs == ours or bool(np.isclose(float(theirs), float(ours), 1e-4, 1e-12, equal_nan=True))
    except ValueError:
        return False
