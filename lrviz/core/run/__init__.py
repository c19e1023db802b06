"""A training run, and the scenes and lectures that hold one."""
