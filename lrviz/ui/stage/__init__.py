"""A beat as it is shown: its words, its views and its readouts, and the motion between beats."""
