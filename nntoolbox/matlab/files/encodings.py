"""Text as the bytes of an encoding, and back."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.values import describe, elements_of, is_char, is_string, normalized, shape_of, to_numeric, to_text
from nntoolbox.plain.calls import Call
from nntoolbox.plain.expressions import Expr, NotPlain, call
from nntoolbox.plain.seen import Held

# ASCII's "substitute", which MATLAB writes for a character that the encoding lacks.
_SUBSTITUTE = "\x1a"


def _is_column(function: str, value: Any) -> bool:
    shape = shape_of(value)
    if len(shape) > 2 or min(shape) > 1:
        raise ArgumentError(f"{function}: expected a row or a column, got {describe(value)}.")
    return shape[0] > 1


def _codec(function: str, encoding: Any) -> str:
    return paths.named_encoding(function, encoding) or "utf-8"


def _encode_form(given: Call) -> Expr:
    if not 1 <= len(given.arguments) <= 2 or not all(argument.held is Held.TEXT for argument in given.arguments):
        raise NotPlain
    text, *encoding = given.arguments
    made = call("np.frombuffer", call(f"{text.at()}.encode", *encoding), "np.uint8", held=Held.ROW).then(".copy()")
    is_utf8 = all(str(name.literal).lower() in ("utf-8", "utf8") for name in encoding)
    return made._replace(as_text=text.text if is_utf8 else None)


@base_function("bytes", plain=_encode_form)
def unicode2native(text: Any, encoding: Any = "") -> Any:
    """The bytes of a text as uint8, in UTF-8 unless an encoding is named."""
    if not (is_char(text) or is_string(text)):
        raise ArgumentTypeError(f"unicode2native: expected text, got {describe(text)}.")
    is_column, codec = _is_column("unicode2native", text), _codec("unicode2native", encoding)
    characters = "".join(elements_of(text).flat) if is_column else to_text(text, "unicode2native: the text")
    lacking = {ord(x): _SUBSTITUTE for x in set(characters) if not x.encode(codec, "ignore")}
    content = np.frombuffer(characters.translate(lacking).encode(codec, "replace"), np.uint8)
    return content.reshape((-1, 1) if is_column else (1, -1) if content.size else (0, 0)).copy()


@base_function("text")
def native2unicode(content: Any, encoding: Any = "") -> Any:
    """The text that bytes spell, in UTF-8 unless an encoding is named. Text stays as it is."""
    codec = _codec("native2unicode", encoding)
    if is_char(content) or is_string(content):
        return normalized(content if isinstance(content, str) else elements_of(content).copy())
    numbers, is_column = to_numeric(content, "native2unicode: the bytes"), _is_column("native2unicode", content)
    if not np.isin(numbers, np.arange(256)).all():
        raise ArgumentError("native2unicode: each byte must be a whole number from 0 to 255.")
    text = numbers.real.astype(np.uint8).tobytes().decode(codec, "replace")
    return normalized(np.array(list(text), "U1").reshape(-1, 1)) if is_column else text
