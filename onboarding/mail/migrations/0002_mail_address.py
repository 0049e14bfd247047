from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def fill_in(apps: Apps, _schema_editor: object) -> None:
    """A case's address is known to be a mail's only if it has not changed since the mail was sent."""
    cases, events = (apps.get_model("onboarding", name).objects for name in ("Case", "Event"))
    sent = apps.get_model("mail", "Mail").objects.filter(case__isnull=False, sent_at__isnull=False)
    sent.update(address=Subquery(cases.filter(pk=OuterRef("case")).values("email")))
    for event in events.filter(kind="invitation_changed").iterator():
        if "email" in event.detail.get("changed", []):
            sent.filter(case=event.case_id, created_at__lt=event.created_at).update(address="")


class Migration(migrations.Migration):
    dependencies = [("mail", "0001_initial")]

    operations = [
        migrations.AddField(model_name="mail", name="address", field=models.EmailField(blank=True, max_length=254)),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
