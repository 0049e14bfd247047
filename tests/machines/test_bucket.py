"""Files in a real S3 server."""

import httpx
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from fixtures.people import MEI
from onboarding.files import vault
from onboarding.models import Upload
from onboarding.services.documents import UploadRefused, document_upload
from onboarding.services.drawings import stored_content
from tests import cases
from tests.bad_files import padded_png

# Requests are signed with the time.
pytestmark = [pytest.mark.real_clock, pytest.mark.django_db, pytest.mark.any_database]


@pytest.fixture
def bucket(s3, settings):
    name = s3.empty_bucket()["BAODAO_S3_BUCKET"]
    options = {"bucket_name": name, "endpoint_url": s3.url, "access_key": "baodao", "secret_key": s3.secret}
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "config.bucket.BucketStorage", "OPTIONS": options}}
    return name


def upload(case, content):
    return document_upload(case_id=case.pk, actor=cases.HIRE, key="id_front", content=content)


def test_the_largest_file_comes_back_whole_and_lies_encrypted(s3, bucket):
    content = padded_png(5 * 2**20)

    document = upload(cases.filled(MEI), content)

    assert stored_content(document.upload) == content
    assert s3.names_in(bucket) == sorted(Upload.objects.values_list("storage_name", flat=True))
    assert content[:16] not in s3.client.get_object(Bucket=bucket, Key=document.upload.storage_name)["Body"].read()


def test_a_stranger_cannot_fetch_a_file(s3, bucket):
    name = vault.store(b"a scan")

    assert httpx.get(f"{s3.url}/{bucket}/{name}", trust_env=False).status_code == 403


def test_a_refused_upload_leaves_nothing_behind(s3, bucket):
    case = cases.submitted(MEI)
    before = s3.names_in(bucket)

    with pytest.raises(UploadRefused):
        upload(case, padded_png(2**20))

    assert s3.names_in(bucket) == before


def test_a_file_can_be_replaced_and_discarded(bucket):
    name = vault.store(b"first")

    assert default_storage.save(name, ContentFile(b"second")) == name
    assert default_storage.open(name).read() == b"second"
    vault.discard(name)
    with pytest.raises(FileNotFoundError):
        vault.read(name)
