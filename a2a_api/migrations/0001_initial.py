import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import onboarding.crypto.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("onboarding", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AgentTask",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("context_id", models.TextField()),
                ("state", models.CharField(default="input-required", max_length=20)),
                ("language", models.CharField(max_length=10)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("last_status", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "credential",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="onboarding.credential",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PushConfig",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("generation", models.CharField(max_length=5)),
                ("host", models.TextField()),
                ("schemes", models.JSONField(default=list)),
                ("url", onboarding.crypto.fields.EncryptedField()),
                ("token", onboarding.crypto.fields.EncryptedField(null=True)),
                ("credentials", onboarding.crypto.fields.EncryptedField(null=True)),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="push_configs",
                        to="a2a_api.agenttask",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Push",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("body", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="Queued")),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, verbose_name="Attempts")),
                ("error", models.CharField(blank=True, max_length=200, verbose_name="Last error")),
                (
                    "config",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pushes", to="a2a_api.pushconfig"
                    ),
                ),
            ],
            options={
                "verbose_name": "undelivered notification",
                "verbose_name_plural": "undelivered notifications",
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("message_id", models.TextField()),
                ("role", models.CharField(max_length=10)),
                ("skill", models.CharField(max_length=20)),
                ("keys", models.JSONField(default=list)),
                ("reply_id", models.UUIDField(default=uuid.uuid4)),
                ("fingerprint", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "credential",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="onboarding.credential",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="a2a_api.agenttask",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="agenttask",
            index=models.Index(fields=["credential", "state"], name="a2a_api_age_credent_3e913d_idx"),
        ),
        migrations.AddIndex(
            model_name="agenttask",
            index=models.Index(fields=["state"], name="agent_tasks_by_state"),
        ),
        migrations.AddConstraint(
            model_name="pushconfig",
            constraint=models.UniqueConstraint(fields=("task", "name"), name="one_push_config_a_name"),
        ),
    ]
