import os

import pytest


def need(present, reason):
    """Skip where a real component is missing, except in CI, which must install it."""
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI may not skip: {reason}")
    pytest.skip(reason)
