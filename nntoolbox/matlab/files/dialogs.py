"""Simple dialogs, on the screen or the terminal."""

import fnmatch
import math
import os
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts, as_number
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import say, warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, take_option, text_rows
from nntoolbox.matlab.base.console import pause
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.asking import FileQuestion, asker
from nntoolbox.matlab.values import cell_of, empty, first_outputs, is_char, is_empty, shape_of, to_text
from nntoolbox.plain.console import msgbox_form

_BOX_STYLES = ("none", "error", "help", "warn", "modal", "non-modal", "replace", "on", "off")
_LIST_LOOKS = dict.fromkeys(("ListSize", "OKString", "CancelString", "uh", "fus", "ffs"))


def _paragraph(text: Any, what: str) -> str:
    return "" if text is None or is_empty(text) else "\n".join(text_rows(text, what))


@base_function("choice")
def menu(title: Any, *items: Any) -> float:
    """Offer choices and return the number of the one picked, or 0 for none."""
    options = [row for item in items for row in text_rows(item, "menu: an item")]
    picked = asker("menu").buttons(" ".join(text_rows(title, "menu: the title")), options, [], False)
    return picked[0] + 1.0 if picked else 0.0


@base_function("button")
def questdlg(question: Any, title: Any = None, *buttons: Any) -> str:
    """The button that was pressed, or empty text. Two or three buttons may follow the title, and then the default."""
    if len(buttons) > 4:
        raise ArgumentError("questdlg: at most three buttons and the default can follow the title.")
    *named, default = [x.Default if isinstance(x, Struct) else x for x in buttons] or ["Yes"]
    labels = [to_text(label, "questdlg: a button") for label in named] or ["Yes", "No", "Cancel"]
    offered = [k for k, label in enumerate(labels) if label == to_text(default, "questdlg: the default")]
    text = ": ".join(filter(None, (_paragraph(x, "questdlg: the question or title") for x in (title, question))))
    picked = asker("questdlg").buttons(text, labels, offered, False)
    return labels[picked[0]] if picked else ""


@base_function("selection ok")
def listdlg(*pairs: Any, nargout: int = 1) -> Any:
    """The numbers of the items picked from ``ListString``, and whether any were.

    It also takes ``PromptString``, ``Name``, ``SelectionMode`` and ``InitialValue``.
    """
    known = {"ListString": None, "PromptString": None, "Name": None, "SelectionMode": "multiple", "InitialValue": 1}
    options = named_options("listdlg", pairs, **known, **_LIST_LOOKS)
    if options["ListString"] is None:
        raise ArgumentError("listdlg: give the items as 'ListString'.")
    items = text_rows(options["ListString"], "listdlg: ListString")
    several = choice("listdlg", options["SelectionMode"], ("single", "multiple")) == "multiple"
    offered = [
        int(k) - 1 for k in as_counts(options["InitialValue"], "listdlg: InitialValue", 1).flat if k <= len(items)
    ]
    title = ": ".join(filter(None, (_paragraph(options[x], f"listdlg: {x}") for x in ("Name", "PromptString"))))
    picked = asker("listdlg").choices(title or "Select", items, offered, several)
    return first_outputs("listdlg", nargout, np.array(picked) + 1.0 if picked else empty(), float(bool(picked)))


@base_function("answers")
def inputdlg(
    prompts: Any = "Input:", title: Any = None, size: Any = None, defaults: Any = None, look: Any = None
) -> Any:
    """A cell column with the text typed for each prompt, or an empty cell if that was cancelled."""
    questions = text_rows(prompts, "inputdlg: the prompts")
    offered = [] if defaults is None or is_empty(defaults) else text_rows(defaults, "inputdlg: the defaults")
    if not questions or is_char(size):
        raise ArgumentError("inputdlg: expected prompts, a title, the size of the fields and the default answers.")
    if not (look is None or isinstance(look, Struct)):
        choice("inputdlg", look, ("on", "off"))
    offered = (offered + [""] * len(questions))[: len(questions)]
    typed = asker("inputdlg").texts(_paragraph(title, "inputdlg: the title"), questions, offered)
    return cell_of(typed, (-1, 1)) if typed else cell_of([], (0, 0))


def _file_question(function: str, purpose: Any, args: Any) -> FileQuestion:
    if len(args) > 3:
        raise ArgumentError(f"{function}: expected a filter, a title and a default name.")
    kinds, title, start = (None if is_empty(x) else x for x in (*args, "", "", "")[:3])
    kinds = "*" if kinds is None else kinds
    texts = text_rows(kinds, f"{function}: the filter")
    rows = len(texts) // 2 if not is_char(kinds) and shape_of(kinds)[1] == 2 else len(texts)
    listed = [[Path(paths.spelling(x.strip(), function)) for x in text.split(";")] for text in texts[:rows]]
    first = listed[0][0]
    offered = first.parent if "*" in first.name or first.name.startswith(".") else first
    start = paths.resolved(offered if start is None else start, function)
    patterns = [[_pattern(path) for path in each] for each in listed]
    title = _paragraph(title, f"{function}: the title") or f"Select a file to {purpose.split()[0]}"
    here = start if paths.is_folder(start.parent) else Path(start.name if start.suffix else ".")
    return FileQuestion(purpose, title, here, list(zip(texts[rows:] or texts, patterns, strict=False)))


