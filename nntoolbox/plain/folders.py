"""The plain forms of the functions on file names and folders, which are mostly those of the module os."""

from nntoolbox.core.source import PRODUCT, SUM
from nntoolbox.plain.calls import Call, PlainForm, Statements
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call
from nntoolbox.plain.files import with_slashes
from nntoolbox.plain.seen import Held
from nntoolbox.plain.text import joined, pieces_of

# The family of addpath. A port holds its functions and names its files in full, so only emulated calls need the path.
SEARCH_PATH = "search path"


def _names(given: Call) -> list[Expr]:
    return list(map(with_slashes, given.given(*[Held.TEXT] * len(given.arguments))))


def _of_os(given: Call, function: str, *arguments: Expr | str, held: Held = Held.OBJECT) -> Expr:
    return call(f"{given.imported('os', '')}.{function}", *arguments, held=held, numbers=Numbers.BOOL)


def os_query(function: str, held: Held) -> PlainForm:
    return lambda given: _of_os(given, function, *_names(given), held=held)


def os_command(function: str, *options: str) -> PlainForm:
    def form(given: Call) -> Statements:
        if given.wanted or len(given.arguments) != 1:
            raise NotPlain
        return Statements([_of_os(given, function, *_names(given), *options).text])

    return form


def _relative(part: Expr) -> Expr:
    first, *rest = pieces_of(part)
    return joined([first.lstrip("/"), *rest]) if isinstance(first, str) else part


def fullfile_form(given: Call) -> Expr:
    """Python would start again from the root at a part that begins with a slash."""
    names = _names(given)
    return _of_os(given, "path.join", *names[:1], *map(_relative, names[1:]), held=Held.TEXT)


def exist_form(given: Call) -> Expr:
    """For variables, files and folders. Any other bare word may be the name of a function."""
    match [argument.literal for argument in given.arguments]:
        case [str(word)] | [str(word), "var"] if test := given.is_set(word):
            return test
    name, kind = given.given(Held.TEXT, Held.TEXT)
    may_be_function = isinstance(name.literal, str) and name.literal.removesuffix(".m").isidentifier()
    if kind.literal not in ("file", "dir") or (kind.literal == "file" and may_be_function):
        raise NotPlain
    is_file, is_folder, exists = (
        _of_os(given, f"path.{test}", with_slashes(name)).text for test in ("isfile", "isdir", "exists")
    )
    if kind.literal == "dir":
        return Expr(f"7 * {is_folder}", Held.NUMBER, PRODUCT, Numbers.INT, as_test=is_folder, codes=((7, is_folder),))
    codes = (2, is_file), (7, is_folder)
    return Expr(f"2 * {is_file} + 7 * {is_folder}", Held.NUMBER, SUM, Numbers.INT, as_test=exists, codes=codes)
