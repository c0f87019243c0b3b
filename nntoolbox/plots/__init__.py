"""The toolbox's figures. A module here imports matplotlib only inside its functions.

A plot that fills a figure returns that `Figure`; one that follows ``hold`` and ``subplot`` returns the list of
matplotlib artists that it added. Each takes ``ax=`` to draw in axes of your own.
"""
