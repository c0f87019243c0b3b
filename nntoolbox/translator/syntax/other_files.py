"""What to say of a file that is not a script or a function."""

import codecs
import re
from pathlib import Path

_NO_WINDOWS = "which is not supported. Copy the code of its callbacks into a script."
_APP = f"is an App Designer app, {_NO_WINDOWS}"
_MODEL = "is a Simulink model, which is not supported. Save its results to a MAT-file in MATLAB, and load that."
_DATA = "is a MAT-file, not a script. Name a script after it, or look into it with: nntoolbox show"
_BY_SUFFIX = {
    ".mlapp": _APP,
    ".slx": _MODEL,
    ".mdl": _MODEL,
    ".mat": _DATA,
    ".fig": "is a saved figure or a GUIDE window, which is not supported. Run the script that drew it.",
    ".fis": "is a system of the Fuzzy Logic Toolbox, which is not part of nntoolbox. In Python, use scikit-fuzzy.",
    ".p": "is protected code, which only MATLAB can read. Use the .m file that it was made from.",
    ".py": "is Python, not MATLAB. Run it with python.",
    ".ipynb": "is a Jupyter notebook, not MATLAB. Open it in Jupyter.",
}
_BY_SUFFIX |= dict.fromkeys(
    (".mexw32", ".mexw64", ".mexa64", ".mexglx", ".mexmaci64", ".mexmaca64"),
    "is a compiled MEX file, which only MATLAB can run.",
)
CALLED_SUFFIXES = _BY_SUFFIX.keys() - {".mat", ".fig", ".fis", ".py", ".ipynb"}  # MATLAB runs these by their names.
_BY_START = {
    rb"MATLAB \d\.\d MAT-file": _DATA,
    rb"(?m)(?:\s*+%.*+)*+\s*+classdef\b.*matlab\.apps\.AppBase": _APP,
    rb"(?m)(?:\s*+%.*+)*+\s*+classdef\b": "defines a class (classdef), which is not supported. Use a struct.",
    rb"(?s).*?\n[^%\n]*\bgui_mainfcn\(gui_State": f"is the code of a GUIDE window, {_NO_WINDOWS}",
}
_CONTROL = bytes([*range(1, 9), *range(14, 26), *range(28, 32)])


_BY_MARK = {
    "+": "is a package folder, which is not supported. Move its functions beside the script.",
    "@": "is the folder of a class, which is not supported. Use a struct.",
}


def why_not_folder(path: Path) -> str:
    return f"{path.name} {_BY_MARK.get(path.name[:1], 'is a folder. Name a script in it.')}"


def why_not_source(path: Path, content: bytes) -> str | None:
    """`content` is the start of the file."""
    content = content.removeprefix(codecs.BOM_UTF8)
    by_start = (reason for start, reason in _BY_START.items() if re.match(start, content))
    reason = _BY_SUFFIX.get(path.suffix.lower()) or next(by_start, None)
    if reason is None and _is_binary(content):
        reason = "is a binary file, not MATLAB code. Name a .m or .mlx file."
    return reason and f"{path.name} {reason}"


def _is_binary(content: bytes) -> bool:
    """Text in UTF-16 has zero bytes too, but only in every other place."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return False
    controls = len(content) - len(content.translate(None, _CONTROL))
    has_zeros = b"\0" in content[::2] and b"\0" in content[1::2]
    return has_zeros or controls > max(2, len(content) // 50) or content.startswith(b"%PDF-")
