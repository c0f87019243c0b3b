"""The variables of MATLAB's example files, by the file's name. Each CSV file here starts with its credit."""

from collections.abc import Callable
from typing import Any

from nntoolbox.exampledata import made_up, measured

_FILES: dict[str, Callable[[], dict[str, Any]]] = {
    "abalone_dataset": measured.abalone,
    "bodyfat_dataset": measured.bodyfat,
    "cancer_dataset": measured.cancer,
    "crab_dataset": measured.crab,
    "glass_dataset": measured.glass,
    "house_dataset": measured.house,
    "iris_dataset": measured.iris,
    "wine_dataset": measured.wine,
    "housing": measured.housing,
    "fisheriris": measured.fisheriris,
    "ionosphere": measured.ionosphere,
    "hald": measured.hald,
    "carbig": measured.carbig,
    "carsmall": measured.carsmall,
    "sunspot.dat": measured.sunspot,
    "simplefit_dataset": made_up.simplefit,
    "simpleclass_dataset": made_up.simpleclass,
    "simplecluster_dataset": made_up.simplecluster,
    "simpleseries_dataset": made_up.simpleseries,
    "simplenarx_dataset": made_up.simplenarx,
    "simplenar_dataset": made_up.simplenar,
    "maglev_dataset": made_up.maglev,
    "magdata": made_up.magdata,
    "mgdata.dat": made_up.mgdata,
}


def example_file(name: str) -> Callable[[], dict[str, Any]] | None:
    """What gives the variables of the example file of this name, if there is one."""
    return _FILES.get(name.lower().removesuffix(".mat"))
