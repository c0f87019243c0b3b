"""What is known of the variables at one point of a program."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from nntoolbox.core.kinds import ANY, Kind, join


@dataclass
class Flow:
    kinds: dict[str, Kind] = field(default_factory=dict)
    doubtful: set[str] = field(default_factory=set)  # bound on some paths only
    open: bool = False  # load or eval may have made variables of any name
    dead: bool = False  # after break, continue or return

    def copy(self) -> "Flow":
        return Flow(dict(self.kinds), set(self.doubtful), self.open, self.dead)

    def bind(self, name: str, kind: Kind) -> None:
        self.kinds[name] = kind
        self.doubtful.discard(name)

    def unbind(self, names: Iterable[str]) -> None:
        for name in list(names):
            self.kinds.pop(name, None)
            self.doubtful.discard(name)

    def is_bound(self, name: str) -> bool:
        return name in self.kinds and name not in self.doubtful

    def forget(self, names: Iterable[str], doubt: bool = False) -> None:
        """These variables may have been given any value or, with `doubt`, have been cleared."""
        for name in list(names):
            if doubt or name not in self.kinds:
                self.doubtful.add(name)
            self.kinds[name] = ANY._replace(unset=True)


def merged(flows: Iterable[Flow], widen: bool = False) -> Flow:
    """What is known where paths meet."""
    every = list(flows)
    first, *others = [flow for flow in every if not flow.dead] or every[:1]
    result = first.copy()
    for other in others:
        result.doubtful |= other.doubtful | (result.kinds.keys() ^ other.kinds.keys())
        for name in result.kinds.keys() - other.kinds.keys() if other.open else ():
            result.kinds[name] = ANY._replace(unset=True)
        for name, kind in other.kinds.items():
            known = result.kinds.get(name, ANY._replace(unset=True) if result.open else kind)
            result.kinds[name] = join(known, kind, widen)
        result.open |= other.open
    return result
