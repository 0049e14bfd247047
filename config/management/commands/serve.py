from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand

from config import serving
from onboarding.services.installation import installation_prepare


class Command(BaseCommand):
    help = "Checks, migrates, then serves real data: web, gRPC and the workers."

    def handle(self, *args: Any, **options: Any) -> None:
        with serving.listen() as listener:
            installation_prepare(demo=False)
            lines = [f"Baodao is serving {settings.BAODAO_PUBLIC_URL}, and HR's desk is at /admin/."]
            if not User.objects.filter(is_staff=True).exists():
                lines.append("Nobody can sign in yet. Make the first account with the createsuperuser command.")
            serving.serve(listener, announce=lambda: print(*lines, sep="\n", flush=True))
