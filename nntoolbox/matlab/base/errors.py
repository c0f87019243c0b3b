"""A script's own errors and warnings."""

import warnings
from collections.abc import Sequence
from typing import Any

from nntoolbox.core.declarations import language_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import say, warn
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.formatting import formatted
from nntoolbox.matlab.language.control import is_true
from nntoolbox.matlab.language.exceptions import throw
from nntoolbox.matlab.values import elements_of, first_outputs, is_empty, is_struct, like, object_array, to_text
from nntoolbox.matlab.values.structs import ErrorObject
from nntoolbox.plain.console import ERROR_IDENTIFIER, assert_form, error_form, warning_form

_STATES = ("on", "off", "error")
# These are switched as warnings are, but say how much MATLAB prints with one.
_MODES = {"backtrace": "on", "verbose": "off"}


def _described(function: str, arguments: Sequence[Any]) -> Struct:
    """The message and identifier in the arguments of `error` or `warning`. One argument is taken literally."""
    first, *rest = arguments
    if isinstance(first, Struct):
        if rest or not {"identifier", "message"} & set(first):
            raise ArgumentError(f"{function}: a struct must stand alone, and have the field message or identifier.")
        return Struct({name: to_text(first[name]) if name in first else "" for name in ("identifier", "message")})
    text = str(to_text(first, f"{function}: the message"))
    if not rest:
        return Struct(identifier="", message=text)
    if ERROR_IDENTIFIER.fullmatch(text) or not text:
        return Struct(identifier=text, message=formatted(function, rest[0], rest[1:]))
    return Struct(identifier="", message=formatted(function, text, rest))


@language_function("exception")
def MException(identifier: Any, template: Any, *values: Any) -> Struct:
    """An error to `throw`, with the fields ``identifier`` and ``message``."""
    name = str(to_text(identifier, "MException: the identifier"))
    if name and not ERROR_IDENTIFIER.fullmatch(name):
        raise ArgumentError(f"MException: the identifier must have the form 'component:mnemonic', got {name!r}.")
    return ErrorObject(identifier=name, message=formatted("MException", template, values))


@language_function("", any_text=True, plain=error_form)
def error(message: Any, *values: Any) -> None:
    """Stop with a message, which may follow an identifier and be formatted as by ``sprintf``."""
    if not all(map(is_empty, (message, *values))):
        throw(_described("error", (message, *values)))


@language_function("", plain=assert_form)
def assert_(condition: Any, *message: Any) -> None:
    """Stop with an error unless the condition holds."""
    if not is_true(condition):
        throw(_described("assert", message or ("MATLAB:assertion:failed", "Assertion failed.")))


def _state_of(identifier: str) -> str:
    states = current().warnings
    return states.get(identifier) or _MODES.get(identifier) or states.get("all", "on")


def _settings(identifier: str) -> list[Struct]:
    """The state of one warning, or that of all followed by the exceptions."""
    others = [name for name in current().warnings if name not in ("all", *_MODES)] if identifier == "all" else []
    return [Struct(identifier=name, state=_state_of(name)) for name in (identifier, *others)]


def _switch(identifier: str, state: str) -> None:
    if state not in _STATES:
        raise ArgumentError(f"warning: a state must be 'on', 'off' or 'error', got {state!r}.")
    for setting in _settings(identifier):
        current().warnings.pop(setting.identifier, None)
    current().warnings[identifier] = state


def _restore(saved: Any) -> None:
    settings = list(elements_of(saved).flat)
    if not all("identifier" in setting and "state" in setting for setting in settings):
        raise ArgumentError("warning: a struct must have the fields identifier and state.")
    for setting in sorted(settings, key=lambda setting: setting.identifier != "all"):
        _switch(to_text(setting.identifier), to_text(setting.state))


def _show(settings: list[Struct]) -> None:
    first, *exceptions = settings
    if first.identifier != "all":
        say(f"The state of warning '{first.identifier}' is '{first.state}'.")
    elif not exceptions:
        say(f"All warnings have the state '{first.state}'.")
    else:
        say(f"The default warning state is '{first.state}'. Warnings not set to the default are\n")
        say("\n".join(["State  Warning Identifier\n", *(f"{x.state:>5}  {x.identifier}" for x in exceptions)]))


def _issue(problem: Struct) -> None:
    if not problem.message:
        return
    with warnings.catch_warnings():  # Entering makes Python forget that this line has warned already.
        warn(problem.message, problem.identifier)


def _subject(values: Sequence[Any]) -> str:
    """The identifier that follows ``"on"``, ``"off"``, ``"error"`` or ``"query"``."""
    if len(values) > 1:
        raise ArgumentError("warning: a state is followed by at most one identifier.")
    name = str(to_text(values[0], "warning: the identifier")) if values else "all"
    return current().last_warning[1] if name == "last" else name


@language_function("previous", any_text=True, returns=0, plain=warning_form)
def warning(message: Any = "query", *values: Any, nargout: int = 0) -> Any:
    """Warn, with the arguments of `error`; or set warnings ``"on"``, ``"off"`` or to ``"error"``, or ``"query"`` them.

    An identifier may follow the state. The output holds the states as they were, and ``warning(previous)`` restores
    them.
    """
    if is_struct(message):
        previous = _settings("all")
        _restore(message)
    elif isinstance(message, str) and message.lower() in (*_STATES, "query"):
        previous = _settings(identifier := _subject(values))
        if message.lower() != "query":
            _switch(identifier, message.lower())
        elif not nargout:
            _show(previous)
    elif nargout:
        raise ArgumentError("warning: there is an output only when a state is set or asked for.")
    else:
        return _issue(_described("warning", (message, *values)))
    return first_outputs("warning", nargout, like(StructArray(), object_array(previous, (-1, 1)))) if nargout else None


@language_function("message identifier", shows=lambda given: not given)
def lastwarn(message: Any = None, identifier: Any = "", *, nargout: int = 1) -> Any:
    """The message and identifier of the last warning. With arguments, they are set afterwards."""
    before = current().last_warning
    if message is not None:
        text, name = (str(to_text(x, "lastwarn: an argument")) for x in (message, identifier))
        current().last_warning = text, name
    return first_outputs("lastwarn", nargout, *before)
