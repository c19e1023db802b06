"""The fast and careful numerics."""
