"""Words and symbols for what the run is doing."""
