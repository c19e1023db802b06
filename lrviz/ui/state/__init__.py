"""What a window's parts share, and the threads that work for it."""
