"""What is known of an anonymous function whose calls are all seen."""

from dataclasses import dataclass, field

from nntoolbox.core.kinds import Kind, join


@dataclass
class Closure:
    """The kinds of the variables that it keeps, and of its arguments, over all passes."""

    kinds: dict[str, Kind] = field(default_factory=dict)
    is_open: bool = False
    is_active: bool = False

    def admit(self, kinds: dict[str, Kind]) -> bool:
        """Allow for these kinds too, and tell whether that changed anything."""
        before = self.kinds
        self.kinds = before | {name: join(before.get(name, kind), kind, widen=True) for name, kind in kinds.items()}
        return self.kinds != before
