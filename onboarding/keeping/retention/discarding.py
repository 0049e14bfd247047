"""Deleting uploads. Rows go in the transaction and files after it, so that no row ever points to a missing file."""

import logging

from django.db.models import QuerySet

from onboarding.files import vault
from onboarding.keeping.models import DiscardedFile
from onboarding.models import Document
from onboarding.transactions import write_transaction

logger = logging.getLogger(__name__)


def documents_discard(documents: QuerySet[Document]) -> None:
    """Call `discarded_files_delete` after the commit."""
    names = documents.values_list("storage_name", flat=True)
    DiscardedFile.objects.bulk_create(DiscardedFile(storage_name=name) for name in names)
    documents.delete()


def discarded_files_delete() -> None:
    """What the storage will not delete now stays noted, for the hourly job."""
    for name in list(DiscardedFile.objects.values_list("storage_name", flat=True)):
        try:
            vault.discard(name)
        except Exception as error:  # Each storage has errors of its own.
            logger.warning("An erased file is still in the storage: %s", type(error).__name__)
            return
        with write_transaction():
            DiscardedFile.objects.filter(pk=name).delete()
