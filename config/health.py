from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from onboarding.models import Installation


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        ready = Installation.objects.exists()
    except DatabaseError:
        ready = False
    return JsonResponse({"ready": ready}, status=200 if ready else 503)
