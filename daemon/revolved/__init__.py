"""Everything that touches the outside world: sources, targets, the daemon and the CLI."""
