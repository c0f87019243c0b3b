"""Every public name. Importing this declares them, and registers every function that a network can name."""

# These load SciPy in some modules, so each gives its public functions from its front.
import nntoolbox.codegen
import nntoolbox.matfile  # noqa: F401
from nntoolbox.core.declarations import TOOLBOX, declared_in, import_modules

import_modules("nntoolbox", "core functions processing optimizers model engine training constructors legacy plots")
import_modules("nntoolbox", "datasets")
import_modules("nntoolbox.training", "trainers")

EXPORTS = {name: declaration.function for name, declaration in declared_in(TOOLBOX).items()}
