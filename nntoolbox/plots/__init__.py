"""The toolbox's figures. matplotlib is loaded when the first one is drawn."""

__all__: list[str] = []
