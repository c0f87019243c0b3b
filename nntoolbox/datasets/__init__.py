"""Example data for teaching."""
