"""The toolbox's figures."""
