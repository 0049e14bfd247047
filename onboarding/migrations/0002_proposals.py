import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import onboarding.crypto.fields


class Migration(migrations.Migration):
    dependencies = [
        ("onboarding", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="proposed_id_hash",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
        migrations.AddField(
            model_name="case",
            name="proposed_account_hash",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
        migrations.AddField(
            model_name="change",
            name="state",
            field=models.CharField(
                choices=[("kept", "Kept"), ("proposed", "Proposed"), ("cancelled", "Cancelled")],
                default="kept",
                max_length=10,
            ),
        ),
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
            name="Proposal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, max_length=40)),
                ("keys", models.JSONField()),
                ("due", models.DateField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "Not asked for yet"),
                            ("open", "Waiting for the hire"),
                            ("answered", "Answered, to accept"),
                            ("accepted", "Accepted"),
                            ("cancelled", "Cancelled"),
                            ("closed", "Closed"),
                        ],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("asked", models.BooleanField(default=False)),
                ("answers", onboarding.crypto.fields.EncryptedField(default=dict)),
                ("row_ids", models.JSONField(default=dict)),
                ("waived", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="proposals", to="onboarding.case"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(fields=["state", "due"], name="onboarding__state_bd8c0f_idx"),
        ),
        migrations.AddIndex(
            model_name="proposal",
            index=models.Index(
                condition=models.Q(("state__in", ("planned", "open", "answered"))),
                fields=["due", "id"],
                name="proposal_unfinished",
            ),
        ),
    ]
