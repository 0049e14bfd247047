"""Turns a table, grouped by outcome, into one test for each input."""

import pytest


def stored_as(table):
    """{the value to store: the ways of typing it}"""
    return pytest.mark.parametrize(("typed", "stored"), _rows(table))


def refused_for(table):
    """{words that the message must hold: the inputs that earn it}"""
    return pytest.mark.parametrize(("typed", "cause"), _rows(table))


def _rows(table):
    return [(typed, outcome) for outcome, inputs in table.items() for typed in inputs]
