from django.db import models


class DiscardedFile(models.Model):
    """A stored file still to be deleted. It is noted as its Document goes, so that no crash can leave it behind."""

    storage_name = models.CharField(max_length=100, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.storage_name
