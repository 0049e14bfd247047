from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from config.logs import HEALTH_PATH, note_route
from config.middleware import Respond
from onboarding.models import Installation


def answer_health_checks(respond: Respond) -> Respond:
    """Load balancers ask over plain HTTP and by the machine's own name, which later middleware would refuse."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info != HEALTH_PATH:
            return respond(request)
        note_route(HEALTH_PATH)
        try:
            ready = Installation.objects.exists()
        except DatabaseError:
            ready = False
        return JsonResponse({"ready": ready}, status=200 if ready else 503)

    return middleware
