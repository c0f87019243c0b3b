"""A gap in a table stays where it is, and moves or drops nothing else. The expected values are those written."""

import math
from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning

NAN = math.nan
quick = settings(max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
cells = st.one_of(st.just(NAN), st.integers(-999, 999).map(float), st.floats(-1e6, 1e6))
delimiters, line_ends = st.sampled_from([",", ";", "\t", "|", ", "]), st.sampled_from(["\n", "\r\n", "\r"])


@st.composite
def tables(draw):
    """One row is whole, since a last column of nothing but gaps looks like a closing delimiter."""
    width = draw(st.integers(2, 5))
    rows = draw(st.lists(st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=6))
    rows.insert(draw(st.integers(0, len(rows))), [k + 0.5 for k in range(width)])
    return np.array(rows)


def saved(text):
    Path("table.txt").write_bytes(text.encode())
    return "table.txt"


def written(table, delimiter, end="\n", gap="", header=False):
    rows = [[gap if math.isnan(x) else repr(x) for x in row] for row in table.tolist()]
    names = [[f"x{k}" for k in range(table.shape[1])]] if header else []
    return saved("".join(delimiter.join(row) + end for row in names + rows))


@quick
@given(tables(), delimiters, line_ends, st.sampled_from(["", "NA", "NaN", "?", "-", "#N/A", "null"]), st.booleans())
def test_readers_that_find_the_layout(table, delimiter, end, gap, header):
    name = written(table, delimiter, end, gap, header)
    imported = matlab.importdata(name)
    np.testing.assert_equal(imported.data if header else imported, table)
    np.testing.assert_equal(matlab.readmatrix(name), table)


@quick
@given(tables(), delimiters, line_ends, st.booleans())
def test_readers_that_fill_with_zero(table, delimiter, end, header):
    name, expected = written(table, delimiter, end, header=header), np.nan_to_num(table)
    last = np.flatnonzero(~np.isnan(table).all(axis=1))[-1] if delimiter == "\t" else len(table)
    np.testing.assert_equal(matlab.csvread(name, int(header), 0), expected[: last + 1])
    np.testing.assert_equal(matlab.dlmread(name, delimiter[0], int(header), 0), expected)
    np.testing.assert_equal(matlab.textread(name, "", "delimiter", delimiter[0], "headerlines", int(header)), expected)


@quick
@given(tables(), delimiters, line_ends, st.sampled_from(["", "NA", "-"]), st.sampled_from([(), (99,)]))
def test_textscan_by_the_table_and_record_by_record(table, delimiter, end, gap, count):
    fid = matlab.fopen(written(table, delimiter, end, gap))
    options = "Delimiter", delimiter[0], "TreatAsEmpty", gap, "CollectOutput", True
    np.testing.assert_equal(matlab.textscan(fid, "%f" * table.shape[1], *count, *options)[0], table)
    assert matlab.feof(fid)
    matlab.fclose(fid)


@quick
@given(tables(), st.sampled_from([",", ";", "\t"]))
def test_load_gives_the_table_or_refuses_its_gaps(table, delimiter):
    name = written(table, delimiter)
    if np.isnan(table[~np.isnan(table).all(axis=1)]).any():
        with pytest.raises(ToolboxError, match=r"line \d"):
            matlab.load(name)
    np.testing.assert_equal(matlab.load(written(table, delimiter, gap="NaN")), table)


@quick
@given(tables())
def test_columns_that_blanks_line_up(table):
    table = np.vstack([np.trunc(table[~np.isnan(table).all(axis=1)]), np.ones_like(table)])
    lines = ["".join(" " * 12 if math.isnan(x) else f"{x:12.0f}" for x in row) for row in table]
    np.testing.assert_equal(matlab.readmatrix(saved("\n".join(lines))), table)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1\t\t3\n" + "4\t5\t6\n" * 900, [[1, NAN, 3]] + [[4, 5, 6]] * 900),
        ("4\t5\t6\n" * 450 + "\t2\t3\n" + "4\t5\t6\n" * 450, [[4, 5, 6]] * 450 + [[NAN, 2, 3]] + [[4, 5, 6]] * 450),
        ("a,b\n1,NA\n2,NA\n3,4\n5,6\n", [[1, NAN], [2, NAN], [3, 4], [5, 6]]),
        ("a,b,c\nbad,bad,3\n4,5,6\n7,8,9\n", [[NAN, NAN, 3], [4, 5, 6], [7, 8, 9]]),
        ("1,broken\n3,4\n", [[1, NAN], [3, 4]]),
        ("a,b,c\n1,2,\n4,5,\n", [[1, 2, NAN], [4, 5, NAN]]),
        ("name,x\nann,\nbob,2\n", [[NAN, NAN], [NAN, 2]]),
        ("Results,,\nrun,2019,\na,b,c\n1,2,3\n4,5,6\n", [[1, 2, 3], [4, 5, 6]]),
        ("Run 5 of 9\n1 2\n3 4\n", [[1, 2], [3, 4]]),
        ("x,y,2019\n1,2,3\n4,5,6\n", [[1, 2, 3], [4, 5, 6]]),
        ('id,note,x\n1,"a, b\nc",2\n3,d,4\n', [[1, NAN, 2], [3, NAN, 4]]),
        ("2020-01-01 10:00\t1\n2020-01-01 11:00\t\n2020-01-01 12:00\t3\n", [[NAN, 1], [NAN, NAN], [NAN, 3]]),
        ("New York\t1\t2\nRome\t3\t4\n", [[NAN, 1, 2], [NAN, 3, 4]]),
        ("Room 1\t5\t6\nRoom 2\t\t8\n", [[NAN, 5, 6], [NAN, NAN, 8]]),
        ("NA\t\t3\n4\t5\t6\t\n1\t2\t3\n", [[NAN, NAN, 3, NAN], [4, 5, 6, NAN], [1, 2, 3, NAN]]),
        ("a\tb\tc\n1\t\t3\n4\t5\n", [[1, NAN, 3], [4, 5, NAN]]),
        ("2020-01-02,,\n2020-01-03,1,2\n", [[NAN, NAN, NAN], [NAN, 1, 2]]),
        ("Made by Digitizer 2.26.0.20 in 2019, at 11:17\n1 2\n3 4\n", [[1, 2], [3, 4]]),
        ("x   y\n--- ---\n1   2\n", [[1, 2]]),
        ("id,note,v\n1,a; b,2\n2,c; d,3\n", [[1, NAN, 2], [2, NAN, 3]]),
        ("1，2\n，4\n", [[1, 2], [NAN, 4]]),
        ('18.0   8  130\t"ford pinto"\n25.0   4  ?  \t"buick skylark 320"\n', [[18, 8, 130, NAN], [25, 4, NAN, NAN]]),
        ("A1 2\t1\t2\nB 2\t\t4\n", [[NAN, 1, 2], [NAN, NAN, 4]]),
        ("  1  20   3\n  4       6\n      8   9\n", [[1, 20, 3], [4, NAN, 6], [NAN, 8, 9]]),
        ("1.25 2 3\n4  6.5\n 8.125 9\n", [[1.25, 2, 3], [4, NAN, 6.5], [NAN, 8.125, 9]]),
        ("1+2i,3\n4,-5j\n", [[1 + 2j, 3], [4, -5j]]),
    ],
    ids=lambda case: str(case)[:24],
)
def test_readmatrix_tells_titles_from_data(text, expected):
    np.testing.assert_equal(matlab.readmatrix(saved(text)), expected)


