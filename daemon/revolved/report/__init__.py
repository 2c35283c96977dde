"""The report: one document of figures, shown as JSON, on a terminal or as a page."""
