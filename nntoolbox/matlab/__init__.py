"""Base MATLAB for Python: what ported scripts call, and what you can call by hand.

Functions have MATLAB's names and arguments, count from 1, and take ``nargout=n`` for several outputs. A name that
is a Python keyword has a trailing underscore, as in `class_`. Some names hide Python's own (`sum`, `max`, `round`,
`print`), so import the ones that you need, or the module. SciPy and matplotlib load on first use.

Examples
--------
>>> from nntoolbox import matlab
>>> A = matlab.magic(3)
>>> matlab.index(A, 2, ":")
array([[3., 5., 7.]])
>>> matlab.max([4, 9, 2], nargout=2)
(9.0, 2.0)
"""

import nntoolbox.exports  # noqa: F401  # Scripts call the toolbox's functions by name too.
from nntoolbox.core import declarations as _declarations
from nntoolbox.matlab.values.methods import install_methods as _install_methods

_declarations.import_modules(
    __name__, "language base tables files graphics statistics optimization imaging sound commands"
)
_install_methods()
_exports = _declarations.declared_in(__name__)
globals().update({name: declaration.function for name, declaration in _exports.items()}, __all__=list(_exports))
