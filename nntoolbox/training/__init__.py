"""The one training loop, and `train` and `adapt` on top of it."""
