"""``nntoolbox show``: what a MAT-file holds."""

import argparse
from collections.abc import Iterator
from textwrap import indent
from typing import Any

import numpy as np

from nntoolbox.core.arrays import shape_text
from nntoolbox.core.cell import Cell, brief
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matfile import records
from nntoolbox.matfile.public import load
from nntoolbox.matfile.unreadable import Unreadable
from nntoolbox.model.network import Network

_CLASSES = {"float64": "double", "float32": "single", "complex128": "complex", "bool": "logical", "str32": "char"}


def add_commands(subparsers: Any) -> None:
    show = subparsers.add_parser("show", help="list a MAT-file's variables and summarise its networks")
    show.add_argument("file", metavar="FILE.mat")
    show.add_argument("names", nargs="*", metavar="NAME", help="the variables to show (default: all)")
    show.set_defaults(handler=_show)


def _show(arguments: argparse.Namespace) -> int:
    variables = load(arguments.file, *arguments.names, python_types=False)
    width = max(map(len, variables), default=0)
    lines = [f"{name:<{width}}  {_description(value)}" for name, value in variables.items()]
    for name, value in variables.items():
        for place, part in nested(value, name):
            if isinstance(part, Network):
                lines += ["", place, indent(repr(part), "  ")]
            elif isinstance(part, Unreadable) and part is not value:
                lines += ["", f"{place}: {_description(part)}"]
    say(printable("\n".join(lines) or f"{arguments.file} holds no variables."))
    return 0


def printable(text: str) -> str:
    """A file's text must not drive the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)


def _description(value: Any) -> str:
    if isinstance(value, Unreadable):
        return f"not loaded: {value.cause}"
    if isinstance(value, Network):
        return "network"
    if isinstance(value, Struct):
        if records.type_name(value) == "record":
            return f"training record, {np.size(value.epoch) - 1} epochs"
        names = [*list(value)[:8], "..."] if len(value) > 8 else list(value)
        return f"struct with {', '.join(names) or 'no fields'}"
    if isinstance(value, Cell):
        return f"{shape_text(value.shape)} {'struct' if isinstance(value, StructArray) else 'cell'}"
    if isinstance(value, np.ndarray):
        return f"{shape_text(value.shape)} {_CLASSES.get(value.dtype.name, value.dtype.name)}"
    return f"1 x {len(value)} char" if isinstance(value, str) and len(value) > 60 else brief(value)


def nested(value: Any, place: str) -> Iterator[tuple[str, Any]]:
    """A value and everything within it, each with the way to reach it."""
    yield place, value
    if isinstance(value, Struct):
        for name in value:
            yield from nested(value[name], f"{place}.{name}")
    elif isinstance(value, Cell):
        for k, item in enumerate(value):
            yield from nested(item, f"{place}[{k}]")
