from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("onboarding", "0006_documents_get_their_pages"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="document",
            name="quarter_turns",
        ),
        migrations.RemoveField(
            model_name="document",
            name="storage_name",
        ),
    ]
