"""Icons, lessons and translations."""
