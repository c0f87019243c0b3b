"""What stands in for a value that could not be loaded, so that the rest of its file can be."""

from typing import Any, NoReturn, Self

from nntoolbox.core.errors import FileFormatError


class Unreadable:
    """Any use of it raises the error that says what it was and why it was refused."""

    def __init__(self, file: str, place: str, cause: str) -> None:
        self.file, self.place, self.cause = file, place, cause.rstrip(".")

    def refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise FileFormatError(f"load: cannot read {self.place} in {self.file}: {self.cause}.")

    __call__ = __array__ = __getitem__ = __float__ = refuse

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self.refuse()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<not loaded: {self.cause}>"
