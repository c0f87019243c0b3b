"""Commands that change only the look, or what the mouse does. Each is skipped, with one warning."""

from collections.abc import Callable
from typing import Any

from nntoolbox.core.declarations import graphics_function
from nntoolbox.matlab.graphics.arguments import warn_skipped
from nntoolbox.plain.forms import nothing


def _skipped(name: str) -> Callable[..., None]:
    def command(*arguments: Any) -> None:
        warn_skipped(name)

    command.__name__ = command.__qualname__ = name
    command.__doc__ = "Skipped with one warning: it would change only the look."
    return graphics_function("", draws=False, plain=nothing)(command)


camlight, hidden, light, lighting, material = map(_skipped, ("camlight", "hidden", "light", "lighting", "material"))
colordef, pan, pbaspect, rotate3d, whitebg, zoom = map(
    _skipped, ("colordef", "pan", "pbaspect", "rotate3d", "whitebg", "zoom")
)
datacursormode, movegui, xtickformat, ytickformat = map(
    _skipped, ("datacursormode", "movegui", "xtickformat", "ytickformat")
)
