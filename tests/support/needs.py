"""What the tests need beyond Python."""

import os

import pytest


def missing(what):
    """Skip a test for want of something, except where everything must run."""
    if os.environ.get("TURNLENS_TEST_NO_SKIP"):
        pytest.fail(f"{what}, and TURNLENS_TEST_NO_SKIP is set")
    pytest.skip(what)
