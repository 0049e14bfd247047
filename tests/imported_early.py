"""What tests/forks.py imports once for all its forks. None of it may read a setting or start a thread."""

# ruff: noqa: F401

import gc

import django.contrib.admin
import django.contrib.auth.hashers
import django.core.checks
import django.core.handlers.asgi
import django.core.mail
import django.db.migrations.executor
import django_stubs_ext
import environ
import fido2.server
import holidays
import httpx
import jsonschema
import PIL.Image
import qrcode
import requests
import uvicorn
import yaml

import a2a_api.protocol.objects
import config.cli
import onboarding.assistants.agents
import onboarding.default_form.form_schema
import onboarding.files.pictures

gc.freeze()
