from django.db import models

from onboarding.crypto.fields import EncryptedField
from onboarding.models import Authored


class Import(Authored):
    """A list of hires that was read without a fault. Rows are named by their number, so it holds nobody's data."""

    rows = models.PositiveIntegerField()
    rows_done = models.PositiveIntegerField(default=0)
    invited = models.PositiveIntegerField(default=0)
    skipped_rows = models.JSONField(default=list)
    unread_rows = models.JSONField(default=list)
    unread_headings = models.JSONField(default=list)
    # Taken out while it waited, because their person was erased.
    erased_rows = models.JSONField(default=list)
    # From this moment every row will be invited, whatever becomes of the process that began.
    confirmed_at = models.DateTimeField(null=True)
    advanced_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Import {self.pk}"

    @property
    def to_invite(self) -> int:
        return self.rows - len(self.skipped_rows)

    @property
    def is_done(self) -> bool:
        return self.rows_done == self.rows


class Batch(models.Model):
    """Rows that wait to be invited. It is deleted in the transaction that invites them."""

    of = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    rows = EncryptedField()

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Batch of import {self.of_id}"
