"""Characters. A row of them is a `str`, and any other array of them has the dtype ``U1``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.matlab.values.arrays import text_shape, to_array, to_text
from nntoolbox.matlab.values.model import is_empty, size_text, value_type
from nntoolbox.matlab.values.numbers import NumericType


@value_type(str)
class Characters(NumericType):
    def class_name(self, value: Any) -> str:
        return "char"

    def shape(self, value: Any) -> tuple[int, ...]:
        return text_shape(value) if isinstance(value, str) else to_array(value).shape

    def lines(self, value: Any) -> list[str]:
        return [value] if isinstance(value, str) else [to_text(row) for row in to_array(value)]

    def labelled_lines(self, value: Any) -> list[str]:
        if is_empty(value):
            return [f"  {size_text(value)} empty char array"]
        rows = [f"    '{line}'" for line in self.lines(value)]
        return rows if isinstance(value, str) else [f"  {size_text(value)} char array", "", *rows]

    def as_field(self, value: Any) -> str:
        return f"'{value}'" if isinstance(value, str) else f"[{size_text(value)} char]"

    def as_cell(self, value: Any) -> str:
        return f"'{value}'" if isinstance(value, str) and value else f"{size_text(value)} char"


def char_matrix(rows: Sequence[str]) -> Any:
    """Lines of text, padded with blanks to one length."""
    if len(rows) <= 1:
        return "".join(rows)
    width = max(map(len, rows))
    return np.array([list(row.ljust(width)) for row in rows], "U1").reshape(len(rows), width)
