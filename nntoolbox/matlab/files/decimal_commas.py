"""Telling one column of numbers with decimal commas, such as ``1,5``, from two columns of whole numbers."""

import itertools
import re
from collections.abc import Sequence

from nntoolbox.core.errors import FileFormatError
from nntoolbox.core.messages import warn

_ONE_NUMBER = re.compile(r"[-+]?\d+(?:,\d+(?:[eE][-+]?\d+)?)?")
_PAIR = re.compile(r"[-+]?\d+,\d+")
# Among so many different numbers, a digit 0 is missing from a place by chance once in 25 files.
_MANY = 30


def is_column_with_decimal_commas(lines: Sequence[str]) -> bool:
    """Whether lines such as ``1,5`` show that they are not two columns of whole numbers."""
    lines = list(itertools.dropwhile(lambda line: "," not in line and not _ONE_NUMBER.fullmatch(line), lines))
    if not all(map(_ONE_NUMBER.fullmatch, lines)):
        return False
    fractions = re.findall(r",(\d+)", "\n".join(lines))
    if any(line.startswith("-0,") for line in lines) or any(re.match(r"0\d", digits) for digits in fractions):
        return True
    # A spreadsheet writes 3 for 3,0.
    return 0 < len(fractions) < len(lines) and not any(digits.endswith("0") for digits in fractions)


def _are_two_columns(wholes: Sequence[str], fractions: Sequence[str]) -> bool:
    """Decimals are written either all to one length, or without zeros at their end."""
    different = set(fractions)
    if len(set(map(len, different))) > 1 and any(digits.endswith("0") for digits in different):
        return True
    is_counted = len(different) > 1 and all(float(b) - float(a) == 1 for a, b in itertools.pairwise(wholes))
    are_classes = different <= set("0123")
    # So many decimals would have one such as 1,05.
    return len(different) >= _MANY or (len(wholes) > 3 and (is_counted or are_classes))


def check_commas(function: str, source: object, lines: Sequence[str]) -> None:
    """Speak up if lines that are about to be parted at their commas may be one column."""
    filled = filter(None, map(str.strip, lines))
    titles = []
    for first in filled:
        if re.match(r"[-+.]?\d", first):
            break
        titles.append(first)
    else:
        return
    if not _PAIR.fullmatch(first) or (titles and "," in titles[-1]):
        return
    rows = [first, *filled]
    if len(rows) < 2 or not all(map(_ONE_NUMBER.fullmatch, rows)):
        return
    wholes, fractions = zip(*(row.split(",") for row in rows if "," in row), strict=True)
    if len(wholes) < len(rows) or _are_two_columns(wholes, fractions):
        return
    doubt = f"{function}: {source} may be one column with decimal commas, as in {first!r}"
    advice = "readmatrix(name, 'DecimalSeparator', ',') reads one column, and readmatrix(name, 'Delimiter', ',') two."
    has_one_name = bool(titles) and titles[-1].isidentifier()
    if has_one_name or (len(rows) > 2 and set(wholes) == {"0"}):
        raise FileFormatError(f"{doubt}. {advice}")
    if max(map(len, fractions)) > 1:  # Points, labels and truth tables have one digit there.
        warn(f"{doubt}, but it is read as two columns, as MATLAB does. {advice}", "nntoolbox:decimalComma")
