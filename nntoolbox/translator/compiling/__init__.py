"""Long loops as machine code, with the extra ``fast``. docs/loops.md tells how the parts fit."""

from nntoolbox.translator.compiling.instrumenting import code_of
from nntoolbox.translator.compiling.loops import Compiler

__all__ = ["Compiler", "code_of"]
