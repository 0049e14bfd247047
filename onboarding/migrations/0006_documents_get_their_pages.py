"""Each document so far is one file, all of whose pages are turned alike."""

import secrets
from typing import Any

from django.db import migrations

BATCH = 500


def give_pages(apps: Any, _editor: Any) -> None:
    document_model, upload_model, page_model = (apps.get_model("onboarding", n) for n in ("Document", "Upload", "Page"))
    columns = ("case_id", "storage_name", "sha256", "media_type", "size", "page_count", "longest_side")
    last = 0
    while documents := list(document_model.objects.filter(pk__gt=last).order_by("pk")[:BATCH]):
        uploads = [upload_model(**{name: getattr(document, name) for name in columns}) for document in documents]
        for document, upload in zip(documents, upload_model.objects.bulk_create(uploads), strict=True):
            document.upload = upload
        document_model.objects.bulk_update(documents, ["upload"])
        page_model.objects.bulk_create(
            page_model(
                document=document,
                position=number,
                name=secrets.token_hex(6),
                upload=document.upload,
                number=number,
                quarter_turns=document.quarter_turns,
            )
            for document in documents
            for number in range(document.page_count)
        )
        last = documents[-1].pk


class Migration(migrations.Migration):
    dependencies = [("onboarding", "0005_pages")]

    operations = [migrations.RunPython(give_pages)]
