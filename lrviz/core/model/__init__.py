"""The model as it stands on the board: features, h, J and the penalty."""
