"""Tables, categorical arrays and dates, and their files."""

import datetime
import re
import warnings
from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder  # noqa: F401
from hypothesis import given, settings
from hypothesis import strategies as st

from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.drawing.canvas import current_axes
from nntoolbox.porting import port
from nntoolbox.translator import RunError, run
from nntoolbox.translator.running import execute, new_matlab
from nntoolbox.translator.syntax.files import Folder, SourceFile

pd = pytest.importorskip("pandas")
pytestmark = pytest.mark.usefixtures("in_empty_folder")

_, *_PARTS = re.split(r"(?m)^%% (\w+)$", Path(__file__).with_name("table_examples.m").read_text())
SECTIONS = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))


def script(source):
    with new_matlab(), warnings.catch_warnings(action="ignore"):
        return execute(SourceFile.parsed(source, "a.m"), Folder(None))


@pytest.mark.parametrize("name", SECTIONS)
def test_documented_results(name):
    script(SECTIONS[name])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("T.Agee", "Did you mean 'Age'"),
        ("T = repmat(T, 99, 1); T.Age('a')", "Unrecognized row name 'a'"),
        ("T(1)", "two subscripts"),
        ("T(3, :)", "Row index exceeds"),
        ("T.x = 1:2", "number of rows must match"),
        ("T.Age(1) = []", "number of rows must match"),
        ("T{:, :}", "'Age' is double and 'Name' is cell"),
        ("[T; T(:, 1)]", "same variable names"),
        ("[T, T]", "Duplicate table variable name"),
        ("train(fitnet(2), T, T)", r"table2array\(T\)'"),
        ("T'", "cannot be transposed"),
        ("categorical(T.Name) < 'b'", "Ordinal"),
        ("o = categorical(T.Name, 'Ordinal', true); o(1) = 'z'", "not a category"),
        ("datetime('2021-02-30')", "cannot read"),
        ("datetime(2020, 1, 1) * 2", "not defined for datetime"),
    ],
)
def test_a_mistake_is_named(line, message):
    with pytest.raises(RunError, match=message):
        script(f"T = table([1; 2], {{'a'; 'b'}}, 'VariableNames', {{'Age', 'Name'}}); {line};")


def test_a_table_is_shown_as_in_matlabs_documentation(capsys):
    script(
        "LastName = {'Sanchez'; 'Johnson'}; Age = [38; 43]; Smoker = [true; false]; BloodPressure = [124 93; 109 77];"
        "disp(table(LastName, Age, Smoker, BloodPressure))"
    )
    assert [line.rstrip() for line in capsys.readouterr().out.splitlines()] == [
        "     LastName      Age    Smoker    BloodPressure",
        "    ___________    ___    ______    _____________",
        "",
        "    {'Sanchez'}    38     true        124    93",
        "    {'Johnson'}    43     false       109    77",
        "",
    ]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.datetimes(datetime.datetime(1000, 1, 1), datetime.datetime(9000, 1, 1)))
def test_dates_agree_with_pythons_calendar(moment):
    made, layout = matlab.datetime(*moment.timetuple()[:6]), "eeee dd MMM yyyy DDD hh:mm:ss a"
    assert matlab.char(made, layout) == moment.strftime("%A %d %b %Y %j %I:%M:%S %p")
    assert matlab.eq(made, matlab.datetime(moment.strftime("%Y-%m-%d %H:%M:%S")))


CLEAN = "Date,Site,Flow\n2020-01-15,South Bay,1.5\n2020-02-20,North,\n"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CLEAN, ()),
        (CLEAN.replace(",", ";"), ()),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n\r\n"), ()),
        ("\ufeffFlows in 2020\n\n" + CLEAN, ()),
        ("Flows,,\n" + CLEAN.replace("Flow\n", "Flow\n,,litres\n").replace("North,", '"North",N/A'), ()),
        (CLEAN.replace(",", ";").replace(".", ","), ("DecimalSeparator", ",")),
        ("a,b,c\n1,2,3\n" + CLEAN, ("NumHeaderLines", 2)),
    ],
)
def test_a_text_file_is_read_however_it_was_saved(text, options):
    Path("a.csv").write_text(text, "utf-8", newline="")
    assert matlab.readtable("a.csv", *options).to_pandas().fillna(-1).to_dict("list") == {
        "Date": [datetime.datetime(2020, 1, 15), datetime.datetime(2020, 2, 20)],
        "Site": ["South Bay", "North"],
        "Flow": [1.5, -1],
    }


