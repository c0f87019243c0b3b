"""The tree as exact Python: plain where that is proven to mean the same, and `nntoolbox.matlab` elsewhere."""