@quick
@given(tables(), line_ends)
def test_tabs_enclose_gaps_for_a_format_without_a_delimiter(table, end):
    table = table[~np.isnan(table).all(axis=1)]
    name = written(table, "\t", end)
    columns = matlab.textscan(Path(name).read_text(), "%f" * table.shape[1], "CollectOutput", True)
    np.testing.assert_equal(columns[0], table)
    np.testing.assert_equal(matlab.textread(name), np.nan_to_num(table))


@pytest.mark.parametrize("reader", [matlab.load, matlab.dlmread, matlab.csvread])
def test_lines_of_tabs_under_the_data_are_no_samples(reader):
    assert reader(saved("1\t2\t3\r4\t5\t6\r\t\t\r")).tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("text", ["[1 2 3;\n4 5 6]\n", "[1, 2]\n[3, 4]\n", "a;1,5\nb;2\n"])
def test_a_number_in_brackets_or_with_a_comma_never_becomes_nan(text):
    with pytest.raises(ToolboxError, match="line 1"):
        matlab.readmatrix(saved(text))


def test_a_quote_that_is_never_closed_swallows_nothing():
    with pytest.raises(ToolboxError, match="line 2 .* not closed"):
        matlab.readmatrix(saved('1,2\n"3,4\n5,6\n'))


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("1.234,5;2\n3;4", ("DecimalSeparator", ",", "ThousandsSeparator", "."), [[1234.5, 2], [3, 4]]),
        ("1::2\n3;4", ("Delimiter", ["::", ";"]), [[1, 2], [3, 4]]),
        ("1,,2\n3,4", ("ConsecutiveDelimitersRule", "join"), [[1, 2], [3, 4]]),
        ("# 9,9\n1,-999 # x\n3,4", ("CommentStyle", "#", "TreatAsMissing", "-999"), [[1, NAN], [3, 4]]),
        ("9;9\n1,2\n3,4", ("NumHeaderLines", 1), [[1, 2], [3, 4]]),
        ("1,2,3\n4,5,6\n7,8,9", ("Range", [2, 2, 3, 3]), [[5, 6], [8, 9]]),
        ("1,2,3\n4,5,6\n7,8,9", ("Range", 3, "OutputType", "uint8"), np.uint8([[7, 8, 9]])),
    ],
)
def test_readmatrix_options(text, options, expected):
    np.testing.assert_equal(matlab.readmatrix(saved(text), *options), expected)


