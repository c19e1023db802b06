"""The inputs' plane: the points, the field and the boundary."""