def test_headings_are_mended_or_kept():
    Path("a.csv").write_text("sepal length,2nd,Mass (kg),x,x,,end\n1,2,3,4,5,6,7\n")
    with pytest.warns(ToolboxWarning, match="VariableNamingRule"):
        assert list(vars(matlab.readtable("a.csv"))) == ["sepalLength", "x2nd", "Mass_kg_", "x", "x_1", "Var6", "xEnd"]
    assert list(vars(matlab.readtable("a.csv", "VariableNamingRule", "preserve")))[:2] == ["sepal length", "2nd"]
    Path("b.txt").write_text("1  2\n3  4\n")
    assert matlab.readtable("b.txt").to_pandas().to_dict("list") == {"Var1": [1, 3], "Var2": [2, 4]}
    assert matlab.readtable("b.txt", "Range", "B1:B2").to_pandas().to_dict("list") == {"Var1": [2, 4]}


@pytest.mark.parametrize(("cell", "message"), [("about 3", "line 3 .* 'about 3'"), ('"3,5"', "DecimalSeparator")])
def test_a_cell_that_is_no_number_is_reported(cell, message):
    Path("a.csv").write_text(f"a,b\n1,2\n{cell},4\n5,6\n")
    with pytest.warns(ToolboxWarning, match=message):
        matlab.readtable("a.csv")


def test_a_point_is_no_decimal_mark_beside_decimal_commas():
    Path("a.csv").write_text("a;b\n1,5;1.200\n2;35\n3;4\n")
    with pytest.warns(ToolboxWarning, match="line 2 .* '1.200'"):
        assert np.isnan(matlab.readtable("a.csv", "DecimalSeparator", ",").b[0, 0])
    assert matlab.readtable("a.csv", "DecimalSeparator", ",", "ThousandsSeparator", ".").b[0, 0] == 1200


@pytest.mark.parametrize("text", ["site,a,b\n\nx,lost,broken\ny,1,2\n", "a\nlost\nbroken\n1\n"])
def test_a_row_that_is_taken_for_units_is_reported(text):
    Path("a.csv").write_text(text)
    with pytest.warns(ToolboxWarning, match="line 3 .* skipped"):
        assert matlab.height(matlab.readtable("a.csv")) == 1


@pytest.mark.parametrize("layout", ["yyyy-mm-dd", "mm/dd/yyyy", "dd-MMM-yyyy HH:MM", "yyyy-MM-DD"])
def test_a_format_of_datestr_is_reported(layout):
    with pytest.warns(ToolboxWarning, match="means"):
        matlab.datetime(2020, 1, 1, "Format", layout)


def test_the_code_of_the_import_tool_runs():
    Path("a.txt").write_text("title\n  x  $1.5  a  9\n  y  $2  b  9\n")
    pd.DataFrame({"g": ["u", "v"], "d": pd.to_datetime(["2020-01-02", "2020-03-04"])}).to_excel(
        "a.xlsx", sheet_name="S"
    )
    script("""
        opts = delimitedTextImportOptions("NumVariables", 3);
        opts.DataLines = [2, Inf]; opts.Delimiter = " ";
        opts.VariableNames = ["Var1", "price", "kind"]; opts.SelectedVariableNames = ["price", "kind"];
        opts.VariableTypes = ["string", "double", "categorical"];
        opts.ExtraColumnsRule = "ignore"; opts.EmptyLineRule = "read";
        opts.ConsecutiveDelimitersRule = "join"; opts.LeadingDelimitersRule = "ignore";
        opts = setvaropts(opts, "Var1", "WhitespaceRule", "preserve");
        opts = setvaropts(opts, ["Var1", "kind"], "EmptyFieldRule", "auto");
        opts = setvaropts(opts, "price", "TrimNonNumeric", true);
        price = [1.5; 2]; kind = categorical(["a"; "b"]);
        assert(isequal(readtable("a.txt", opts), table(price, kind)));

        opts = spreadsheetImportOptions("NumVariables", 2);
        opts.Sheet = "S"; opts.DataRange = "B2:C3";
        opts.VariableNames = ["g", "d"]; opts.VariableTypes = ["string", "datetime"];
        opts = setvaropts(opts, "d", "InputFormat", "");
        g = ["u"; "v"]; d = datetime(2020, [1; 3], [2; 4]);
        assert(isequal(readtable("a.xlsx", opts, "UseExcel", false), table(g, d)));

        opts = setvartype(detectImportOptions("a.xlsx", "Range", "B1"), "g", "string");
        assert(isequal(readtable("a.xlsx", opts), table(g, d)));
        assert(isequal(readcell("a.xlsx", "Range", "B1:B2"), {'g'; 'u'}));
    """)


