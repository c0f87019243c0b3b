"""The variables that a loop uses, with their types and slots. Each field of a struct is a variable of its own."""

from dataclasses import dataclass, field
from typing import Any

from nntoolbox.core.struct import Struct
from nntoolbox.matlab.values import UNDEFINED
from nntoolbox.translator.compiling.frames import Frame, numeric_type, signature
from nntoolbox.translator.compiling.layout import FIRST_FREE
from nntoolbox.translator.compiling.values import ITEMS, Path, Refused, ensure


def is_local(path: Path) -> bool:
    """Whether it belongs to a function that the loop calls, so that Python never sees it. Those have numbers."""
    return path[0].isdigit()


@dataclass
class Variable:
    slot: int
    is_matrix: bool
    is_logical: bool
    is_needed: bool = False  # whether it must have a value when the machine code starts
    is_written: bool = False


@dataclass
class Types:
    """What the passes over a loop have learnt. A variable keeps its class, and a number may widen to a matrix."""

    is_logical: dict[Path, bool] = field(default_factory=dict)
    matrices: set[Path] = field(default_factory=set)
    namespaces: dict[object, str] = field(default_factory=dict)  # of each function, for each set of arguments' types

    def count(self) -> int:
        return len(self.is_logical) + len(self.matrices)


class Variables:
    """The table of one pass. A variable's first type is that of the value which it has now, in `frame`."""

    def __init__(self, frame: Frame, types: Types) -> None:
        self.frame, self.types = frame, types
        self.numeric: dict[Path, Variable] = {}
        self.signatures: dict[Path, object] = {}  # of the other values that were looked at
        self.extents: dict[Path, int] = {}  # the slot with the size of each array of cells or structs
        self.local_fields: dict[Path, tuple[str, ...]] = {}
        self.slot_count = FIRST_FREE

    def new_slot(self) -> int:
        self.slot_count += 1
        return self.slot_count - 1

    def present(self, path: Path) -> Any:
        """The value now, or the first of them. What is not numeric must look the same whenever the loop starts."""
        if is_local(path):
            return Struct(dict.fromkeys(self.local_fields[path])) if path in self.local_fields else UNDEFINED
        value = self.frame.values(path)[0]
        if value is not UNDEFINED and not numeric_type(value) and (ITEMS not in path or type(value) is Struct):
            self.signatures[path] = signature(value)
        return value

    def extent(self, path: Path) -> int:
        if path not in self.extents:
            self.extents[path] = self.new_slot()
        return self.extents[path]

    def variable(self, path: Path, is_logical: bool | None = None) -> Variable:
        """`is_logical` is the class for one that has no value yet."""
        if path not in self.numeric:
            self._observe(path)
            if is_logical is not None:
                self.types.is_logical.setdefault(path, is_logical)
            ensure(path in self.types.is_logical, f"{path[-1]}, which has no value")
            is_field = len(path) > 2 and not is_local(path)  # CPython is left to make those.
            types = path in self.types.matrices, self.types.is_logical[path]
            self.numeric[path] = Variable(self.new_slot(), *types, is_needed=is_field)
        return self.numeric[path]

    def widen(self, path: Path) -> None:
        """What this pass has written of the variable is then void, so there will be another."""
        self.types.matrices.add(path)
        self.numeric[path].is_matrix = True

    def _observe(self, path: Path) -> None:
        ensure(path not in self.local_fields, f"{path[-1]}, a struct that is used as a number")
        for value in [] if is_local(path) else self.frame.values(path):
            if value is UNDEFINED:
                continue
            found = numeric_type(value)
            if not found or self.types.is_logical.setdefault(path, found[1]) != found[1]:
                raise Refused(f"{path[-1]}, which is not all real doubles or all logicals")
            if found[0]:
                self.types.matrices.add(path)
