"""The model skips a character that it does not know, and is sure of the rest. Only the ink shows the loss."""

import numpy as np
from PIL import Image, ImageFilter

# In heights of the print: no part of a character is further than this from the place where it was read.
REACH = 0.9


def unread_ink(strip: Image.Image, places: list[float]) -> list[float]:
    """Where, along one line of text, there is print far from each of the `places` at which a character was read."""
    shades = np.asarray(strip.convert("L").filter(ImageFilter.BoxBlur(1)), dtype=float)
    contrast = abs(shades - np.median(shades))
    ink = contrast > np.percentile(contrast, 98) / 2
    # A photo or the edge of a card runs off the top and the bottom of the strip. Print does not.
    ink[:, ink[0] | ink[-1]] = False
    height = np.count_nonzero(ink.sum(axis=1) > 2)
    columns = np.flatnonzero(ink.sum(axis=0) > 2)
    if not places or not columns.size:
        return []
    stray = columns[abs(columns[:, None] - np.array(places)).min(axis=1) > REACH * height]
    marks = np.split(stray, np.flatnonzero(np.diff(stray) > height) + 1)
    return [float(mark.mean()) for mark in marks if mark.size > height / 10]