def test_an_option_for_another_kind_of_file_is_refused():
    with pytest.raises(ToolboxError, match="Sheet is not for a text file"):
        matlab.readmatrix(saved("1,2"), "Sheet", 2)


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        ("1,2,\n4,5,6\n", ("%f%f%f", "Delimiter", ","), [[1, 4], [2, 5], [NAN, 6]]),
        ("1,2\n4,5,6\n7,", ("%f%f%f", "Delimiter", ","), [[1, 4, 7], [2, 5, NAN], [NAN, 6]]),
        ("1,2,\n3,4,\n", ("%f%f", "Delimiter", ","), [[1, 3], [2, 4]]),
        ("1 2 3\n4 5\n6 7 8\n", ("%f%f%f",), [[1, 4, 6], [2, 5, 7], [3, NAN, 8]]),
        ("a\n1\nb\n2\n", ("%s %f",), [["a", "b"], [1, 2]]),
        ("1,2;3,4", ("%f %f", "Delimiter", ",", "EndOfLine", ";"), [[1, 3], [2, 4]]),
        ("a,,c\n,e,\n", ("%s%s%s", "Delimiter", ","), [["a", ""], ["", "e"], ["c", ""]]),
        ("a\n\nb c\n", ("%s", "Delimiter", "\n"), [["a", "", "b c"]]),
        ("1 2 % x\n% y\n3 /4\n", ("%f %s", "CommentStyle", "%"), [[1, 3], ["2", "/4"]]),
        ("1,,2", ("%f%f", "Delimiter", ",", "MultipleDelimsAsOne", 1), [[1], [2]]),
        ("1,2\n3,4", ("%f,%f", "Delimiter", ","), [[1, 3], [2, 4]]),
        ("0.41 8.24 3.57", ("%3.1f %*1d",), [[0.4, 8.2, 3.5]]),
        ("1x2 1+2i", ("%f", "ExpChars", "x"), [[100, 1 + 2j]]),
        ("1,2\r\n3,4,x\r\n", (r"%f%f%[^\n\r]", "Delimiter", ","), [[1, 3], [2, 4], ["", "x"]]),
        ("1 2\n3 4 x\n5 6", (r"%f%f%*[^\n]",), [[1, 3, 5], [2, 4, 6]]),
        ("  1 2.5\n      4\n", (r"%3f%4f%*[^\n\r]", "Delimiter", "", "Whitespace", ""), [[1, NAN], [2.5, 4]]),
        ("1e3 12345", ("%4f",), [[1000, 1234, 5]]),
        ("1,2,\n4,5,6\n", ("%f", "Delimiter", ","), [[1, 2, NAN, 4, 5, 6]]),
        ("9007199254740993", ("%d64",), [[9007199254740993]]),
    ],
)
def test_textscan_as_documented(text, arguments, expected):
    np.testing.assert_equal([np.ravel(list(column)).tolist() for column in matlab.textscan(text, *arguments)], expected)


