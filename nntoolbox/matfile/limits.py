"""How much one MAT-file may hold. `load` and `save` share the limits, so whatever is saved can be loaded."""

from nntoolbox.core.errors import FileFormatError

MAX_BYTES = 2_000_000_000
MAX_VALUES = 5_000_000
MAX_DEPTH = 60


class Budget:
    """What is left of the limits. Spending comes before allocating, so a small file cannot fill the memory."""

    def __init__(self) -> None:
        self.bytes, self.values = MAX_BYTES, MAX_VALUES

    def spend(self, size: int, values: int = 0) -> None:
        self.bytes -= size
        self.values -= values
        if self.bytes < 0:
            raise FileFormatError(f"its variables need more than the limit of {MAX_BYTES / 1e9:g} GB of memory")
        if self.values < 0:
            raise FileFormatError(f"it holds more than the limit of {MAX_VALUES:,} cells and fields")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise FileFormatError(f"its cells and structs are nested more than {MAX_DEPTH} deep, or contain themselves")
