"""MATLAB's objects in MAT-files: tables and their kin, as mat-io writes them, and what Simulink saves."""

import warnings

import numpy as np
import pandas as pd
import pytest

from nntoolbox import load, matlab
from nntoolbox.matlab.values import String, cell_of, class_of, strings_of
from nntoolbox.matlab.values.categoricals import Categorical
from nntoolbox.matlab.values.strings import MISSING
from nntoolbox.matlab.values.tables import About, Table, about
from nntoolbox.matlab.values.times import CalendarDuration, Datetime, Duration
from nntoolbox.translator import run

with warnings.catch_warnings(action="ignore"):
    import matio
    from matio.utils.matclass import MatlabOpaque

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("version", ["v7", "v7.3"])
def test_a_script_gets_a_table_and_python_a_data_frame(tmp_path, version):
    days = pd.to_datetime(["2020-01-31", "2021-03-01"]).as_unit("ms")
    frame = pd.DataFrame({"x": [1.5, 2], "kind": pd.Categorical(["b", "a"]), "day": days, "name": ["p", "q"]})
    matio.save_to_mat(tmp_path / "t.mat", {"T": frame}, version=version)
    table = matlab.load(tmp_path / "t.mat").T
    assert list(map(class_of, vars(table).values())) == ["double", "categorical", "datetime", "string"]
    assert table.to_pandas().to_dict("list") == load(tmp_path / "t.mat")["T"].to_dict("list") == frame.to_dict("list")


@pytest.mark.parametrize("flag", ["-v6", "-v7", "-v7.3"])
@pytest.mark.parametrize("height", [0, 1, 3])
def test_a_table_comes_back_as_it_was_saved(tmp_path, flag, height):
    column = np.array([[1.0], [np.nan], [2]])[:height]
    variables = {
        "two wide": np.hstack([column, column]),
        "kind": Categorical(column, ("low", "high", "unused"), True),
        "day": Datetime(column * 1e12, "yyyy", "Asia/Tokyo"),
        "span": Duration(column, "h"),
        "term": CalendarDuration(np.nan_to_num(column) * (1 + 2.5j)),
        "name": strings_of(["<missing>", MISSING, "я"][:height], (height, 1)),
    }
    facts = About(
        height, ("a", "b", "c")[:height], {"span": "h"}, {"kind": "level"}, description="Trials", user_data=2.0
    )
    matlab.save(tmp_path / "t.mat", flag, held=cell_of([Table(variables, facts), MISSING, String("")]))
    table, missing, blank = matlab.load(tmp_path / "t.mat").held
    assert (about(table), list(vars(table)), missing is MISSING, class_of(blank)) == (
        facts,
        list(variables),
        True,
        "string",
    )
    for name in ("kind", "day", "span", "term"):
        np.testing.assert_equal(vars(vars(table)[name]), vars(variables[name]))
    np.testing.assert_equal(vars(table)["two wide"], variables["two wide"])
    if height > 1:
        assert [(text, text is MISSING) for text in table.name] == [("<missing>", False), (MISSING, True), ("я", False)]


def test_the_arrays_of_a_simulation_can_be_read(tmp_path):
    def opaque(name, **properties):
        return MatlabOpaque(properties=properties, classname=name, type_system="MCOS")

    y, t, none = np.array([[4.0], [5], [6]]), np.array([[1.0], [1.5], [2]]), np.empty((0, 0))
    even = opaque("tsdata.timemetadata", Start_=t[:1], Increment_=np.array([[0.5]]), Length=np.array([[3.0]]))
    data = np.empty((1, 1), [(name, object) for name in ("tout", "listed", "even")])
    data[0, 0] = t, opaque("timeseries", Data_=y, Time_=t), opaque("timeseries", Data_=y, Time_=none, TimeInfo=even)
    matio.save_to_mat(tmp_path / "s.mat", {"out": opaque("Simulink.SimulationOutput", Data=data)}, version="v7")
    for out in (load(tmp_path / "s.mat")["out"], matlab.load(tmp_path / "s.mat").out):
        np.testing.assert_equal(
            [out.tout, out.listed.Time, out.even.Time, out.listed.Data, out.even.Data], [t, t, t, y, y]
        )


@pytest.mark.parametrize("flag", ["-v7", "-v7.3"])
def test_maps_and_arrays_of_three_dimensions_come_back(tmp_path, flag):
    (tmp_path / "lab.m").write_text(
        f"""c = cell(2, 3, 4); c{{2, 1, 3}} = 'x'; s(2, 1, 3).a = 5; m = containers.Map([3 1], {{'c', [1 2]}});
        save f c s m {flag}; clear; load f
        found = [size(c), size(s), double(c{{2, 1, 3}}), s(2, 1, 3).a, m(1), double(m.Count)];"""
    )
    assert run(tmp_path / "lab.m")["found"].tolist() == [[2, 3, 4, 2, 1, 3, 120, 5, 1, 2, 2]]
