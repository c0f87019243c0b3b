"""Exporting a network from MATLAB code."""

from pathlib import PurePosixPath
from typing import Any

from nntoolbox.core.declarations import language_function
from nntoolbox.matlab.files import paths
from nntoolbox.model.network import Network, as_network
from nntoolbox.plain.calls import Call, Statements
from nntoolbox.plain.expressions import NotPlain, call, text
from nntoolbox.plain.seen import Held


def _plain_export(given: Call) -> Statements:
    """The toolbox's own function must be told that the file is to be MATLAB's."""
    net, path, *options = given.arguments if given.arguments[1:] else [*given.arguments, text("neural_function")]
    if not isinstance(path.literal, str) or any(option.held is not Held.TEXT for option in options):
        raise NotPlain
    name = path.literal.replace("\\", "/")
    file = text(name if PurePosixPath(name).suffix else f"{name}.m")
    return Statements([call(given.imported("nntoolbox", "genFunction"), net, file, *options).text])


@language_function("", any_text=True, changes_path=True, plain=_plain_export, writes=True)
def genFunction(net: Network, path: Any = "neural_function", *options: Any) -> None:
    """As `nntoolbox.genFunction`, but a name with no ending means a ``.m`` file, which a script can call at once."""
    from nntoolbox.codegen.generation import write_function

    file = path if len(options) % 2 else paths.to_write(path, "genFunction", ".m")  # It may be an option's name.
    write_function(as_network(net, "genFunction"), paths.spelling(file, "genFunction"), options, ".m")
