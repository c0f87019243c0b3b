"""Where the user is during a training, which decides what Ctrl-C means and where progress shows."""

import sys
from inspect import currentframe
from traceback import walk_stack
from typing import Any

from nntoolbox.core.messages import is_users_code
from nntoolbox.core.workspace import current

# Among the globals of MATLAB that was typed at >>: the lines of its statements that lie in no loop or other block.
TYPED_LINES = "_typed_lines"


def notebook_shell() -> Any:
    """The IPython shell of the notebook's kernel that this runs in, or None."""
    shell = sys.modules["IPython"].get_ipython() if "ipykernel" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def is_at_a_prompt() -> bool:
    """Whether the running statement was typed at a prompt or in a notebook, and not read from a file.

    Only then is the user there to see a half-trained network. A script would go on, and might save it over a good one.
    """
    if current().is_script:
        frame, line = next(found for found in walk_stack(currentframe()) if is_users_code(found[0]))
        return frame.f_code.co_name == "<module>" and line in frame.f_globals.get(TYPED_LINES, ())
    if not hasattr(sys, "ps1"):
        return False
    # A prompt can run a file too, by import or by IPython's %run.
    top = next((frame for frame, _ in walk_stack(currentframe()) if frame.f_code.co_name == "<module>"), None)
    return top is not None and not (top.f_code.co_filename.endswith(".py") and "__file__" in top.f_globals)
