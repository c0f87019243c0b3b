"""Making valid and distinct names for variables and fields."""

import re
from typing import Any

import numpy as np

from nntoolbox.core.declarations import language_function
from nntoolbox.core.errors import ArgumentError, PropertyError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, text_rows
from nntoolbox.matlab.tables.parts import LONGEST_NAME, unique_names, valid_name
from nntoolbox.matlab.values import (
    cell_of,
    first_outputs,
    is_cell,
    is_char,
    is_empty,
    is_string,
    normalized,
    shape_of,
    strings_of,
    to_text,
)


class _Package(Struct):
    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise PropertyError(
                f"Of the package matlab, only lang.makeValidName and lang.makeUniqueStrings are here, not {name}."
            )
        return super().__getitem__(name)


@language_function("package")
def matlab() -> Struct:
    """Only as ``matlab.lang.makeValidName(texts)`` and ``matlab.lang.makeUniqueStrings(texts, taken)``."""
    return _Package(lang=_Package(makeValidName=_make_valid, makeUniqueStrings=_make_unique))


def _make_valid(texts: Any, *pairs: Any, nargout: int = 1) -> Any:
    options = named_options("makeValidName", pairs, ReplacementStyle="underscore", Prefix="x")
    style = choice("makeValidName", options["ReplacementStyle"], ("underscore", "hex", "delete"))
    if valid_name(prefix := str(to_text(options["Prefix"], "makeValidName: Prefix"))) != prefix:
        raise ArgumentError(f"makeValidName: the Prefix must itself be a valid name, got {prefix!r}.")

    def replaced(character: re.Match[str]) -> str:
        return {"underscore": "_", "hex": f"0x{ord(character[0]):02X}", "delete": ""}[style]

    def mended(text: str) -> str:
        joined = re.sub(r"\s+([a-z]?)", lambda gap: gap[1].upper() if gap.start() else gap[1], text)
        name = re.sub(r"[^A-Za-z0-9_]", replaced, joined)
        made = valid_name(name)
        return made if made == name[:LONGEST_NAME] else (prefix + made[1:])[:LONGEST_NAME]

    old = _texts(texts, "makeValidName")
    return _shaped("makeValidName", texts, old, list(map(mended, old)), nargout)


def _make_unique(texts: Any, taken: Any = None, *, nargout: int = 1) -> Any:
    old = _texts(texts, "makeUniqueStrings")
    others = [] if taken is None or is_empty(taken) else _texts(taken, "makeUniqueStrings")
    return _shaped("makeUniqueStrings", texts, old, unique_names(old, others), nargout)


def _texts(texts: Any, function: str) -> list[str]:
    return [to_text(texts, f"{function}: the text")] if is_char(texts) else text_rows(texts, f"{function}: the texts")


def _shaped(function: str, given: Any, old: list[str], new: list[str], nargout: int) -> Any:
    """The new names in the form of those that were given, and which of them differ."""
    if is_char(given) and not is_string(given):
        return first_outputs(function, nargout, new[0], new != old)
    changed = np.array([a != b for a, b in zip(old, new, strict=True)], bool).reshape(shape_of(given), order="F")
    names = (cell_of if is_cell(given) else strings_of)(new, shape_of(given))
    return first_outputs(function, nargout, names, normalized(changed))