def test_what_is_written_is_read_by_others():
    script("""
        T = table({'a,b'; '=1'}, [pi; NaN], [1 2; 3 4], [true; false], datetime(2020, 1, [1; 2]));
        T.Row = {'x'; 'y'};
        writetable(T, 'a.csv', 'WriteRowNames', true);
        writetable(T(1, :), 'a.csv', 'WriteMode', 'append', 'WriteRowNames', true);
        writetable(T, 'a.xlsx'); writecell({'n', 1}, 'a.xlsx', 'Sheet', 'More', 'Range', 'B2');
    """)
    first = 'x,"a,b",3.14159265358979,1,2,1,01-Jan-2020\n'
    heading = "Row,Var1,Var2,Var3_1,Var3_2,Var4,Var5\n"
    assert Path("a.csv").read_text() == f"{heading}{first}y,=1,NaN,3,4,0,02-Jan-2020\n{first}"
    book = pytest.importorskip("openpyxl").load_workbook("a.xlsx")
    assert list(book.worksheets[0].values)[2] == ("=1", None, 3, 4, False, datetime.datetime(2020, 1, 2))
    assert (book.worksheets[0]["A3"].data_type, book["More"]["C2"].value) == ("s", 1)


def test_python_gets_a_data_frame():
    Path("a.m").write_text("x = [1; 2]; c = categorical({'b'; 'a'}); T = table(x, c, 'RowNames', {'p'; 'q'});")
    expected = pd.DataFrame({"x": [1.0, 2.0], "c": pd.Categorical(["b", "a"])}, index=["p", "q"])
    pd.testing.assert_frame_equal(run("a.m")["T"], expected)
    pd.testing.assert_frame_equal(matlab.from_pandas(expected).to_pandas(), expected)


def test_an_axis_shows_dates_and_categories():
    def labels():
        return [label.get_text() for label in current_axes().get_xticklabels()]

    with new_matlab():
        matlab.plot(matlab.datetime(np.arange(2000, 2005), 1, 1), np.arange(5))
        assert {"2001", "2003"} <= set(labels())
        matlab.plot([730486, 730490], [1, 2])
        matlab.datetick("x", "dd/mm")
        assert "02/01" in labels()
        matlab.bar(matlab.categorical(["b", "a"]), [1, 2])
        assert labels() == ["a", "b"]
        matlab.close("all")


def test_a_plain_port_uses_data_frames():
    pd.DataFrame({"Age": [30, 20, 40], "Mass (kg)": [1.5, 2.5, None], "who": list("abc")}).to_excel(
        "a.xlsx", index=False
    )
    Path("a.m").write_text("""
        T = readtable('a.xlsx'); x = T.Age; x(1) = 0; X = T{:, 1:2}; Y = table2array(T(:, 1:end-1));
        U = T; T.y = x + 1; T(T.Age > 35, :) = []; T = sortrows(rmmissing(T), 'Age'); disp(T.who{1})
        known = ~isnan(U.Age); ages = U.Age(known);
        S = standardizeMissing(U, 30); ages = standardizeMissing(ages, 20);
        gaps = ismissing(U); V = fillmissing(U, 'previous'); Z = fillmissing(X, 'constant', 0);
        W = rmmissing(X); writetable([T; T], 'b.csv'); R = table(x, X(:, 2), 'VariableNames', {'a', 'b'})
    """)
    made = port("a.m")
    assert made.report.is_checked
    assert not made.report.retries
    assert "nntoolbox" not in made.source
    assert "pd.read_excel(" in made.source


