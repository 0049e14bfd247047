"""Reads a PDF with poppler, which shares no code with what wrote it."""

import re
import subprocess
from html import unescape

from tests import outside


def poppler(program, pdf, *options, output=("-",)):
    command = [outside.program(program), *options, "-", *output]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def pages_of(pdf):
    return poppler("pdftotext", pdf, "-raw").split("\f")[:-1]


def text_of(pdf):
    return "\n".join(pages_of(pdf))


def unspaced(text):
    """For text that may have wrapped."""
    return "".join(text.split())


def words_of(pdf):
    """Each word with its left, top, right and bottom, in points."""
    pattern = r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>'
    found = re.findall(pattern, poppler("pdftotext", pdf, "-bbox"))
    return [(unescape(word), *map(float, box)) for *box, word in found]
