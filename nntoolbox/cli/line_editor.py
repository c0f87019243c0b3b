"""Editing a statement at the prompt: blocks over several lines, history and completion."""

import asyncio
import contextlib
import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import TabsProcessor
from prompt_toolkit.shortcuts import CompleteStyle

from nntoolbox.core.declarations import script_names
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current
from nntoolbox.drawing.screen import Screen
from nntoolbox.matlab.commands.variables import Namespace, variables_in
from nntoolbox.matlab.values import Table
from nntoolbox.model.properties import Properties
from nntoolbox.translator import evaluation
from nntoolbox.translator.prompting import is_whole
from nntoolbox.translator.syntax.lexer import KEYWORDS

# Only dots and braces with numbers are followed, since parentheses might call a function.
_MEMBER = re.compile(r"(?<![\w.])(?P<owner>(?P<root>[A-Za-z]\w*)(?:\.[A-Za-z]\w*|\{[\d, ]+\})*)\.(?P<start>\w*)$")
_FILE = re.compile(r"(?:^\s*(?:load|save|cd|run|type|addpath|dir|ls)\s+'?|[(,=]\s*['\"])(?P<start>[^'\"]*)$")
_SECONDS_BETWEEN_EVENTS = 0.02


class LineEditor:
    def __init__(self) -> None:
        self._names = Names()
        self._session: PromptSession[str] = PromptSession(
            history=_history(),
            enable_history_search=True,
            completer=self._names,
            complete_style=CompleteStyle.MULTI_COLUMN,
            multiline=True,
            input_processors=[TabsProcessor(char1=" ", char2=" ")],
            key_bindings=_keys(),
        )

    def read(self, prompt: str, variables: Namespace) -> str:
        self._names.variables = variables
        self._start_line()
        while True:
            with contextlib.suppress(KeyboardInterrupt):  # It drops what was typed.
                return self._session.prompt(prompt, pre_run=self._start_serving)

    def _start_line(self) -> None:
        """The editor would erase output that has no line end. A line of spaces wraps only if there is such output."""
        output = self._session.output
        output.write_raw(" " * output.get_size().columns + "\r")
        output.flush()

    def _start_serving(self) -> None:
        self._session.app.create_background_task(_serve_windows())


def _history() -> History:
    """A classroom's account may have no home to write in."""
    try:
        (path := Path.home() / ".nntoolbox_history").touch(0o600)
    except (OSError, RuntimeError):
        return InMemoryHistory()
    return FileHistory(path)


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def run_or_go_on(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if is_whole(buffer.text):
            buffer.validate_and_handle()
        else:
            buffer.newline()

    return keys


async def _serve_windows() -> None:
    screen = current()[Screen]
    while screen.windows():
        screen.answer_events()
        await asyncio.sleep(_SECONDS_BETWEEN_EVENTS)


class Names(Completer):
    """Variables and functions, properties and fields after a dot, and files inside quotes."""

    def __init__(self) -> None:
        self.variables: Namespace = {}

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        start, names = self._candidates(document.current_line_before_cursor)
        for name in sorted({name for name in names if name.lower().startswith(start.lower())}, key=str.lower):
            yield Completion(name, -len(start))

    def _candidates(self, line: str) -> tuple[str, Iterable[str]]:
        if file := _FILE.search(line):
            paths = (path + os.sep * os.path.isdir(path) for path in glob.glob(glob.escape(file["start"]) + "*"))
            return file["start"], [*paths, *(script_names() if file["start"].isidentifier() and "=" in line else ())]
        variables = variables_in(self.variables)
        if member := _MEMBER.search(line):
            return member["start"], self._members(member["owner"]) if member["root"] in variables else ()
        start = re.split(r"\W", line)[-1]
        beside = (path for folder in (Path.cwd(), *current().path) for path in folder.glob("*.m*"))
        files = (path.stem for path in beside if path.suffix in (".m", ".mlx"))
        return start, [*variables, *files, *script_names(), *KEYWORDS] if start else ()

    def _members(self, owner: str) -> list[str]:
        try:
            value = evaluation.eval(owner, workspace=self.variables, nargout=1)
        except Exception:  # What is half typed need not exist.
            return []
        if isinstance(value, Properties):
            return [name for name in dir(value) if "_" not in name and not callable(getattr(type(value), name, None))]
        return list(vars(value)) if isinstance(value, Struct | Table) else []
