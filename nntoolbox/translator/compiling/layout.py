"""The memory of a compiled loop, as Python and the machine code both see it.

Every variable and intermediate result has a slot in one table. A number lies in its slot. A matrix has its size
there, and its elements, by columns, in one heap. The machine code allocates nothing else, so it can be left anywhere.
"""

import numpy as np

SLOT = np.dtype(
    [
        ("value", float),
        ("is_set", np.int64),
        ("rows", np.int64),
        ("columns", np.int64),
        ("address", np.int64),  # of the elements
        ("room", np.int64),  # for how many
        ("first", np.int64),  # the slot of the first of a run of cells or structs
        ("table", np.int64),  # the address of slot 0
    ]
)

# The slots that every table starts with. HEAP is the memory that is still free. The value of FUEL is how much may still
# be done, and that of SPARED is the work which CPython would have had. The random streams are drawn beforehand: each
# has `room` numbers, of which `rows` are used up.
HEAP, FUEL, SPARED, TURNS, UNIFORM, NORMAL, SPANS, COLON, FIRST_FREE = range(9)


class HandBack(Exception):
    """CPython must run this turn: it has an error, or something that the machine code lacks."""


class OutOfRoom(HandBack):
    """The heap is full."""


class OutOfNumbers(HandBack):
    """The random numbers that were drawn beforehand are used up."""
