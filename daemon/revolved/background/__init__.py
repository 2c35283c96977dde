"""The parts of the daemon. `revolved.runner` puts them together."""
