"""What the form app's generated models inherit."""

from django.db import models

from onboarding.models.case import Case


class AnswersBase(models.Model):
    case = models.OneToOneField(Case, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        abstract = True
        default_permissions = ()


class RowBase(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField()
    # Names a row while others come and go, so that two tabs can edit one list.
    row_id = models.CharField(max_length=32)

    class Meta:
        abstract = True
        default_permissions = ()
