"""Views of data whose inputs are the pixels of square images."""
