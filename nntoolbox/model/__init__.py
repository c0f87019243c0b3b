"""The network and its parts: data and invariants."""
