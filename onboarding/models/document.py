from django.db import models

from onboarding.models.authored import Authored
from onboarding.models.case import Case


class Document(Authored):
    """An encrypted file, kept as it came. It is current while an answer points to it, and history afterwards."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="documents")
    key = models.CharField(max_length=40)
    storage_name = models.CharField(max_length=100, unique=True)
    media_type = models.CharField(max_length=30)
    size = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)
    pages = models.PositiveSmallIntegerField(default=1)
    longest_side = models.PositiveIntegerField(null=True)
    # Clockwise, applied whenever it is shown.
    quarter_turns = models.PositiveSmallIntegerField(default=0)
    # Made here when the hire signed, so unlike an upload it is safe to hand out byte for byte.
    signed_on_screen = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.key} of case {self.case_id}"
