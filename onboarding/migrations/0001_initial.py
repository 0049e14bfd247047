import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.db import migrations, models

import onboarding.crypto.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Closure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(unique=True, verbose_name="day")),
                ("reason", models.CharField(max_length=100, verbose_name="reason")),
            ],
            options={
                "verbose_name": "closure",
                "verbose_name_plural": "closures",
                "ordering": ["-day"],
            },
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_demo", models.BooleanField()),
                ("key_check", onboarding.crypto.fields.EncryptedField()),
                ("schema_version", models.CharField(max_length=12)),
            ],
        ),
        migrations.CreateModel(
            name="LetterTemplate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "language",
                    models.CharField(
                        choices=[("zh-hant", "繁體中文"), ("en", "English")],
                        max_length=10,
                        unique=True,
                        verbose_name="language",
                    ),
                ),
                ("title", models.CharField(max_length=100, verbose_name="letter title")),
                ("body", models.TextField(verbose_name="letter text")),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="last change")),
            ],
            options={
                "verbose_name": "letter template",
                "verbose_name_plural": "letter templates",
            },
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("email", models.EmailField(max_length=254, verbose_name="invitation address")),
                ("start_date", models.DateField(verbose_name="start date")),
                ("department", models.CharField(blank=True, max_length=100, verbose_name="department")),
                ("title", models.CharField(blank=True, max_length=100, verbose_name="job title")),
                (
                    "language",
                    models.CharField(
                        choices=[("zh-hant", "繁體中文"), ("en", "English")],
                        default="zh-hant",
                        max_length=10,
                        verbose_name="language",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Filling in"),
                            ("submitted", "To review"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="draft",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=1)),
                ("reviewed_revision", models.PositiveIntegerField(null=True)),
                ("unlocked", models.JSONField(default=list)),
                ("waived", models.JSONField(default=list)),
                ("returned", models.JSONField(default=dict)),
                ("unaccepted", models.JSONField(default=dict)),
                ("schema_version", models.CharField(max_length=12)),
                ("missing", models.JSONField(default=list)),
                ("items_done", models.PositiveSmallIntegerField(default=0)),
                ("items_total", models.PositiveSmallIntegerField(default=0)),
                ("unconditional_done", models.PositiveSmallIntegerField(default=0)),
                ("needs_hire", models.BooleanField(default=False)),
                ("id_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("account_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("letter_due", models.DateField(null=True, verbose_name="letter due")),
                ("letter_signed_at", models.DateTimeField(null=True, verbose_name="letter signed")),
                ("signed_on_screen", models.BooleanField(default=False)),
                ("notice_version", models.CharField(blank=True, max_length=12)),
                ("notice_read_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="invited")),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="last change")),
                ("submitted_at", models.DateTimeField(null=True, verbose_name="submitted")),
                ("decided_at", models.DateTimeField(null=True, verbose_name="approved or withdrawn")),
                ("left_on", models.DateField(db_index=True, null=True, verbose_name="leaving date")),
                ("erased_at", models.DateTimeField(null=True, verbose_name="erased")),
            ],
            options={
                "verbose_name": "onboarding case",
                "verbose_name_plural": "onboarding cases",
                "permissions": [
                    ("view_answers", "Can see answers and files"),
                    ("view_restricted", "Can see restricted answers and files"),
                    ("review_case", "Can correct, return and approve cases"),
                    ("export_case", "Can export cases"),
                    ("erase_case", "Can record a leaving date and erase a person's data"),
                ],
                "indexes": [
                    models.Index(fields=["state", "start_date"], name="onboarding__state_5c2201_idx"),
                    models.Index(fields=["state", "submitted_at"], name="onboarding__state_8dbf17_idx"),
                    models.Index(fields=["start_date", "id"], name="onboarding__start_d_dc48e8_idx"),
                    models.Index(fields=["state", "id"], name="onboarding__state_31bd53_idx"),
                    models.Index(
                        fields=["letter_signed_at", "state", "letter_due"], name="onboarding__letter__6afe03_idx"
                    ),
                    models.Index(fields=["department", "id"], name="onboarding__departm_61a2f0_idx"),
                    models.Index(fields=["name"], name="onboarding__name_482903_idx"),
                    models.Index(django.db.models.functions.text.Lower("email"), name="case_email_lower"),
                    models.Index(
                        condition=models.Q(("state__in", ("draft", "returned", "submitted"))),
                        fields=["start_date", "id"],
                        name="case_open",
                    ),
                    models.Index(
                        condition=models.Q(
                            ("letter_signed_at", None), ("state__in", ["draft", "returned", "submitted", "approved"])
                        ),
                        fields=["letter_due", "id"],
                        name="case_unsigned",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Credential",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "actor_kind",
                    models.CharField(
                        choices=[("hire", "New hire"), ("hr", "HR"), ("agent", "AI assistant"), ("system", "System")],
                        max_length=10,
                    ),
                ),
                ("actor_id", models.BigIntegerField(null=True)),
                ("actor_name", models.CharField(blank=True, max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("pages", "Open the new hire's pages"),
                            ("fill", "Fill in and upload"),
                            ("status", "See progress only"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("secret_hash", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="credentials", to="onboarding.case"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "actor_kind",
                    models.CharField(
                        choices=[("hire", "New hire"), ("hr", "HR"), ("agent", "AI assistant"), ("system", "System")],
                        max_length=10,
                    ),
                ),
                ("actor_id", models.BigIntegerField(null=True)),
                ("actor_name", models.CharField(blank=True, max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("key", models.CharField(max_length=40)),
                ("storage_name", models.CharField(max_length=100, unique=True)),
                ("media_type", models.CharField(max_length=30)),
                ("size", models.PositiveIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("pages", models.PositiveSmallIntegerField(default=1)),
                ("longest_side", models.PositiveIntegerField(null=True)),
                ("quarter_turns", models.PositiveSmallIntegerField(default=0)),
                ("signed_on_screen", models.BooleanField(default=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="onboarding.case"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "actor_kind",
                    models.CharField(
                        choices=[("hire", "New hire"), ("hr", "HR"), ("agent", "AI assistant"), ("system", "System")],
                        max_length=10,
                    ),
                ),
                ("actor_id", models.BigIntegerField(null=True)),
                ("actor_name", models.CharField(blank=True, max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.PositiveIntegerField(null=True)),
                (
                    "kind",
                    models.CharField(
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
                            ("approved", "Approved the case"),
                            ("withdrawn", "Withdrew the case"),
                            ("waived", "Waived a required item"),
                            ("waiver_lifted", "Made a waived item required again"),
                            ("form_changed", "Applied a change of the form"),
                            ("flag_raised", "Raised a flag"),
                            ("flag_cleared", "Cleared a flag"),
                            ("flag_resolved", "Resolved a flag"),
                            ("follow_up_opened", "Opened a follow-up"),
                            ("follow_up_closed", "Accepted a follow-up"),
                            ("letter_reissued", "Sent a new letter"),
                            ("letter_extended", "Moved the letter's deadline"),
                            ("letter_signed", "Signed the letter on screen"),
                            ("link_issued", "Made a link"),
                            ("links_reissued", "Ended all earlier links"),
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
                ("detail", models.JSONField(default=dict)),
                (
                    "case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="onboarding.case",
                        verbose_name="onboarding case",
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "verbose_name_plural": "events",
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "actor_kind",
                    models.CharField(
                        choices=[("hire", "New hire"), ("hr", "HR"), ("agent", "AI assistant"), ("system", "System")],
                        max_length=10,
                    ),
                ),
                ("actor_id", models.BigIntegerField(null=True)),
                ("actor_name", models.CharField(blank=True, max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("language", models.CharField(max_length=10)),
                ("title", models.CharField(max_length=100)),
                ("body", onboarding.crypto.fields.EncryptedField()),
                ("terms", onboarding.crypto.fields.EncryptedField()),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="letters", to="onboarding.case"
                    ),
                ),
            ],
            options={
                "get_latest_by": "pk",
            },
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "actor_kind",
                    models.CharField(
                        choices=[("hire", "New hire"), ("hr", "HR"), ("agent", "AI assistant"), ("system", "System")],
                        max_length=10,
                    ),
                ),
                ("actor_id", models.BigIntegerField(null=True)),
                ("actor_name", models.CharField(blank=True, max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("key", models.CharField(blank=True, max_length=40)),
                ("text", onboarding.crypto.fields.EncryptedField()),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="remarks", to="onboarding.case"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="remarks", to="onboarding.event"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "actor_kind",
                    models.CharField(
                        choices=[("hire", "New hire"), ("hr", "HR"), ("agent", "AI assistant"), ("system", "System")],
                        max_length=10,
                    ),
                ),
                ("actor_id", models.BigIntegerField(null=True)),
                ("actor_name", models.CharField(blank=True, max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.PositiveIntegerField()),
                ("key", models.CharField(max_length=40)),
                ("earlier", onboarding.crypto.fields.EncryptedField(null=True)),
                (
                    "case",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="onboarding.case",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("case", "key", "revision"), name="one_change_a_revision")
                ],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=40)),
                ("key", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "resolution",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("checked", "Checked, and in order"),
                            ("different_people", "They are different people"),
                            ("rehire", "The same person, hired again"),
                            ("mistake", "A mistake"),
                        ],
                        max_length=20,
                    ),
                ),
                ("resolved_by", models.CharField(blank=True, max_length=150)),
                ("resolved_at", models.DateTimeField(null=True)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="flags", to="onboarding.case"
                    ),
                ),
                (
                    "other_case",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="onboarding.case"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [models.Index(condition=models.Q(("resolved_at", None)), fields=["case"], name="flag_open")],
            },
        ),
        migrations.CreateModel(
            name="FollowUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, max_length=40)),
                ("keys", models.JSONField()),
                ("due", models.DateField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("noted", "Not asked for yet"),
                            ("open", "Waiting for the hire"),
                            ("answered", "Answered, to accept"),
                            ("closed", "Closed"),
                        ],
                        default="noted",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="follow_ups", to="onboarding.case"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [
                    models.Index(fields=["state", "due"], name="onboarding__state_dede0d_idx"),
                    models.Index(
                        condition=models.Q(("state", "closed"), _negated=True),
                        fields=["due", "id"],
                        name="follow_up_owed",
                    ),
                ],
            },
        ),
    ]
