"""MATLAB's classic Neural Network Toolbox for Python."""

from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import nntwarn
from nntoolbox.core.random import rand, randn, rng, setdemorandstream
from nntoolbox.core.sequences import cell, cell2mat, con2seq, num2cell, seq2con
from nntoolbox.core.state import release
from nntoolbox.core.struct import Struct, StructArray

__all__ = [
    "Cell",
    "Struct",
    "StructArray",
    "cell",
    "cell2mat",
    "con2seq",
    "nntwarn",
    "num2cell",
    "rand",
    "randn",
    "release",
    "rng",
    "seq2con",
    "setdemorandstream",
]
