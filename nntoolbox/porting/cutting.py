"""Long loops, which the script's trial and its port's cut short alike, so that what follows them can be checked."""

from nntoolbox.porting.trial import Outcome
from nntoolbox.porting.watching import Cuts, Observations
from nntoolbox.translator.emit.module import Port
from nntoolbox.translator.syntax.tree import Loop, Number, Range, Statement, walk

_SHARE = 0.25  # of the turns that there was time for
_FEWEST_TURNS = 3  # which show what a first, a middle and a last one do


def running_loops(outcome: Outcome, watched: Port, statements: list[Statement]) -> list[Loop]:
    """The loops that a trial was in when it was stopped, from the outermost in."""
    places = [watched.places[line - 1] for line in outcome.lines]
    loops = [node for node in statements if isinstance(node, Loop)]
    found = (loop for place in places for loop in loops if any(node.place == place for node in walk(loop)))
    return list(dict.fromkeys(found))


def cuts_for(nest: list[Loop], observations: Observations) -> Cuts:
    """Fewer turns for the outer loops, and for inner ones only as far as that is not enough."""
    cuts: Cuts = {}
    share, entries = _SHARE, 1
    for loop in nest:
        all_turns = observations.turns(loop)
        turns, entries = max(all_turns // entries, 1), max(all_turns, 1)
        kept = max(int(turns * share), _FEWEST_TURNS)
        if loop.variable is None:
            cuts[loop] = kept
        elif (first := _first_count(loop, observations)) is not None and isinstance(loop.over, Range):
            cuts[loop.over.stop] = first + kept - 1
        else:
            continue
        if kept <= turns * share:
            break
        share *= turns / kept
    return cuts


def _first_count(loop: Loop, observations: Observations) -> int | None:
    """Where a loop such as ``for k = 1:n`` starts. Its end is what gets cut, since arrays are allocated by that."""
    counter = observations.seen((loop, loop.variable or ""))
    if not (isinstance(loop.over, Range) and loop.over.step is None and counter and counter.is_whole):
        return None
    stop = observations.seen(loop.over.stop)
    is_number = isinstance(loop.over.stop, Number) or (stop and stop.forms == {"scalar"} and stop.is_numeric)
    return int(counter.low) if is_number and counter.is_numeric else None
