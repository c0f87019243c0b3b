"""What is proven about a value: its class, its size, its range and how Python holds it."""

import math
from typing import NamedTuple

# How Python may hold a number, in the order in which arithmetic promotes. AS_FLOAT allows a NumPy scalar too.
AS_INT, AS_FLOAT, AS_NUMPY, AS_ARRAY = 1, 2, 4, 8
MAX_LENGTH = 2**31

Length = int | None


class Kind(NamedTuple):
    """The families double and logical have two dimensions, text is a `str`, and a part belongs to a network."""

    family: str = "any"
    forms: int = AS_INT | AS_FLOAT | AS_NUMPY | AS_ARRAY
    rows: Length = None
    columns: Length = None
    real: bool = False
    low: float = -math.inf
    high: float = math.inf
    unset: bool = False  # the variable may hold UNDEFINED
    text: str | None = None  # what an argument says, if it is written out

    @property
    def shape(self) -> tuple[Length, Length]:
        return self.rows, self.columns

    @property
    def is_double(self) -> bool:
        return self.family == "double"

    @property
    def is_real(self) -> bool:
        return self.is_double and self.real

    @property
    def is_numeric(self) -> bool:
        return self.family in ("double", "logical")

    @property
    def is_scalar(self) -> bool:
        return self.is_numeric and not self.forms & AS_ARRAY

    @property
    def is_array(self) -> bool:
        return self.is_numeric and self.forms == AS_ARRAY

    @property
    def is_int(self) -> bool:
        return self.is_double and self.forms == AS_INT

    @property
    def is_numpy(self) -> bool:
        """Whether division by zero and overflow give Inf, where Python's own numbers raise."""
        return self.is_double and not self.forms & (AS_INT | AS_FLOAT)

    @property
    def is_many(self) -> bool:
        """Whether it cannot be 1 x 1."""
        return self.rows not in (1, None) or self.columns not in (1, None)

    @property
    def is_immutable(self) -> bool:
        return self.is_scalar or self.family in ("text", "function")

    @property
    def constant(self) -> float | None:
        return self.low if self.is_real and self.is_scalar and self.low == self.high else None

    @property
    def length(self) -> Length:
        """The value as a length, if it is a known one."""
        return int(self.low) if self.constant is not None and self.low >= 0 and self.low % 1 == 0 else None

    def within(self, low: float = -math.inf, high: float = math.inf) -> "Kind":
        return self._replace(low=low, high=high)

    def sized(self, rows: Length, columns: Length) -> "Kind":
        """The same elements in another size, as a library function returns them: 1 x 1 is a Python scalar."""
        if not self.is_numeric:
            return ANY
        made = self._replace(rows=rows, columns=columns, unset=False)
        return made._replace(
            forms=AS_ARRAY if made.is_many else AS_FLOAT if made.shape == (1, 1) else AS_FLOAT | AS_ARRAY
        )


ANY, UNSET = Kind(), Kind("unset", unset=True)
TEXT, CELL, STRUCT, STRUCTS = Kind("text"), Kind("cell"), Kind("struct"), Kind("structs")
SEQUENCE = CELL._replace(real=True)  # holds nothing but matrices of real doubles
NETWORK, PART, FUNCTION = Kind("network"), Kind("part"), Kind("function")
REALS = Kind("double", AS_FLOAT | AS_ARRAY, real=True)
REAL = REALS.sized(1, 1)
MATRIX = REALS._replace(forms=AS_ARRAY)
LOGICALS = REALS._replace(family="logical", low=0, high=1)
LOGICAL = LOGICALS.sized(1, 1)


def whole(low: float, high: float) -> Kind:
    return Kind("double", AS_INT, 1, 1, True, low, high)


COUNT = whole(0, MAX_LENGTH)


def count(length: Length) -> Kind:
    return COUNT if length is None else whole(length, length)


def join(a: Kind, b: Kind, widen: bool = False) -> Kind:
    """What holds of both. With `widen`, a bound that `b` moves is given up, so that loops reach a fixed point."""
    if a == b:
        return a
    if "unset" in (a.family, b.family):
        return (b if a.family == "unset" else a)._replace(unset=True)
    unset = a.unset or b.unset
    if a.family != b.family:
        return (STRUCTS if {a.family, b.family} == {"struct", "structs"} else ANY)._replace(unset=unset)
    low, high = min(a.low, b.low), max(a.high, b.high)
    if widen:
        low = low if low == a.low else 1 if low >= 1 else 0 if low >= 0 else -math.inf
        high = high if high == a.high else math.inf
    rows, columns = (m if m == n else None for m, n in zip(a.shape, b.shape, strict=True))
    return Kind(a.family, a.forms | b.forms, rows, columns, a.real and b.real, low, high, unset)


def narrowed(general: Kind, particular: Kind) -> Kind:
    """The result of code that was written for any of its callers, with what is known of it for one of them."""
    if not particular.is_numeric:
        return general
    made = particular.sized(*particular.shape)
    return made if made.is_many else made._replace(forms=general.forms if general.is_numeric else ANY.forms)


def broadcast(a: Kind, b: Kind) -> Kind:
    """The doubles that an elementwise Python operator makes of two operands."""
    rows, columns = (n if m == 1 or (m is None and n != 1) else m for m, n in zip(a.shape, b.shape, strict=True))
    forms = {
        max(x, y)
        for x in (AS_INT, AS_FLOAT, AS_NUMPY, AS_ARRAY)
        for y in (AS_INT, AS_FLOAT, AS_NUMPY, AS_ARRAY)
        if a.forms & x and b.forms & y
    }
    return Kind("double", sum(forms), rows, columns, a.real and b.real)


def bounds(operator: str, a: Kind, b: Kind) -> tuple[float, float]:
    """The range of an elementwise result, NaN aside."""
    corners = [(float(x), float(y)) for x in (a.low, a.high) for y in (b.low, b.high)]
    if not (a.real and b.real):
        values = [math.nan]
    elif operator == "+":
        values = [float(a.low) + b.low, float(a.high) + b.high]
    elif operator == "-":
        values = [float(a.low) - b.high, float(a.high) - b.low]
    elif operator == "*":
        values = [x * y if x and y else 0.0 for x, y in corners]
    elif operator == "/" and (b.low > 0 or b.high < 0):
        values = [x / y if math.isfinite(y) else 0.0 for x, y in corners]
    elif operator == "**" and 1e-9 <= a.low <= a.high <= 1e9 and -30 <= b.low <= b.high <= 30:
        values = [x**y for x, y in corners]
    elif operator == "**" and (a.low >= 0 or (b.constant is not None and b.constant % 2 == 0)):
        values = [0, math.inf]
    else:
        values = [math.nan]
    return (-math.inf, math.inf) if any(map(math.isnan, values)) else (min(values), max(values))
