"""MATLAB's TeX markup, turned into text that matplotlib is sure to draw."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from nntoolbox.drawing.text import OWN_FONT, font_with, literal, printable

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega"
)
_SIGNS = (
    "leq≤ geq≥ neq≠ approx≈ equiv≡ sim∼ cong≅ propto∝ pm± times× div÷ cdot· ast∗ circ° bullet• infty∞ partial∂ nabla∇ "
    "int∫ surd√ in∈ ni∋ subset⊂ supset⊃ subseteq⊆ supseteq⊇ cap∩ cup∪ forall∀ exists∃ neg¬ wedge∧ vee∨ perp⊥ mid∣ "
    "angle∠ prime′ ldots… oplus⊕ otimes⊗ langle⟨ rangle⟩ leftarrow← rightarrow→ uparrow↑ downarrow↓ Leftarrow⇐ "
    "Rightarrow⇒ leftrightarrow↔ Leftrightarrow⇔ varthetaϑ varphiφ varepsilonε varsigmaς copyright© newline\n"
)
_SYMBOLS = {entry[:-1]: entry[-1] for entry in _SIGNS.split(" ")}
for _name in _GREEK.split():
    _letter = unicodedata.lookup(f"GREEK SMALL LETTER {_name.upper().replace('LAMBDA', 'LAMDA')}")
    _SYMBOLS |= {_name: _letter, _name.capitalize(): _letter.upper()}

_TOKEN = re.compile(
    rf"\\(?P<symbol>{'|'.join(sorted(_SYMBOLS, key=len, reverse=True))})"
    r"|(?P<font>\\(?:bf|it|rm|sl|(?:fontsize|fontname|color(?:\[rgb\])?)\{[^{}]*\}))"
    r"|\\(?P<escaped>[\\{}_^])|(?P<mark>[\\{}_^])|(?P<plain>.)",
    re.DOTALL,
)
_SMALL = {"_": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"), "^": str.maketrans("0123456789+-°", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻°")}


def _runs(text: str) -> list[tuple[str, str]] | None:
    """The text as (level, characters), where the level is "", "_" or "^"; None if the markup is faulty."""
    runs, groups, pending = [("", "")], [""], ""
    for token in _TOKEN.finditer(text):
        mark = token["mark"]
        if mark == "{":
            groups.append(groups[-1] or pending)
        elif mark == "\\" or (mark == "}" and len(groups) == 1):
            return None
        elif mark == "}":
            groups.pop()
        elif not mark and not token["font"]:
            character = _SYMBOLS[token["symbol"]] if token["symbol"] else token["escaped"] or token["plain"]
            level = groups[-1] or pending
            runs.append((level, runs.pop()[1] + character if runs[-1][0] == level else character))
        pending = mark if mark in _SMALL else ""
    return None if pending or len(groups) > 1 else runs


def _script(level: str, characters: str, as_formula: bool) -> str:
    if all(ord(character) in _SMALL[level] for character in characters):
        return characters.translate(_SMALL[level])
    if as_formula and re.fullmatch(r"(?:[^\W_]|[-+=(),./* ])+", characters):
        return f"${level}{{\\mathregular{{{characters.replace(' ', '~')}}}}}$"
    return level + literal(characters)


@lru_cache(maxsize=1024)
def from_tex(text: str) -> str:
    """Symbols, subscripts and superscripts as MATLAB reads them. Faulty markup is shown as typed, as it is there."""
    runs = _runs(text)
    if runs is None:
        return literal(text)
    runs = [(level, printable(characters)) for level, characters in runs]
    # matplotlib sets a line that holds a formula in one font, and takes backslashes in it as commands.
    whole = "".join(characters for _, characters in runs)
    as_formula = all(c == "\n" or (c not in "\\$" and font_with(c) == OWN_FONT) for c in whole)
    return "".join(_script(level, part, as_formula) if level else literal(part) for level, part in runs)


def as_mathtext(text: str) -> str:
    """The same for a port's source, on any computer. A name such as ``y_pred`` was never meant as a subscript."""
    runs = _runs(re.sub(r"(?<=[^\W_])_(?=[^\W_]{2})", r"\\_", text))
    if runs is None:
        return text.replace("$", r"\$")
    return "".join(_as_formula(level, part) if level else part.replace("$", r"\$") for level, part in runs)


def _as_formula(level: str, characters: str) -> str:
    if characters == "°":
        return characters
    if re.search(r"[\\$%#{}_^\n\u2e80-\uffff]", characters):
        return level + characters.replace("$", r"\$")
    if characters.isalnum() and len(characters) == 1:
        return f"${level}{characters}$"
    return f"${level}{{{characters.replace(' ', '~')}}}$"


def from_latex(text: str) -> str:
    """Formulas between dollar signs, where matplotlib can set them."""
    from matplotlib.mathtext import MathTextParser

    formula = printable(text).replace("$$", "$")
    try:
        for line in formula.split("\n"):
            MathTextParser("path").parse(line or " ")
    except (ValueError, RecursionError):
        return literal(text)
    return formula


INTERPRETERS: dict[str, Callable[[str], str]] = {"tex": from_tex, "latex": from_latex, "none": literal}
