"""The parts of the Markdown editor. Its entry points are `markdown`, `plan` and `revert`."""
