"""Preparing data: scaling, row selection, division and class coding."""
