import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("onboarding", "0004_remove_follow_ups"),
    ]

    operations = [
        migrations.RenameField(model_name="document", old_name="pages", new_name="page_count"),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invited", "Invited the hire"),
                    ("invitation_changed", "Changed the invitation's details"),
                    ("answers_saved", "Saved answers"),
                    ("document_uploaded", "Uploaded a file"),
                    ("document_rotated", "Rotated a file"),
                    ("pages_added", "Added pages to a file"),
                    ("page_moved", "Moved a page of a file"),
                    ("page_removed", "Removed a page from a file"),
                    ("answer_restored", "Put back an earlier answer"),
                    ("answers_confirmed", "Confirmed the answers in person"),
                    ("submitted", "Submitted the form"),
                    ("returned", "Returned the form for correction"),
                    ("return_settled", "Settled all that was returned"),
                    ("approved", "Approved the case"),
                    ("withdrawn", "Withdrew the case"),
                    ("waived", "Waived a required item"),
                    ("waiver_lifted", "Made a waived item required again"),
                    ("form_changed", "Applied a change of the form"),
                    ("flag_raised", "Raised a flag"),
                    ("flag_cleared", "Cleared a flag"),
                    ("flag_resolved", "Resolved a flag"),
                    ("follow_up_opened", "Opened a follow-up"),
                    ("follow_up_closed", "Closed a follow-up"),
                    ("follow_up_returned", "Returned a follow-up's answers"),
                    ("proposal_accepted", "Accepted new answers"),
                    ("proposal_cancelled", "Turned down new answers"),
                    ("start_date_kept", "Kept the start date"),
                    ("letter_reissued", "Sent a new letter"),
                    ("letter_extended", "Moved the letter's deadline"),
                    ("letter_signed", "Signed the letter on screen"),
                    ("link_issued", "Made a link"),
                    ("links_reissued", "Ended all earlier links"),
                    ("pin_chosen", "Chose a PIN"),
                    ("pin_issued", "Made a one-time PIN"),
                    ("token_issued", "Made an agent token"),
                    ("token_revoked", "Revoked an agent token"),
                    ("document_viewed", "Viewed a file"),
                    ("answer_revealed", "Revealed a masked answer"),
                    ("exported", "Exported data"),
                    ("leaving_recorded", "Recorded the leaving date"),
                    ("scans_erased", "Erased the checked ID scans"),
                    ("erased", "Erased the personal data"),
                ],
                max_length=30,
                verbose_name="action",
            ),
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("storage_name", models.CharField(max_length=100, unique=True)),
                ("sha256", models.CharField(max_length=64)),
                ("media_type", models.CharField(max_length=30)),
                ("size", models.PositiveIntegerField()),
                ("page_count", models.PositiveSmallIntegerField()),
                ("longest_side", models.PositiveIntegerField(null=True)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="onboarding.case"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=32)),
                ("number", models.PositiveSmallIntegerField()),
                ("quarter_turns", models.PositiveSmallIntegerField(default=0)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="onboarding.document"
                    ),
                ),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="onboarding.upload"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="document",
            name="upload",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="onboarding.upload"
            ),
        ),
        migrations.CreateModel(
            name="Drawing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("storage_name", models.CharField(max_length=100, unique=True)),
                ("sha256", models.CharField(max_length=64)),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drawings", to="onboarding.upload"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("upload", "number"), name="page_drawn_once")],
            },
        ),
    ]
