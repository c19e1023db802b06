"""lrviz from Python and from notebooks."""
