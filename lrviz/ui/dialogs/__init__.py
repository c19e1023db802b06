"""One dialog a file. Each is opened by the user, and none runs an event loop of its own."""
