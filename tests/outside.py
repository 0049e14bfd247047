"""Programs and packages that a machine may lack."""

import importlib
import os
import shutil

import pytest


def lacking(what):
    """Skip, except in CI, where a skipped test would pass unnoticed."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed, and CI must run every test")
    pytest.skip(f"{what} is not installed")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(names[0])


def module(name):
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return lacking(name)
