"""The 3-D views. They are projected in NumPy and painted flat, so they need no OpenGL."""
