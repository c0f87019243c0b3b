"""What only scripts need: their variables by name, and the toolbox's indices counted from 1."""
