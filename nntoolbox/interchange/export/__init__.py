"""A network as stand-alone source code."""