def test_a_port_keeps_texts_that_pandas_takes_for_gaps():
    Path("a.csv").write_text("id,pet\n1,cat\n2,dog\n")
    Path("a.m").write_text("T = rmmissing(readtable('a.csv')); kept = T.id;")
    source, found = port("a.m").source, {}
    Path("a.csv").write_text("id,pet\n1,None\n2,\n3,NA\n")
    exec(source, found)
    assert list(found["kept"]) == [1, 3]


def test_a_ports_loop_does_not_convert_its_table():
    Path("a.csv").write_text(CLEAN)
    Path("a.m").write_text("T = readtable('a.csv'); n = 0; for k = 1:height(T), n = n + day(T.Date(k)); end")
    source, found = port("a.m").source, {}
    exec(source, found)
    assert found["n"] == 35
    assert "from_pandas" not in source.partition("for k")[2]


def test_a_port_keeps_the_sheets_that_a_workbook_has_gained():
    Path("a.m").write_text("x = [1; 2]; T = table(x); writetable(T, 'r.xlsx')")
    source = port("a.m").source
    pd.DataFrame({"x": [0]}).to_excel("r.xlsx", index=False)
    script("writecell({'mine'}, 'r.xlsx', 'Sheet', 'Notes')")
    with new_matlab():
        exec(source, {})
    sheets = pd.read_excel("r.xlsx", sheet_name=None, engine="openpyxl")
    assert (list(sheets["Sheet1"]["x"]), list(sheets["Notes"])) == ([1, 2], ["mine"])
    assert "DataFrame" in source


THESIS = """
data = rmmissing(standardizeMissing(readtable('mixes.xlsx'), -999));
X = table2array(data(:, 1:end-1))'; Y = data.y';
cv = cvpartition(height(data), 'KFold', 2); errors = zeros(2, 2);
for hidden = 1:2
    for k = 1:2
        net = fitnet(hidden); net.trainParam.epochs = 3;
        net = train(net, X(:, training(cv, k)), Y(training(cv, k)));
        errors(hidden, k) = mean((Y(test(cv, k)) - net(X(:, test(cv, k)))).^2);
    end
end
[~, best] = min(mean(errors, 2));
net = configure(fitnet(best), X, Y); n = numel(getwb(net)); limit = ones(1, n);
cost = @(w) mean((Y - sim(setwb(net, w'), X)).^2);
[w1, f1] = ga(cost, n, [], [], [], [], -limit, limit, [], gaoptimset('PopulationSize', 8, 'Generations', 3));
[w2, f2] = particleswarm(cost, n, -limit, limit, optimoptions('particleswarm', 'SwarmSize', 8, 'MaxIterations', 3));
results = table({'GA'; 'PSO'}, [f1; f2], [w1; w2], 'VariableNames', {'Model', 'MSE', 'w'});
writetable(results, 'mixes.xlsx', 'Sheet', 'Fit');
"""


@pytest.mark.parametrize("is_ported", [False, True])
def test_a_thesis_reports_the_errors_of_its_weights(is_ported):
    x = np.linspace(1, 3, 24)
    given = pd.DataFrame({"x": [*x, -999, 2], "y": [*x**2, 1, None]})
    given.to_excel("mixes.xlsx", index=False)
    if is_ported:
        Path("a.m").write_text(THESIS)
        made = port("a.m")
        assert made.report.is_checked
        with new_matlab(), warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # pandas's own
            exec(made.source, {})
    else:
        script(THESIS)
    data, results = pd.read_excel("mixes.xlsx", sheet_name=None, engine="openpyxl").values()
    pd.testing.assert_frame_equal(data, given)
    assert list(results["Model"]) == ["GA", "PSO"]
    for _, error, *weights in results.itertuples(index=False):
        biases, inner, (bias,), outer = np.split(weights, np.cumsum([n := len(weights) // 3, n, 1]))
        scaled = np.tanh(np.outer(x - 2, inner) + biases) @ outer + bias
        assert error == pytest.approx(np.mean((4 * scaled + 5 - x**2) ** 2))
