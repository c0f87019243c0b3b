"""Writing Python source: the levels of precedence, and text in quotes."""

LAMBDA, OR, AND, NOT, COMPARISON, BIT_OR, BIT_AND, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)

STRING = r'"(?:[^"\\]|\\.)*+"'  # the pattern of what `quoted` writes


_ESCAPES = {"\\": "\\\\", '"': '\\"'}


def quoted(text: str) -> str:
    return '"' + "".join(_ESCAPES.get(c, c) if c.isprintable() else repr(c)[1:-1] for c in text) + '"'
