"""J over two of its weights."""
