"""One file per command, named for it, each with a `command`."""