def test_textscan_goes_on_where_it_stopped():
    fid = matlab.fopen(saved("Größe\n1 2\nMaß\n3 4\n5 6\n"))
    with pytest.warns(ToolboxWarning, match="line 3 .*'Maß'"):
        assert matlab.textscan(fid, "%f %f", "HeaderLines", 1)[1].tolist() == [[2]]
    assert matlab.fgetl(fid) == "Maß"
    assert matlab.textscan(fid, "%f %f", 1)[1].tolist() == [[4]]
    assert matlab.fgetl(fid) == "5 6"


@pytest.mark.parametrize("reader", [matlab.readmatrix, matlab.importdata])
@pytest.mark.parametrize("title", ["Experiment 3", "100 samples", "Lab report\nRun 2", "Group 1\nRun 2"])
def test_a_title_that_could_be_a_row_is_not_guessed_at(reader, title):
    with pytest.raises(ToolboxError, match=r"line \d of .* may be a title or data"):
        reader(saved(f"{title}\n1 2\n3 4\n5 6\n"))


def test_the_header_lines_or_a_blank_line_settle_a_doubtful_title():
    name, rows = saved("Experiment 3\n1 2\n3 4\n"), [[1, 2], [3, 4]]
    np.testing.assert_equal(matlab.readmatrix(name, "NumHeaderLines", 1), rows)
    np.testing.assert_equal(matlab.importdata(name, "", 1).data, rows)
    np.testing.assert_equal(matlab.readmatrix(name, "NumHeaderLines", 0), [[NAN, 3], *rows])
    name = saved("Experiment 3\n\n1 2\n3 4\n")
    np.testing.assert_equal(matlab.readmatrix(name), rows)
    np.testing.assert_equal(matlab.importdata(name).data, rows)


def test_a_heading_of_numbers_is_not_taken_for_data():
    with pytest.raises(ToolboxError, match="may be a title or data"):
        matlab.readmatrix(saved("id,2020,2021\n1,5,6\n2,7,8\n"))


@pytest.mark.parametrize("text", ["lost 3\n1 2\n3 4\nlost 6\n", "x,y\nlost,3\n1,2\n3,4\nNaN,6\n"])
def test_a_word_in_the_first_row_is_a_gap_where_the_table_shows_it(text):
    np.testing.assert_equal(matlab.readmatrix(saved(text)), [[NAN, 3], [1, 2], [3, 4], [NAN, 6]])


@pytest.mark.parametrize("column", [[1.5, 2.05, 3.25], [1.5, -0.5], [1.5, 3, 2.25, 4.5]])
def test_a_single_column_of_decimal_commas_is_not_read_as_two(column):
    text = "".join(f"{x:g}\n".replace(".", ",") for x in column)
    for reader in (matlab.readmatrix, matlab.importdata, matlab.dlmread, matlab.load):
        with pytest.raises(ToolboxError, match="decimal comma"):
            reader(saved(text))
    name = saved(f"Sensor 1\n{text}")
    with pytest.raises(ToolboxError, match="decimal comma"):
        matlab.readmatrix(name)
    np.testing.assert_equal(matlab.readmatrix(name, "DecimalSeparator", ",", "NumHeaderLines", 1).ravel(), column)


def test_two_columns_of_whole_numbers_stay_two():
    np.testing.assert_equal(matlab.readmatrix(saved("1,5\n2,0\n3,25\n")), [[1, 5], [2, 0], [3, 25]])
    name = saved("2020,01\n2020,02\n")
    for months in (matlab.readmatrix(name, "Delimiter", ","), matlab.csvread(name)):
        np.testing.assert_equal(months, [[2020, 1], [2020, 2]])
