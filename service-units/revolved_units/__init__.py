"""The systemd unit, the launchd plist and their installers."""
