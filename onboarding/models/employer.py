from email.utils import parseaddr

from django.conf import settings
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from onboarding.schema.labels import CHINESE, ENGLISH, TRANSLATED

# What the demo shows, and what stands in until the first employer is set up.
PLACEHOLDER_NAME, PLACEHOLDER_ADDRESS = "範例股份有限公司", "hr@example.com"


def name_in_use(entered_name: str) -> str:
    return entered_name or settings.BAODAO_EMPLOYER or PLACEHOLDER_NAME


class Logo(models.Model):
    """A small PNG that was made here. Its address names its content and no employer, so browsers may keep it."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    png = models.BinaryField()

    class Meta:
        default_permissions = ()


class Division(models.TextChoices):
    """The regional divisions of the National Health Insurance Administration, by their codes in its files."""

    TAIPEI = "1", _("Taipei Division")
    NORTHERN = "2", _("Northern Division")
    CENTRAL = "3", _("Central Division")
    SOUTHERN = "4", _("Southern Division")
    KAOPING = "5", _("Kaoping Division")
    EASTERN = "6", _("Eastern Division")


class Employer(models.Model):
    """A company that hires. Where HR has entered nothing, the installation's settings apply."""

    code = models.SlugField(_("code"), max_length=40, unique=True)
    entered_name = models.CharField(_("company name"), max_length=100, blank=True)
    entered_hr_email = models.EmailField(_("HR's address"), blank=True)
    entered_mail_from = models.CharField(_("mail sender"), max_length=300, blank=True)
    entered_data_location = models.CharField(_("where the data is kept"), max_length=200, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    logo = models.ForeignKey(Logo, models.PROTECT, related_name="employers", null=True)
    # By language, as `selectors.notices` reads it. While it is empty, the form's own notice applies.
    entered_notice = models.JSONField(default=dict)

    # 保險證號, which is eight digits and a check letter, and 健保投保單位代號.
    labour_insurance_number = models.CharField(max_length=9, blank=True)
    health_insurance_number = models.CharField(max_length=9, blank=True)
    health_division = models.CharField(max_length=1, choices=Division, blank=True)
    # In percent.
    pension_rate = models.DecimalField(max_digits=3, decimal_places=1, default=6)

    class Meta:
        verbose_name = _("employer")
        verbose_name_plural = _("employers")
        ordering = ["pk"]
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return name_in_use(self.entered_name)

    @property
    def hr_email(self) -> str:
        return self.entered_hr_email or settings.BAODAO_HR_EMAIL or PLACEHOLDER_ADDRESS

    @property
    def data_location(self) -> str:
        return self.entered_data_location or settings.BAODAO_DATA_LOCATION

    @property
    def sender(self) -> tuple[str, str]:
        """The name and address of its mail. A name in BAODAO_MAIL_FROM is the first employer's alone."""
        name, address = parseaddr(self.entered_mail_from or settings.BAODAO_MAIL_FROM or self.hr_email)
        return name if name and (self.entered_mail_from or self.is_first) else self.name, address

    @property
    def is_first(self) -> bool:
        return not Employer.objects.filter(pk__lt=self.pk).exists()

    @property
    def has_placeholders(self) -> bool:
        return not (
            (self.entered_name or settings.BAODAO_EMPLOYER) and (self.entered_hr_email or settings.BAODAO_HR_EMAIL)
        )


class Notice(models.Model):
    """A privacy notice as a hire read it, under the case's `notice_version`. It never changes."""

    version = models.CharField(max_length=12, primary_key=True)
    # By language, each with its `title` and `text`.
    items = models.JSONField()

    class Meta:
        default_permissions = ()

    @property
    def items_to_show(self) -> list[dict[str, str]]:
        """In the active language."""
        items: dict[str, list[dict[str, str]]] = self.items
        return items.get(get_language() or CHINESE) or items[ENGLISH]

    @property
    def chinese_to_show(self) -> list[dict[str, str]]:
        """Beside a translation."""
        return self.items[CHINESE] if get_language() in TRANSLATED else []

    def reads_like(self, other: "Notice") -> bool:
        """In the languages that both have. The version also changes with the reader's language."""
        return all(other.items.get(language, items) == items for language, items in self.items.items())
