"""Teach logistic regression at a projector."""
