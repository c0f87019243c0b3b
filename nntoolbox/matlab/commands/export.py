"""Exporting a network from MATLAB code."""

from typing import Any

from nntoolbox.core.declarations import language_function
from nntoolbox.matlab.files import paths
from nntoolbox.model.network import Network, as_network


@language_function("", any_text=True, changes_path=True)
def genFunction(net: Network, path: Any = "neural_function", *options: Any) -> None:
    """As `nntoolbox.genFunction`, but a name with no ending means a ``.m`` file, which a script can call at once."""
    from nntoolbox.codegen.generation import write_function

    write_function(as_network(net, "genFunction"), paths.spelling(path, "genFunction"), options, ".m")
