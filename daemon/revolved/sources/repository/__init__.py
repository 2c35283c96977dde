"""Reads a project's files and history for upkeep. Nothing of the project is ever run.

Git is asked only for names and stored contents. Commands that look into the working tree
(`status`, `diff`, `blame`) would run the repository's filters, so we compare the files ourselves.
"""
