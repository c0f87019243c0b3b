"""A network as stand-alone source code, as equations, and as a worked example."""

from nntoolbox.codegen.public import equations, explain, genFunction

__all__ = ["equations", "explain", "genFunction"]