def _pattern(path: Path) -> str:
    if "*" in path.name:
        return "*" if path.name == "*.*" else path.name
    return "*" + (path.name if path.name.startswith(".") else path.suffix)


def _picked_files(function: str, question: FileQuestion, nargout: int) -> Any:
    if not (files := asker(function).files(question)):
        return first_outputs(function, nargout, 0.0, 0.0, 0.0)
    if len({file.absolute().parent for file in files}) > 1:
        raise ArgumentError(f"{function}: the files must be in one folder.")
    names, patterns = [file.name for file in files], [each for _, each in question.filters]
    fits = (any(fnmatch.fnmatch(names[0].lower(), x.lower()) for x in each) for each in patterns)
    number = next((k for k, fit in enumerate(fits, 1) if fit), len(patterns) + 1)
    folder = os.path.join(os.path.abspath(files[0].parent), "")
    return first_outputs(function, nargout, cell_of(names) if names[1:] else names[0], folder, float(number))


@base_function("file folder index")
def uigetfile(*args: Any, nargout: int = 1) -> Any:
    """Ask for a file: ``uigetfile(filter, title, default, "MultiSelect", "on")``. All outputs are 0 for none."""
    args, several = take_option(args, "MultiSelect", "off")
    purpose = "open several" if choice("uigetfile", several, ("on", "off")) == "on" else "open"
    return _picked_files("uigetfile", _file_question("uigetfile", purpose, args), nargout)


@base_function("file folder index")
def uiputfile(*args: Any, nargout: int = 1) -> Any:
    """Ask for a name to save under: ``uiputfile(filter, title, default)``. All outputs are 0 for none."""
    return _picked_files("uiputfile", _file_question("uiputfile", "save", args), nargout)


@base_function("folder")
def uigetdir(start: Any = "", title: Any = None) -> Any:
    """Ask for a folder. The output is 0 for none."""
    folder = Path() if is_empty(start) else paths.resolved(start, "uigetdir")
    heading = _paragraph(title, "uigetdir: the title") or "Select a folder"
    picked = asker("uigetdir").files(FileQuestion("folder", heading, folder if paths.is_folder(folder) else Path()))
    return os.path.abspath(picked[0]) if picked else 0.0


@base_function("h", returns=0, plain=msgbox_form)
def msgbox(message: Any, title: Any = None, *style: Any, nargout: int = 0) -> Any:
    """Print what MATLAB shows in a message window. There is no window, so its handle is empty."""
    for option in style:
        if not isinstance(option, Struct):
            choice("msgbox", option, _BOX_STYLES)
    if not is_empty(title):
        say(f"{to_text(title, 'msgbox: the title')}:")
    say("\n".join(text_rows(message, "msgbox: the message")))
    return first_outputs("msgbox", nargout, empty()) if nargout else None


helpdlg, warndlg, errordlg = alias("helpdlg", msgbox), alias("warndlg", msgbox), alias("errordlg", msgbox)


@base_function("")
def uiwait(h: Any = None, timeout: Any = None) -> None:
    """Wait for Enter, or for some seconds, where MATLAB waits for a window to close. It waits only in a terminal."""
    if is_char(h):
        raise ArgumentError("uiwait: expected the handle of a figure or a message.")
    pause(math.inf if timeout is None else as_number(timeout, "uiwait: the timeout"))


@base_function("")
def waitfor(h: Any) -> None:
    """As `uiwait`."""
    uiwait(h)


@base_function("status", returns=0)
def web(address: Any = "", *options: Any, nargout: int = 0) -> Any:
    """Warn that a page is not opened. The status is 1, as when MATLAB finds no browser."""
    for option in options:
        choice("web", option, ("-browser", "-new", "-notoolbar", "-noaddressbox"))
    warn(f"web: a script opens no pages here. Open '{to_text(address, 'web: the address')}' yourself.", "nntoolbox:web")
    return first_outputs("web", nargout, 1.0) if nargout else None


@base_function("")
def winopen(name: Any) -> None:
    """Warn that a file is not opened in its program."""
    file = paths.spelling(name, "winopen")
    warn(f"winopen: a script starts no programs here. Open '{file}' yourself.", "nntoolbox:winopen")
