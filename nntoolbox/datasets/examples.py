"""The toolbox's example data sets as functions, such as `wine_dataset`."""

from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar, cast, overload

import numpy as np

from nntoolbox.core.arrays import Array, as_array, outputs
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.docstrings import combined
from nntoolbox.core.errors import FileFormatError
from nntoolbox.core.kinds import CELL, MATRIX
from nntoolbox.core.workspace import current
from nntoolbox.matfile import load

Data_co = TypeVar("Data_co", covariant=True)

_SHARED = """
A file ``{name}_dataset.mat`` of your own, here or on the path, is read instead.

Returns
-------
{returns}

Examples
--------
>>> {name}_dataset().shape
{shape}
"""


class DataSet(Protocol[Data_co]):
    @overload
    def __call__(self, *, nargout: Literal[1] = 1) -> Data_co: ...
    @overload
    def __call__(self, *, nargout: Literal[2]) -> tuple[Data_co, Data_co]: ...


def _read(function: str, variables: list[str], kind: type) -> list[Any]:
    files = (folder / f"{function}.mat" for folder in (Path(), *current().path))
    file = next(filter(Path.is_file, files), function)
    found = load(file, *variables, python_types=False)
    if kind is not Cell:
        return [np.atleast_2d(as_array(found[name], f"{function}: {name} in {file}")) for name in variables]
    if wrong := [name for name in variables if not isinstance(found[name], Cell)]:
        raise FileFormatError(f"{function}: {wrong[0]} in {file} must be a cell array, with a cell for each step.")
    return [found[name] for name in variables]


def _declared(name: str, kind: type, about: str, shape: tuple[int, int], **results: str) -> Any:
    """`results` describes the outputs: the inputs x, and the targets t."""
    function = f"{name}_dataset"
    variables = [name + {"x": "Inputs", "t": "Targets"}[output] for output in results]

    def data_set(*, nargout: int = 1) -> Array | Cell | tuple[Array | Cell, ...]:
        return cast(Array, outputs(function, nargout, *_read(function, variables, kind)))

    returns = "\n".join(
        f"{output} : {kind.__name__}\n    {'With ``nargout=2``. ' * k}{text}"
        for k, (output, text) in enumerate(results.items())
    )
    data_set.__name__ = data_set.__qualname__ = function
    data_set.__doc__ = combined(about, _SHARED.format(name=name, returns=returns, shape=shape), {})
    if len(results) == 1:
        data_set.__doc__ = data_set.__doc__.replace("is read instead.", "is read instead. ``nargout`` can only be 1.")
    return toolbox_function(" ".join(results), *[CELL if kind is Cell else MATRIX] * len(results))(data_set)


def _samples(name: str, about: str, shape: tuple[int, int], *, x: str, t: str) -> DataSet[Array]:
    return cast(DataSet[Array], _declared(name, np.ndarray, about, shape, x=f"{shape[0]} x {shape[1]}: {x}", t=t))


def _series(name: str, about: str, steps: int, **results: str) -> DataSet[Cell]:
    sized = {output: f"1 x {steps}: {text}" for output, text in results.items()}
    return cast(DataSet[Cell], _declared(name, Cell, about, (1, steps), **sized))


iris_dataset = _samples(
    "iris",
    """Fisher's irises (1936), measured by Edgar Anderson: 50 flowers of each of three species.

    As in MATLAB, this is the UCI repository's copy, in which two flowers differ from the paper.
    """,
    (4, 150),
    x="sepal length and width, and petal length and width, in cm.",
    t="3 x 150: a 1 in the row of each species: setosa, versicolor and virginica.",
)
wine_dataset = _samples(
    "wine",
    "Italian wines of three cultivars, analysed by M. Forina and others.",
    (13, 178),
    x="chemical measurements, from alcohol to proline.",
    t="3 x 178: a 1 in the row of each cultivar.",
)
cancer_dataset = _samples(
    "cancer",
    """Biopsies of breast tumours, scored by William H. Wolberg in Wisconsin.

    The samples are in the published order, which is not MATLAB's. The 16 missing scores are 0.35, as in MATLAB.
    """,
    (9, 699),
    x="scores from 0.1 to 1, from clump thickness to mitoses.",
    t="2 x 699: a 1 in the first row for benign, and in the second for malignant.",
)
crab_dataset = _samples(
    "crab",
    """Rock crabs, measured by N. A. Campbell and R. J. Mahon (1974).

    The samples are shuffled, but not into MATLAB's order.
    """,
    (6, 200),
    x="the species, and the frontal lobe, rear width, length, width and depth in mm.",
    t="2 x 200: a 1 in the first row for a female, and in the second for a male.",
)
glass_dataset = _samples(
    "glass",
    "Fragments of glass, analysed by B. German for the Home Office Forensic Science Service.",
    (9, 214),
    x="the refractive index, and the per cent of Na, Mg, Al, Si, K, Ca, Ba and Fe.",
    t="2 x 214: a 1 in the second row for window glass, and in the first for any other.",
)
bodyfat_dataset = _samples(
    "bodyfat",
    """The body fat of 252 men, measured by K. W. Penrose, A. G. Nelson and A. G. Fisher (1985).

    They are for non-commercial use only.
    """,
    (13, 252),
    x="age, weight in pounds, height in inches, and ten circumferences in cm.",
    t="1 x 252: the per cent of fat.",
)
house_dataset = _samples(
    "house",
    """House prices around Boston in 1970, from D. Harrison and D. L. Rubinfeld (1978).

    The authors built the twelfth input from the share of Black residents, assuming that segregation raises prices.
    It is here so that old coursework runs.
    """,
    (13, 506),
    x="what describes each district, such as its crime rate and rooms per dwelling.",
    t="1 x 506: the median value of a home, in thousands of dollars.",
)
abalone_dataset = _samples(
    "abalone",
    "Tasmanian abalones, measured by W. J. Nash and others (1994).",
    (8, 4177),
    x="the sex (0 female, 1 infant, 2 male), three lengths and four weights.",
    t="1 x 4177: the number of rings in the shell.",
)
simplefit_dataset = _samples(
    "simplefit",
    "A smooth curve of three humps. It is made up, and its digits are not MATLAB's.",
    (1, 94),
    x="points from 0 to 10.",
    t="1 x 94: the curve's height, from 0 to 10.",
)
_CLOUDS = "Four clouds of points on a unit square's corners. They are made up, and their digits are not MATLAB's."
simpleclass_dataset = _samples("simpleclass", _CLOUDS, (2, 1000), x="points.", t="4 x 1000: a 1 in each cloud's row.")
simplecluster_dataset = _samples(
    "simplecluster", _CLOUDS, (2, 1000), x="points.", t="4 x 1000: a 1 in each cloud's row."
)
simpleseries_dataset = _series(
    "simpleseries",
    "A series that mostly follows its last two inputs. It is made up, and its digits are not MATLAB's.",
    100,
    x="random inputs from 0 to 1.",
    t="the response.",
)
simplenarx_dataset = _series(
    "simplenarx",
    "A series that follows its last two inputs and values. It is made up, and its digits are not MATLAB's.",
    100,
    x="random inputs from 0 to 1.",
    t="the response.",
)
simplenar_dataset = _series(
    "simplenar",
    "A series that follows its own last two values. It is made up, and its digits are not MATLAB's.",
    100,
    t="the series.",
)
maglev_dataset = _series(
    "maglev",
    "A magnet that floats above an electromagnet. It is simulated, and its digits are not MATLAB's.",
    4001,
    x="the current, which is held for random times.",
    t="the magnet's height, every 0.01 s.",
)
