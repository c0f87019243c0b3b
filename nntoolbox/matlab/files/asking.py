"""The two ways to put a question: in a window, and on the terminal. Each gives None if it is cancelled."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from nntoolbox.core.extras import library
from nntoolbox.core.messages import say
from nntoolbox.core.workspace import current
from nntoolbox.drawing.figures import refresh
from nntoolbox.drawing.screen import has_screen
from nntoolbox.matlab.base.console import Console, answer, is_attended
from nntoolbox.matlab.files import paths

_MOST_LISTED = 30


class FileQuestion(NamedTuple):
    purpose: Literal["open", "open several", "save", "folder"]
    title: str
    start: Path  # a folder, or the name that is offered
    filters: Sequence[tuple[str, list[str]]] = ()  # each description, with its patterns

    @property
    def ending(self) -> str:
        """What is added to a name to save under that has none."""
        ending = Path(self.filters[0][1][0]).suffix if self.purpose == "save" else ""
        return "" if "*" in ending else ending

    def completed(self, path: Path) -> Path:
        return path if path.suffix else Path(f"{path}{self.ending}")


class Terminal:
    def __init__(self, function: str) -> None:
        self.function = function

    def _complain(self, complaint: str) -> None:
        print(f"{self.function}: {complaint}", file=sys.stderr)

    def _line(self, prompt: str) -> str | None:
        line = answer(self.function, prompt)
        return None if current()[Console].unanswered else line.strip()

    def texts(self, title: str, prompts: Sequence[str], defaults: Sequence[str]) -> list[str] | None:
        """Once the input has run out, the defaults are taken if every question has one."""
        say(f"\n----- {title} -----\n" if title else "")
        lines = []
        for prompt, default in zip(prompts, defaults, strict=True):
            line = self._line(f"{prompt} [{default}] " if default else f"{prompt} ")
            if line is None and not default:
                return None
            lines.append(line or default)
        return lines

    def choices(self, title: str, options: Sequence[str], default: list[int], several: bool) -> list[int] | None:
        say(f"\n----- {title} -----\n")
        say("".join(f"      {number}) {option}\n" for number, option in enumerate(options, 1)))
        known = {text.lower(): k for k, text in enumerate(options)} | {str(k + 1): k for k in range(len(options))}
        offered = f" [{' '.join(str(k + 1) for k in default)}]" if default else ""
        while line := self._line(f"Select {'menu numbers' if several else 'a menu number'}{offered}: "):
            words = line.replace(",", " ").split() if several and line.lower() not in known else [line]
            if words and all(word.lower() in known for word in words):
                return sorted({known[word.lower()] for word in words})
            self._complain(f"expected a number from 1 to {len(options)}, got {line!r}.")
        return None if line is None else default or None

    buttons = choices

    def files(self, question: FileQuestion) -> list[Path] | None:
        purpose, title, start, filters = question
        folder, offered = (start, "") if paths.is_folder(start) else (start.parent, start.name)
        patterns = [pattern for _, each in filters for pattern in each] if "open" in purpose else []
        fitting = sorted({x.name for each in patterns for x in paths.matching(folder / each, True) if paths.is_file(x)})
        say(f"\n----- {title} -----\n")
        shown = fitting[:_MOST_LISTED] + ["..."] * (len(fitting) > _MOST_LISTED)
        say("".join(f"      {name}\n" for name in shown))
        what = {"folder": "Folder", "open several": "File names, parted by ;"}.get(purpose, "File name")
        while (line := self._line(f"{what} [{offered}]: " if offered else f"{what}: ")) is not None:
            if not (line or offered):
                break
            # A file that is dragged onto a terminal comes in quotes.
            names = [x.strip().strip("'\"") for x in (line.split(";") if line and "several" in purpose else [line])]
            chosen = [paths.resolved(folder / Path(name or offered).expanduser(), self.function) for name in names]
            chosen = [question.completed(path) for path in chosen]
            if all(self._accepts(purpose, path) for path in chosen):
                return chosen
        return None

    def _accepts(self, purpose: str, path: Path) -> bool:
        if purpose == "save" and paths.is_file(path):
            return (self._line(f"{path} exists. Replace it? (y/n) ") or "").lower() in ("y", "yes")
        needed, kind = (path.parent, "folder") if purpose == "save" else (path, purpose)
        if not (is_there := (paths.is_folder if kind == "folder" else paths.is_file)(needed)):
            self._complain(f"there is no {'folder' if kind == 'folder' else 'file'} {str(needed)!r}.")
        return is_there


class Screen:
    def __init__(self, function: str) -> None:
        self.function, self.tk = function, library(function, "tkinter", "tk")

    @contextlib.contextmanager
    def _window(self, title: str) -> Iterator[Any]:
        refresh(seen=True)
        window = self.tk.Tk()
        window.title(title)
        try:
            yield window
        finally:
            window.destroy()

    def _pressed(self, window: Any, labels: Sequence[str], default: Sequence[int], side: str = "left") -> int | None:
        """Add buttons, and wait for one. Enter presses the default, and Escape or closing the window none."""
        pressed, row = self.tk.IntVar(window), self.tk.Frame(window)
        row.pack(padx=12, pady=8)
        for k, label in enumerate(labels):
            button = self.tk.Button(row, text=label, command=lambda k=k: pressed.set(k))
            button.pack(side=side, fill="x", padx=4, pady=2)
        window.protocol("WM_DELETE_WINDOW", lambda: pressed.set(-1))
        window.bind("<Escape>", lambda _: pressed.set(-1))
        if default:
            window.bind("<Return>", lambda _: pressed.set(default[0]))
        window.wait_variable(pressed)
        return None if pressed.get() < 0 else int(pressed.get())

    def _label(self, window: Any, text: str) -> None:
        self.tk.Label(window, text=text, justify="left").pack(anchor="w", padx=12, pady=(8, 0))

    def texts(self, title: str, prompts: Sequence[str], defaults: Sequence[str]) -> list[str] | None:
        with self._window(title) as window:
            entries = [self.tk.Entry(window, width=40) for _ in prompts]
            for prompt, default, entry in zip(prompts, defaults, entries, strict=True):
                self._label(window, prompt)
                entry.insert(0, default)
                entry.pack(fill="x", padx=12)
            entries[0].focus_force()
            return [entry.get() for entry in entries] if self._pressed(window, ("OK", "Cancel"), [0]) == 0 else None

    def buttons(self, title: str, options: Sequence[str], default: list[int], several: bool) -> list[int] | None:
        with self._window(self.function) as window:
            self._label(window, title)
            window.focus_force()
            pressed = self._pressed(window, options, default, "top")
        return None if pressed is None else [pressed]

    def choices(self, title: str, options: Sequence[str], default: list[int], several: bool) -> list[int] | None:
        with self._window(self.function) as window:
            self._label(window, title)
            box = self.tk.Listbox(window, selectmode="extended" if several else "browse", width=40)
            box.insert(0, *options)
            for k in default:
                box.selection_set(k)
            box.pack(fill="both", expand=True, padx=12)
            box.focus_force()
            return list(box.curselection()) or None if self._pressed(window, ("OK", "Cancel"), [0]) == 0 else None

    def files(self, question: FileQuestion) -> list[Path] | None:
        from tkinter import filedialog

        purpose, title, start, filters = question
        options: dict[str, Any] = {"title": title, "initialdir": start}
        if purpose != "folder":
            options |= {"filetypes": filters, "defaultextension": question.ending}
            options |= {} if paths.is_folder(start) else {"initialdir": start.parent, "initialfile": start.name}
        ask = {
            "open": filedialog.askopenfilename,
            "open several": filedialog.askopenfilenames,
            "save": filedialog.asksaveasfilename,
            "folder": filedialog.askdirectory,
        }[purpose]
        with self._window(title) as window:
            window.withdraw()
            chosen = ask(parent=window, **options)  # type: ignore[operator]
        return list(map(Path, [chosen] if isinstance(chosen, str) else chosen)) if chosen else None


def asker(function: str) -> Screen | Terminal:
    """Answers that are piped in are read even if there is a screen."""
    from importlib.util import find_spec

    return Screen(function) if is_attended() and has_screen() and find_spec("_tkinter") else Terminal(function)
