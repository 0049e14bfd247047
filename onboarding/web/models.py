from django.db import models
from django.utils import timezone

from onboarding.actors import Actor
from onboarding.crypto.fields import EncryptedField
from onboarding.models import Case, Credential


class Visit(models.Model):
    """One browser that opened a link. It has a cookie of its own, so an HR login beside it is left alone."""

    link = models.ForeignKey(Credential, models.CASCADE, related_name="visits")
    secret_hash = models.CharField(max_length=64, unique=True)
    seen_at = models.DateTimeField(default=timezone.now)
    # The mailed code was entered.
    verified = models.BooleanField(default=False)
    # Up to this revision of the case, every encrypted answer was given in this visit.
    own_revision = models.PositiveIntegerField(default=0)
    # The page that last autosaved, and how many times it had done so.
    autosave_page = models.CharField(max_length=32, blank=True)
    autosave_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Visit by link {self.link_id}"

    @property
    def case(self) -> Case:
        return self.link.case

    @property
    def actor(self) -> Actor:
        return self.link.actor


class MailedCode(models.Model):
    """Good only in the visit that asked for it. It outlasts that visit, to count against the link's daily limit."""

    link = models.ForeignKey(Credential, models.CASCADE, related_name="codes")
    visit = models.ForeignKey(Visit, models.SET_NULL, related_name="codes", null=True)
    digits = EncryptedField()
    created_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Code for link {self.link_id}"
