"""``nntoolbox export``: a saved network as code or as equations."""

import argparse
from pathlib import Path
from typing import Any

from nntoolbox.cli.show import nested, printable
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import say
from nntoolbox.core.replacing import replace_file
from nntoolbox.matfile.public import load
from nntoolbox.matfile.unreadable import Unreadable
from nntoolbox.model.network import Network

_EQUATIONS = {".txt": "text", ".tex": "latex"}


def add_commands(subparsers: Any) -> None:
    export = subparsers.add_parser("export", help="write a saved network as code or as equations")
    export.add_argument("file", metavar="FILE.mat")
    export.add_argument("name", nargs="?", metavar="NAME", help="the network, as `show` names it, if there are several")
    export.add_argument(
        "-o", "--output", type=Path, help="a .c, .onnx, .py, .m, .txt or .tex file (default: print the equations)"
    )
    export.add_argument("--single", action="store_true", help=".c and .onnx: use single precision")
    export.add_argument("--matrix-only", action="store_true", help=".py and .m: take and give a matrix per signal")
    export.add_argument("--digits", type=int, help="equations: significant digits (default: as many as are needed)")
    export.set_defaults(handler=_export)


def _export(arguments: argparse.Namespace) -> int:
    from nntoolbox.codegen.generation import FORMATS, write_function
    from nntoolbox.codegen.public import equations

    output = arguments.output
    suffix = output.suffix.lower() if output else ".txt"
    if suffix not in FORMATS | _EQUATIONS:
        raise ArgumentError(f"export: the output must end in one of {', '.join(FORMATS | _EQUATIONS)}; got {output}.")
    own = (
        {"precision": "--single", "matrixonly": "--matrix-only"}[FORMATS[suffix][1]]
        if suffix in FORMATS
        else "--digits"
    )
    given = {
        "--single": arguments.single,
        "--matrix-only": arguments.matrix_only,
        "--digits": arguments.digits is not None,
    }
    if unfit := [option for option, is_given in given.items() if is_given and option != own]:
        raise ArgumentError(f"export: {unfit[0]} does not apply to a {suffix} file.")
    net = _network(arguments.file, arguments.name)
    if suffix in FORMATS:
        options = ("Precision", "single") * arguments.single + ("MatrixOnly", "yes") * arguments.matrix_only
        write_function(net, output, options, suffix, "export")
    elif output:
        replace_file(output, [f"{equations(net, _EQUATIONS[suffix], arguments.digits)}\n".encode()])
    say(f"Wrote {output}" if output else equations(net, digits=arguments.digits))
    return 0


def _network(file: str, name: str | None) -> Network:
    variables = load(file, python_types=False)
    parts = {place: part for variable, value in variables.items() for place, part in nested(value, variable)}
    networks = {place: part for place, part in parts.items() if isinstance(part, Network)}
    if name in networks or (name is None and len(networks) == 1):
        return networks[name or next(iter(networks))]
    unread = {place: part for place, part in parts.items() if isinstance(part, Unreadable) and name in (None, place)}
    if name is None and networks:
        cause = f"{file} holds {len(networks)} networks. Name one after the file: {', '.join(networks)}."
    elif unread:
        cause = " ".join(f"{place} was not loaded: {part.cause}" for place, part in unread.items())
    else:
        others = f" Its networks are {', '.join(networks)}." if networks else ""
        cause = f"{file} holds no network{f' named {name}' if name else ''}.{others}"
    raise ArgumentError(printable(f"export: {cause}"))
