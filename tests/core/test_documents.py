from io import BytesIO

import pytest
from PIL import ExifTags, Image

from fixtures.people import MEI
from onboarding.crypto.cipher import DecryptionError
from onboarding.models.actors import Actor, ActorKind
from onboarding.selectors.answers import case_file
from onboarding.services import documents
from onboarding.services.answers import answer_restore
from onboarding.services.drawings import stored_content
from tests import cases
from tests.bad_files import MIB, bad_files, padded_png
from tests.cases import HIRE, HR

pytestmark = pytest.mark.django_db


@pytest.fixture
def stored_files(settings, tmp_path):
    default = {**settings.STORAGES["default"], "OPTIONS": {"location": tmp_path}}
    settings.STORAGES = {**settings.STORAGES, "default": default}
    return lambda: sorted(path for path in tmp_path.rglob("*") if path.is_file())


def upload(case, content, key="id_front", actor=HIRE):
    return documents.document_upload(case_id=case.pk, actor=actor, key=key, content=content)


def saved(image, format, **options):
    buffer = BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def viewed(document):
    return Image.open(BytesIO(documents.document_view(document=document, actor=HR)))


@pytest.mark.any_database
@pytest.mark.parametrize("name", bad_files())
def test_a_bad_file_is_explained_and_the_earlier_one_stays(name, stored_files):
    content, code, words = bad_files()[name]
    case = cases.invited(MEI)
    earlier = upload(case, cases.picture())

    with pytest.raises(documents.UploadRefused) as refusal:
        upload(case, content, actor=Actor(ActorKind.AGENT).unbounded())

    assert refusal.value.problem.code == code
    assert all(word in refusal.value.problem.message for word in words)
    assert case_file(case).documents == {"id_front": earlier}
    assert len(stored_files()) == 1


@pytest.mark.any_database
@pytest.mark.parametrize(
    "content",
    [cases.picture((1, 1)), cases.picture(format="JPEG"), cases.picture(format="PDF"), padded_png(5 * MIB)],
    ids=len,
)
def test_a_good_file_comes_back_whole_and_is_stored_unreadable(content, stored_files):
    document = upload(cases.invited(MEI), content)

    assert stored_content(document.pages.get().upload) == content
    assert content[:8] not in stored_files()[0].read_bytes()[:100]
    assert viewed(document).format == "JPEG"


def test_the_badge_photo_cannot_be_a_pdf():
    with pytest.raises(documents.UploadRefused, match="PNG、JPEG。"):
        upload(cases.invited(MEI), cases.picture(format="PDF"), "photo")


def test_an_upload_to_a_locked_case_leaves_no_file(stored_files):
    case = cases.submitted()
    before = stored_files()

    with pytest.raises(documents.UploadRefused, match="鎖定"):
        upload(case, cases.picture())

    assert stored_files() == before


def test_a_replaced_file_can_be_put_back():
    case = cases.invited(MEI)
    first, _second = upload(case, cases.picture()), upload(case, cases.picture(colour="red"))

    answer_restore(change=case.changes.filter(key="id_front").latest("pk"), actor=HR)

    assert case_file(case).documents["id_front"] == first


def test_a_photo_is_shown_upright_without_its_location_and_each_look_is_recorded():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (25.0, 2.0, 0.0)}
    case = cases.invited(MEI)
    document = upload(case, saved(Image.new("RGB", (800, 600)), "JPEG", exif=exif, comment=b"at home"))

    download, _media_type = documents.document_download(document=document, actor=HR)

    for image in (viewed(document), Image.open(BytesIO(download))):
        assert (image.size, dict(image.getexif()), image.info.get("comment")) == ((600, 800), {}, None)
    assert [event.author for event in case.events.filter(kind="document_viewed")] == [HR, HR]


def test_rotating_changes_the_view_and_not_the_bytes():
    document = upload(cases.invited(MEI), cases.picture())

    document = cases.turn(document, HIRE)

    assert viewed(document).size == (600, 800)
    assert stored_content(document.pages.get().upload) == cases.picture()


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("1", 0, 0), ("LA", (90, 255), 90)]
)
def test_unusual_pngs_keep_their_look(mode, colour, grey):
    document = upload(cases.invited(MEI), saved(Image.new(mode, (40, 30), colour), "PNG"))

    assert viewed(document).getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=2)


def test_a_file_swapped_in_storage_is_noticed(stored_files):
    case = cases.invited(MEI)
    document, _other = upload(case, cases.picture()), upload(case, cases.picture(colour="red"), "id_back")
    one, another = stored_files()
    contents = one.read_bytes(), another.read_bytes()
    another.write_bytes(contents[0])
    one.write_bytes(contents[1])

    with pytest.raises(DecryptionError, match="not the one"):
        stored_content(document.pages.get().upload)
