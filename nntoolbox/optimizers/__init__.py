"""The training algorithms, as steps over a flat weight vector."""
