"""The catalogue: every message in English and Chinese, one file per area."""
