"""Pictures, films and tables of a scene."""
