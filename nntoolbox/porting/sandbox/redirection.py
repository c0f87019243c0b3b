"""Putting the overlay's functions in the place of Python's own, also where a library has kept those or has its own."""

import importlib.util
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

from nntoolbox.porting.sandbox.calls import Calls

_SOURCES_OF_ORIGINALS = (os.name, "_io", "genericpath")
_HDF5_FLAGS = {
    "r": os.O_RDONLY,
    "r+": os.O_RDWR,
    "a": os.O_RDWR | os.O_CREAT,
    "w": os.O_RDWR | os.O_CREAT | os.O_TRUNC,
}


def redirect(calls: Calls) -> None:
    _replace_everywhere([(getattr(module, name), new) for module, name, new in calls.replacements()])
    if sys.platform == "win32":
        import _winapi

        vars(_winapi).pop("CopyFile2", None)  # without it, shutil copies through `open`
    adapters = {"h5py._hl.files": _redirect_h5py, "python_calamine": _redirect_calamine}
    for name, adapt in adapters.items():
        if name in sys.modules:
            adapt(calls, sys.modules[name])
        else:
            sys.meta_path.insert(0, _AfterImport(name, calls, adapt))


def _replace_everywhere(pairs: list[tuple[Any, Any]]) -> None:
    """Modules that are imported later find the new functions. Those that are there already may have kept the old."""
    by_identity = {id(old): new for old, new in pairs}
    for supported in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
        supported.update([by_identity[id(old)] for old in supported if id(old) in by_identity])
    modules = [x for name, x in sys.modules.items() if isinstance(x, ModuleType) and name not in _SOURCES_OF_ORIGINALS]
    tables = [vars(module) for module in modules]
    if datasource := sys.modules.get("numpy.lib._datasource"):
        tables.append(vars(vars(datasource)["_file_openers"])["_file_openers"])
    for table in tables:
        table.update({key: by_identity[id(x)] for key, x in table.items() if id(x) in by_identity})
    for name in sys.modules.keys() & {"tempfile", "glob"}:
        for member in vars(sys.modules[name]).values():
            if isinstance(member, type):
                _replace_in_class(member, by_identity)


def _replace_in_class(owner: type, by_identity: dict[int, Any]) -> None:
    for name, member in list(vars(owner).items()):
        if isinstance(member, staticmethod) and id(member.__func__) in by_identity:
            setattr(owner, name, staticmethod(by_identity[id(member.__func__)]))
        elif isinstance(member, FunctionType) and member.__defaults__:
            member.__defaults__ = tuple(by_identity.get(id(x), x) for x in member.__defaults__)


def _redirect_h5py(calls: Calls, files: Any) -> None:
    original = files.make_fid

    def make_fid(name: Any, mode: str, *arguments: Any, **options: Any) -> Any:
        # In place of a name, h5py gives a file object's description to a driver that ignores it.
        if arguments[1].get_driver() != files.h5fd.fileobj_driver:
            flags = _HDF5_FLAGS.get(mode, os.O_RDWR | os.O_CREAT | os.O_EXCL)
            name = os.fsencode(calls.place_to_open(calls.path(name), flags))
        return original(name, mode, *arguments, **options)

    files.make_fid = make_fid


def _redirect_calamine(calls: Calls, calamine: Any) -> None:
    def redirected(original: Callable[..., Any]) -> Callable[..., Any]:
        def read(source: Any, *arguments: Any, **options: Any) -> Any:
            if isinstance(source, str | os.PathLike):
                source = calls.overlay.to_read(calls.path(source))
            return original(source, *arguments, **options)

        return read

    calamine.load_workbook = redirected(calamine.load_workbook)
    for name in ("from_path", "from_object"):
        setattr(calamine.CalamineWorkbook, name, staticmethod(redirected(getattr(calamine.CalamineWorkbook, name))))


class _AfterImport:
    """Adapts a module when it is first imported, so that a program which doesn't use it does not wait for it."""

    def __init__(self, name: str, calls: Calls, adapt: Callable[[Calls, Any], None]) -> None:
        self._name, self._calls, self._adapt = name, calls, adapt
        self._is_searching = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != self._name or self._is_searching:
            return None
        self._is_searching = True
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            self._is_searching = False
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_adapt(module: ModuleType) -> None:
            execute(module)
            self._adapt(self._calls, module)

        spec.loader.exec_module = execute_and_adapt
        return spec  # type: ignore[no-any-return]
