"""The systemd unit, the launchd agent, and their installers."""

SERVICE_VARIABLE = "REVOLVED_SERVICE"  # set for a daemon that a service manager started
