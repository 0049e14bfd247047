import base64
import struct
import zlib

import pytest

from onboarding import store
from onboarding.models import Document
from tests import cases
from tests.a2a.agents import codes
from tests.a2a.files import FIVE_MIB, png_of_size


def bomb():
    """A small PNG that declares 400 million pixels."""
    png = cases.picture((1, 1))
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def locked_pdf():
    encryption = b"/Encrypt <</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % (b"o" * 32, b"u" * 32)
    return cases.picture(format="PDF").replace(b"trailer\n<<", b"trailer\n<<" + encryption)


BAD_FILES = {
    "text": (lambda: b"just some text", "file_type", "Renaming a file does not convert it"),
    "cut-off": (lambda: cases.picture(format="JPEG")[:-2000], "file_type", "cut off"),
    "bomb": (bomb, "file_too_large", "pixels. Shrink it"),
    "empty": (lambda: b"", "file_type", "empty"),
    "locked": (locked_pdf, "file_type", "password"),
    "heic": (lambda: b"\0\0\0\x18ftypheic" + bytes(100), "file_type", "Convert it to JPEG"),
    "too-large": (lambda: png_of_size(FIVE_MIB + 1), "file_too_large", "5 MiB"),
}


@pytest.mark.parametrize(("make", "code", "words"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_explained_and_the_earlier_one_stays(agent, make, code, words):
    agent.upload("id_front", cases.picture())
    result = agent.upload("id_front", make(), lang="en")

    assert (result["ok"], codes(result), result["document"]) == (False, {"id_front": code}, None)
    assert words in result["errors"][0]["message"]
    assert store.load(agent.case.pk).answers["id_front"] == Document.objects.get().pk


def test_a_file_sent_as_data_is_pointed_to_the_right_skill(agent):
    result = agent.submit(id_front=base64.b64encode(cases.picture()).decode(), name="王小美")
    (error,) = [error for error in result["errors"] if error["field"] == "id_front"]

    assert (error["code"], result["saved"]) == ("use_upload_document", ["name"])
    assert "upload_document" in error["message"]


def test_an_upload_to_the_wrong_field_names_the_right_way(agent):
    assert "id_front" in agent.upload("id_fornt", cases.picture())["errors"][0]["message"]
    assert "submit_data" in agent.upload("name", cases.picture())["errors"][0]["message"]
