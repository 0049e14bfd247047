import django.db.models.deletion
from django.db import migrations, models

import onboarding.crypto.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("onboarding", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Answers",
            fields=[
                (
                    "case",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="onboarding.case",
                    ),
                ),
                ("arc_expiry", models.DateField(help_text="date", null=True)),
                ("bank_account", onboarding.crypto.fields.EncryptedField(help_text="bank_account", null=True)),
                ("bank_branch", models.TextField(help_text="text", null=True)),
                ("bank_code", models.TextField(help_text="bank_code", null=True)),
                ("bank_holder", models.TextField(help_text="name", null=True)),
                (
                    "bank_proof",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                ("bank_status", models.TextField(help_text="choice", null=True)),
                ("birthday", onboarding.crypto.fields.EncryptedField(help_text="date", null=True)),
                ("education_level", models.TextField(help_text="choice", null=True)),
                (
                    "education_proof",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                ("email", models.TextField(help_text="email", null=True)),
                ("gender", models.TextField(help_text="choice", null=True)),
                (
                    "guardian_consent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                ("has_dependents", models.BooleanField(help_text="yes_no", null=True)),
                ("has_experience", models.BooleanField(help_text="yes_no", null=True)),
                ("health_exam", models.TextField(help_text="choice", null=True)),
                (
                    "health_report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                (
                    "id_back",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                (
                    "id_front",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                ("id_number", onboarding.crypto.fields.EncryptedField(help_text="id_number", null=True)),
                ("id_type", models.TextField(help_text="choice", null=True)),
                ("mail_address", onboarding.crypto.fields.EncryptedField(help_text="address", null=True)),
                ("mail_same", models.BooleanField(help_text="yes_no", null=True)),
                ("mail_zip", models.TextField(help_text="postal_code", null=True)),
                ("military_end", models.TextField(help_text="month", null=True)),
                ("military_status", onboarding.crypto.fields.EncryptedField(help_text="choice", null=True)),
                ("mobile", models.TextField(help_text="mobile", null=True)),
                ("name", models.TextField(help_text="name", null=True)),
                ("name_latin", models.TextField(help_text="name", null=True)),
                ("name_parallel", models.TextField(help_text="name", null=True)),
                ("name_rare_char", models.TextField(help_text="text", null=True)),
                ("nationality", models.TextField(help_text="choice", null=True)),
                ("native_place", models.TextField(help_text="text", null=True)),
                ("nhi_enrol", models.TextField(help_text="choice", null=True)),
                ("old_age_benefit", onboarding.crypto.fields.EncryptedField(help_text="choice", null=True)),
                ("other_job", models.BooleanField(help_text="yes_no", null=True)),
                ("pension_rate", models.TextField(help_text="choice", null=True)),
                ("permit_expiry", models.DateField(help_text="date", null=True)),
                (
                    "permit_file",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                ("permit_state", models.TextField(help_text="choice", null=True)),
                ("phone", models.TextField(help_text="phone", null=True)),
                (
                    "photo",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                ("privacy_ack", models.BooleanField(help_text="tick", null=True)),
                ("reg_city", models.TextField(help_text="choice", null=True)),
                ("reg_district", models.TextField(help_text="choice", null=True)),
                ("reg_street", onboarding.crypto.fields.EncryptedField(help_text="address", null=True)),
                ("reg_zip", models.TextField(help_text="postal_code", null=True)),
                ("residence_basis", onboarding.crypto.fields.EncryptedField(help_text="choice", null=True)),
                ("sign_method", models.TextField(help_text="choice", null=True)),
                (
                    "signed_letter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="onboarding.document",
                    ),
                ),
                ("special_status", onboarding.crypto.fields.EncryptedField(help_text="multi_choice", null=True)),
                ("start_date", models.DateField(help_text="date", null=True)),
                ("tax_residency", models.TextField(help_text="choice", null=True)),
                ("third_party_ack", models.BooleanField(help_text="tick", null=True)),
                ("truth_ack", models.BooleanField(help_text="tick", null=True)),
                ("withholding_method", models.TextField(help_text="choice", null=True)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="DependentsRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="onboarding.case"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("row_id", models.CharField(max_length=32)),
                ("adult_reason", onboarding.crypto.fields.EncryptedField(help_text="choice", null=True)),
                ("birthday", onboarding.crypto.fields.EncryptedField(help_text="date", null=True)),
                ("id_number", onboarding.crypto.fields.EncryptedField(help_text="id_number", null=True)),
                ("name", onboarding.crypto.fields.EncryptedField(help_text="name", null=True)),
                ("relation", onboarding.crypto.fields.EncryptedField(help_text="choice", null=True)),
                ("use", models.JSONField(help_text="multi_choice", null=True)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="EducationRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="onboarding.case"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("row_id", models.CharField(max_length=32)),
                ("end", models.TextField(help_text="month", null=True)),
                ("major", models.TextField(help_text="text", null=True)),
                ("school", models.TextField(help_text="text", null=True)),
                ("status", models.TextField(help_text="choice", null=True)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="EmergencyContactsRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="onboarding.case"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("row_id", models.CharField(max_length=32)),
                ("name", onboarding.crypto.fields.EncryptedField(help_text="name", null=True)),
                ("phone", onboarding.crypto.fields.EncryptedField(help_text="phone", null=True)),
                ("relation", models.TextField(help_text="choice", null=True)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ExperienceRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="onboarding.case"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("row_id", models.CharField(max_length=32)),
                ("employer", models.TextField(help_text="text", null=True)),
                ("end", models.TextField(help_text="month", null=True)),
                ("start", models.TextField(help_text="month", null=True)),
                ("title", models.TextField(help_text="text", null=True)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
    ]
