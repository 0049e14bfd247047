import struct
import zlib

from tests import cases

FIVE_MIB = 5 * 1024 * 1024


def png_of_size(size):
    """One pixel, padded with a private chunk."""
    png = cases.picture((1, 1))
    chunk = b"paDd" + bytes(size - len(png) - 12)
    return png[:33] + struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + png[33:]
