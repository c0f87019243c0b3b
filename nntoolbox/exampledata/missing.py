"""MATLAB's example data that cannot be shipped, and where the same measurements are published."""

_UCI = "the UCI Machine Learning Repository"
_SOURCES = {
    "thyroid_dataset": f"Thyroid Disease (ann-train.data and ann-test.data) in {_UCI}",
    "building_dataset": "the problem 'building' in Lutz Prechelt's PROBEN1 collection",
    "solar_dataset": "the monthly sunspot numbers of WDC-SILSO, Royal Observatory of Belgium",
    "laser_dataset": "series A of the Santa Fe time series competition",
    "exchanger_dataset": "the heat exchanger in DaISy, the system identification database of KU Leuven",
    "ballbeam": "the ball and beam in DaISy, the system identification database of KU Leuven",
    "chickenpox_dataset": "New York City's monthly cases of chickenpox in Rob Hyndman's Time Series Data Library",
    "pollution_dataset": "the Los Angeles mortality study of Shumway, Azari and Pawitan (lap in the R package astsa)",
    "arrhythmia": f"Arrhythmia in {_UCI}",
    "imports-85": f"Automobile in {_UCI}",
    "census1994": f"Adult in {_UCI}",
    "census": "the US Census Bureau's counts of 1790 to 1990",
    "cities": "the Places Rated Almanac data ('places') in StatLib",
    "spectra": "the gasoline spectra of Kalivas (gasoline in the R package pls)",
} | dict.fromkeys(("ovarian_dataset", "ovariancancer"), "the FDA-NCI Clinical Proteomics Program Databank")
_OTHERS = (
    "chemical_dataset engine_dataset oil_dataset valve_dataset ph_dataset cho_dataset ice_dataset river_dataset "
    "vinyl_dataset robotarm_dataset refmodel_dataset digittrain_dataset digittest_dataset digitsmall_dataset "
    "choles_all phdata valvedata hospital patients kmeansdata digitTrainCellArrayData digitTestCellArrayData"
)


def why_missing(name: str) -> str | None:
    """The message for one of MATLAB's data sets that is not here."""
    name = name.removesuffix(".mat")
    if name not in _SOURCES and name not in _OTHERS.split():
        return None
    source = f" Its public source is {_SOURCES[name]}." if name in _SOURCES else ""
    return (
        f"{name} is one of MathWorks's data sets, which cannot be shipped.{source} "
        f"Put a file {name}.mat beside the script and load that, or use data of your own."
    )
