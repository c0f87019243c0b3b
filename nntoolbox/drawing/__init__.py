"""What every plot draws on: figures, axes, colours and text, with MATLAB's look. It never sees a `Network`."""
