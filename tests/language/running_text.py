"""Running MATLAB source that is in no file."""

import warnings

from nntoolbox.translator.running import execute, new_matlab
from nntoolbox.translator.syntax.files import Folder, SourceFile


def run_text(source):
    """The variables that it leaves in a new MATLAB, with no warnings shown."""
    with new_matlab(), warnings.catch_warnings(action="ignore"):
        return execute(SourceFile.parsed(source, "a.m"), Folder(None))
