"""The optimisers of the Optimization and Global Optimization Toolboxes, on SciPy and pymoo."""
