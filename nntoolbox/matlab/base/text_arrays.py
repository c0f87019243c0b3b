"""The three ways to hold several texts, which a function's result must keep: rows of characters, cells, strings."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import shape_text
from nntoolbox.core.errors import SizeError
from nntoolbox.matlab.base.arguments import text_rows
from nntoolbox.matlab.values import (
    MISSING,
    Matrix,
    cell_of,
    char_matrix,
    is_cell,
    is_cell_or_strings,
    is_string,
    object_array,
    shape_of,
    strings_of,
)

WHITESPACE = " \t\n\v\f\r"
BLANKS = WHITESPACE + "\0"


def text_array(value: Any, what: str) -> Matrix:
    """The texts of a cell or string array in an array of its size, or the rows of a character array in a column."""
    return object_array(text_rows(value, what), shape_of(value) if is_cell_or_strings(value) else (-1, 1))


def text_ranks(texts: Matrix) -> Matrix:
    """Numbers that are ordered and equal as the texts are. A missing string is NaN."""
    ranks = {text: float(k) for k, text in enumerate(sorted(set(texts.flat)))}
    return np.array([np.nan if text is MISSING else ranks[text] for text in texts.flat]).reshape(texts.shape)


def blank_if_missing(text: str) -> str:
    return "" if text is MISSING else str(text)


def several_like(model: Any, texts: Iterable[str], shape: Sequence[int] = (1, -1)) -> Any:
    """Texts as strings if the model is, and else in cells. They fill the shape by columns."""
    return strings_of(texts, shape) if is_string(model) else cell_of(map(str, texts), shape)


def combined(function: str, values: Sequence[Any], combine: Callable[..., str]) -> Any:
    """One text from each value made into one: strings if any value is, else cells if any is, else characters."""
    arrays = [text_array(value, f"{function}: an argument") for value in values]
    try:
        arrays = list(np.broadcast_arrays(*arrays))
    except ValueError:
        sizes = " and ".join(shape_text(array.shape) for array in arrays if array.size != 1)
        raise SizeError(f"{function}: the arrays of texts must have the same size, got {sizes}.") from None
    groups = zip(*(array.ravel(order="F") for array in arrays), strict=True)
    texts = [MISSING if any(x is MISSING for x in parts) else str(combine(*parts)) for parts in groups]
    if any(map(is_string, values)):
        return strings_of(texts, arrays[0].shape)
    return cell_of(texts, arrays[0].shape) if any(map(is_cell, values)) else char_matrix(texts)


def any_of(parts: Sequence[str]) -> str:
    """A pattern for any of these literal texts. Where two start at one place, the first is taken."""
    return "|".join(map(re.escape, parts)) if parts else "(?!)"


def between(text: str, matches: Iterable[re.Match[str]]) -> list[str]:
    """The parts of a text before, between and after some matches."""
    edges = [0, *(edge for match in matches for edge in match.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def starts_of(part: str, text: str) -> list[int]:
    """Where a part starts in a text, even where it overlaps itself."""
    return [match.start() for match in re.finditer(f"(?={re.escape(part)})", text)] if part else []
