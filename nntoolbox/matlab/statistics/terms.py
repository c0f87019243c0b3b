"""The terms of a linear model: products of powers of its variables, from a name, a formula or a matrix."""

import itertools
import re
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core.arrays import as_counts, check_size
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import choice
from nntoolbox.matlab.statistics.inputs import real_matrix

# The numbers of the variables that are multiplied, in order. The constant has none, and a square has one twice.
Term: TypeAlias = tuple[int, ...]

_MOST_TERMS = 5000
_MODELS = ("constant", "linear", "interactions", "purequadratic", "quadratic")


def in_order(terms: set[Term]) -> list[Term]:
    """By degree, then products before powers, and then by their last variable."""
    return sorted(terms, key=lambda term: (len(term), -len(set(term)), term[::-1]))


def _products(left: set[Term], right: set[Term]) -> set[Term]:
    if len(left) * len(right) > _MOST_TERMS:
        raise ArgumentError(f"fitlm: the model has more than {_MOST_TERMS} terms.")
    return {tuple(sorted(a + b)) for a in left for b in right}


class _Formula:
    """Wilkinson's notation: + and - add and remove terms, : is their product, and * and ^ include the lower ones."""

    def __init__(self, text: str, names: list[str]) -> None:
        self.text, self.names, self.words = text, names, [*re.findall(r"\w+|\S", text), ""][::-1]

    def takes(self, *symbols: str) -> str:
        return self.words.pop() if self.words and self.words[-1] in symbols else ""

    def refused(self, word: str) -> ArgumentError:
        found = f"{word!r} in" if word else "the end of"
        return ArgumentError(f"Cannot read {found} {self.text.strip()!r}. Variables: {', '.join(self.names)}.")

    def whole(self) -> set[Term]:
        terms = self.sum({()})
        if self.words != [""]:
            raise self.refused(self.words[-1])
        return terms

    def sum(self, terms: set[Term]) -> set[Term]:
        sign = self.takes("+", "-") or "+"
        while sign:
            terms = terms | self.crossing() if sign == "+" else terms - self.crossing()
            sign = self.takes("+", "-")
        return terms

    def crossing(self) -> set[Term]:
        terms = self.product()
        while self.takes("*"):
            terms |= (right := self.product()) | _products(terms, right)
        return terms

    def product(self) -> set[Term]:
        terms = self.power()
        while self.takes(":"):
            terms = _products(terms, self.power())
        return terms

    def power(self) -> set[Term]:
        terms = base = self.atom()
        if self.takes("^"):
            if not re.fullmatch("[1-9]", degree := self.words.pop()):
                raise self.refused(degree)
            for _ in range(1, int(degree)):
                terms = terms | _products(terms, base)
        return terms

    def atom(self) -> set[Term]:
        if (word := self.words.pop()) == "(":
            terms = self.sum(set())
            if not self.takes(")"):
                raise self.refused(self.words[-1])
            return terms
        if word != "1" and word not in self.names:
            raise self.refused(word)
        return {()} if word == "1" else {(self.names.index(word),)}


def _named(model: str, predictors: list[int]) -> set[Term]:
    if degrees := re.fullmatch(r"poly(\d+)", model):
        if len(most := [int(digit) for digit in degrees[1]]) != len(predictors):
            raise ArgumentError(f"fitlm: {model!r} needs a digit for each of the {len(predictors)} predictors.")
        terms: set[Term] = {()}
        for variable, degree in zip(predictors, most, strict=True):
            terms = {t for t in _products(terms, {(variable,) * k for k in range(degree + 1)}) if len(t) <= max(most)}
        return terms
    model = choice("fitlm", model, _MODELS)
    terms = {(), *((k,) for k in predictors if model != "constant")}
    if model in ("interactions", "quadratic"):
        check_size([len(predictors)] * 4, "fitlm: the covariance of the coefficients")
        terms |= set(itertools.combinations(predictors, 2))
    return terms | {(k, k) for k in predictors if "quadratic" in model}


def terms_of(model: Any, names: list[str], predictors: list[int]) -> set[Term]:
    """A matrix has a row for each term, with the power of each variable."""
    if isinstance(model, str):
        return _Formula(model.partition("~")[2], names).whole() if "~" in model else _named(model, predictors)
    powers = real_matrix(model, "fitlm: the terms")
    if powers.shape[1] not in (len(names), len(names) - 1) or not (powers < 100).all():
        raise SizeError(f"fitlm: a matrix of terms has a small power for each of the {len(names)} variables.")
    return {tuple(np.arange(len(row)).repeat(as_counts(row, "fitlm: the terms")).tolist()) for row in powers}
