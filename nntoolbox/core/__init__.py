"""What every other part stands on: containers, shapes, errors, releases, random streams and the registry."""
