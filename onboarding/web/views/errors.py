"""Django finds the other error pages by their templates' names."""

from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import csrf


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        files_limit = settings.FILE_UPLOAD_MAX_MEMORY_SIZE
        is_for_files = int(request.headers.get("Content-Length") or 0) > files_limit
        limit = files_limit if is_for_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        page = render_to_string("413.html", {"limit": limit // 2**20})
        return HttpResponse(page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return HttpResponse(render_to_string("400.html"), status=HTTPStatus.BAD_REQUEST)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Safari may send a form that has a file input with no body at all. It lacks its token, but nobody signed out."""
    is_empty = request.headers.get("Content-Length", "") in ("", "0")
    if request.content_type == "multipart/form-data" and is_empty:
        return HttpResponse(render_to_string("hire/empty_post.html"), status=HTTPStatus.BAD_REQUEST)
    return csrf.csrf_failure(request, reason)
