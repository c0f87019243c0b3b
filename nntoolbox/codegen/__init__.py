"""A network as stand-alone source code."""

from nntoolbox.codegen.public import genFunction

__all__ = ["genFunction"]
