"""One view a file; `catalogue` lists them."""
