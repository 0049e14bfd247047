from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("onboarding", "0003_follow_ups_become_proposals")]

    operations = [
        migrations.RemoveField(model_name="case", name="unaccepted"),
        migrations.DeleteModel(name="FollowUp"),
    ]
