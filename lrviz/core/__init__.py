"""The mathematics, in NumPy alone: m examples, n terms, K classes."""
