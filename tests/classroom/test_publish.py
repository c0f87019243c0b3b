"""Reports, read back as a browser would read them."""

import re
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest


class Report(HTMLParser):
    """`blocks` has each heading, paragraph, listing and picture in order, as its class or tag and its text."""

    def __init__(self, path):
        super().__init__()
        self.blocks, self.tags, self.sources, self._open = [], set(), [], None
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        found = dict(attributes)
        self.sources += [found[name] for name in ("src", "href") if name in found]
        if tag in ("h1", "h2", "p", "pre"):
            self._open = tag
            self.blocks.append((found.get("class", tag), ""))
        elif tag == "img" and not self._open:
            self.blocks.append(("img", found["alt"]))

    def handle_endtag(self, tag):
        self._open = None if tag == self._open else self._open

    def handle_data(self, data):
        if self._open:
            self.blocks[-1] = self.blocks[-1][0], self.blocks[-1][1] + data


@pytest.fixture
def publish(command):
    def run(script, *first):
        Path("lab.m").write_text(script, encoding="utf-8")
        status = command("", "publish", *first, "lab.m").status
        return Report("lab.html"), status

    return run


def test_each_section_has_its_text_code_output_and_changed_figures(publish):
    loop = "for k = 1:2\n  %% inner\n  disp(twice(k))\nend"
    report, status = publish(
        f"%% Lab\n% About *it*.\n\n%% Draw\nplot(1:3)\n%% Count\n{loop}\n%%\nhold on, plot(3:-1:1)\n"
        "%% Tools\nfunction y = twice(x)\ny = 2*x;\nend"
    )
    assert status == 0
    assert report.blocks == [
        *[("h1", "Lab"), ("p", "About it.")],
        *[("h2", "Draw"), ("code", "plot(1:3)"), ("img", "Figure 1")],
        *[("h2", "Count"), ("code", loop), ("output", "     2\n     4")],
        *[("code", "hold on, plot(3:-1:1)"), ("img", "Figure 1")],
        *[("h2", "Tools"), ("code", "function y = twice(x)\ny = 2*x;\nend")],
    ]
    assert all(source.startswith("data:image/png;base64,iVBOR") for source in report.sources)


def test_the_last_trainings_plots_and_erased_figures_are_included(publish):
    report, _ = publish("plot(1:2), close\nnet = newp([0 1], 1); net.plotFcns = {'plotperform'}; train(net, 1, 0);")
    assert report.blocks[2:] == [("img", "Figure 1"), ("h2", "The last training"), ("img", "plotperform")]


def test_the_scripts_text_stays_text(publish):
    text = "<script>a</script> <img src=x> ![a](b) [c](javascript:d) &amp; $5 and $6 `e` \\* # Привет"
    report, _ = publish(f"%% {text}\n% {text}\n%\n% $\\nosuch<b>$ $x^2$\ndisp('</pre>{text}')")
    assert [content for _, content in report.blocks[1:]] == [
        *[text, text, "\\nosuch<b> "],
        *[f"disp('</pre>{text}')", f"</pre>{text}"],
    ]
    assert report.tags.isdisjoint({"script", "a", "b"})
    assert [source[:18] for source in report.sources] == ["data:image/svg+xml"]


def test_a_failing_script_is_reported_up_to_its_error(publish):
    Path("setup.m").write_text("disp first")
    report, status = publish("%% A\nx = 1;\n%% B\nfprintf(2, 'odd'), x(2)\n%% C\ndisp never", "setup.m")
    assert status == 1
    assert [kind for kind, _ in report.blocks] == ["h1", "h2", "code", "output", "h2", "code", "output", "error"]
    assert report.blocks[-1][1].startswith("lab.m:4:")
    report, status = publish("%% A\ndisp never\n%% B\nx = (")
    assert (status, [kind for kind, _ in report.blocks][-3:]) == (1, ["h2", "code", "error"])


def test_a_live_script_is_published_with_its_text(command):
    parts = [("title", "Squares"), ("text", "First:"), ("code", "x = 3;"), ("text", "Then:"), ("code", "disp(x^2)")]
    body = "".join(f'<w:p><w:pPr><w:pStyle w:val="{a}"/></w:pPr><w:r><w:t>{b}</w:t></w:r></w:p>' for a, b in parts)
    with zipfile.ZipFile("live.mlx", "w") as archive:
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        archive.writestr("matlab/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>')
    assert command("", "publish", "live.mlx", "-o", "out.html").status == 0
    assert [text for _, text in Report("out.html").blocks[1:]] == [*(text for _, text in parts), "     9"]


def test_only_an_earlier_report_is_replaced(command):
    Path("lab.m").write_text("mkdir ran")
    Path("lab.html").write_text("mine")
    for options in ([], ["-o", "lab.m", "--force"], ["-o", "nowhere/a.html"]):
        assert command("", "publish", "lab.m", *options).status == 1
    assert (Path("lab.html").read_text(), Path("ran").exists()) == ("mine", False)
    assert [command("", "publish", "lab.m", *options).status for options in (["--force"], [])] == [0, 0]


def test_a_function_file_has_the_sections_of_its_first_function(publish):
    report, _ = publish(
        "function lab\n%% A\n% $$x +\n% y$$\nshow(1)\n%% B\nshow(2)\nend\nfunction show(x)\ndisp(x)\nend"
    )
    assert [text.split("\n")[0].strip() for _, text in report.blocks[1:]] == [
        *["function lab", "A", "", "show(1)", "1", "B", "show(2)", "2"]
    ]
    assert [source[:18] for source in report.sources] == ["data:image/svg+xml"]


def test_code_is_coloured_as_it_is_read_and_a_backspace_erases(publish):
    code = "if 1, figure\nend\n[a, b] = size(1'); % c\nfprintf('12\\b\\b3')"
    assert publish(code)[0].blocks[1:] == [("code", code), ("output", "3")]
    assert re.findall(r'<span class="(\w+)">(.*?) ?</span>', Path("lab.html").read_text()) == [
        *[("keyword", "if"), ("keyword", "end"), ("comment", "% c"), ("text", r"'12\b\b3'")]
    ]


def test_snapnow_keeps_each_state_of_a_figure_in_its_place(publish):
    report, _ = publish("h = plot(1:3); for k = 1:2, set(h, 'YData', [k 0 3]); snapnow; disp(k); end, clf")
    assert [kind for kind, _ in report.blocks[2:]] == ["img", "output", "img", "output"]


def test_markup_may_end_in_a_bracket_or_a_colon(publish):
    report, _ = publish("%% A\n% *Note:* |net.IW{1,1}| is |[1 2]| or |'ab'|, but 2 * 3 * 4 and a | b | c stay.")
    assert report.blocks[1] == ("p", "Note: net.IW{1,1} is [1 2] or 'ab', but 2 * 3 * 4 and a | b | c stay.")
