"""Keeps what the hire posted, files too, while they give their proof."""

from base64 import b64decode, b64encode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from onboarding.schema import MAX_FILE_BYTES
from onboarding.services.locking import case_locked
from onboarding.transactions import write_transaction
from onboarding.web.models import HeldFile, HeldPost, Visit
from onboarding.web.visits import LONGEST_PAUSE

# An input of the proof's form, which is posted on to the page that was stopped.
RESUME = "proof:resume"
# A link alone can leave files here, so their room is bounded.
MOST_POSTS_A_CASE = 3


def post_hold(request: HttpRequest, visit: Visit) -> None:
    """A page's script posts each file by itself, so the files of earlier posts to the same page stay."""
    address = request.get_full_path()
    with case_locked(visit.case.pk) as case:
        HeldPost.objects.filter(visit=visit).exclude(address=address).delete()
        latest = {"address": address, "entries": dict(request.POST.lists()), "held_at": timezone.now()}
        post, _created = HeldPost.objects.update_or_create(visit=visit, defaults=latest)
        for key in case.form.files.keys() & request.FILES.keys():
            upload = request.FILES.getlist(key)[-1]
            upload.seek(0)
            post.files.filter(key=key).delete()
            HeldFile.objects.create(post=post, key=key, content=b64encode(upload.read(MAX_FILE_BYTES + 1)).decode())
        newest = HeldPost.objects.filter(visit__link__case=case).order_by("-held_at", "-pk")
        HeldPost.objects.filter(pk__in=list(newest.values_list("pk", flat=True)[MOST_POSTS_A_CASE:])).delete()


def held_post(visit: Visit) -> HeldPost | None:
    return HeldPost.objects.filter(visit=visit).first()


def post_resume(request: HttpRequest, visit: Visit) -> bool:
    """Make `request` the post that was held for its address, once. False if there is none."""
    with case_locked(visit.case.pk):
        if (post := held_post(visit)) is None or post.address != request.get_full_path():
            return False
        files = list(post.files.all())
        post.delete()
    entries = QueryDict(mutable=True)
    for name, values in post.entries.items():
        entries.setlist(name, values)
    request.POST = entries  # type: ignore[assignment]
    for file in files:
        request.FILES[file.key] = SimpleUploadedFile(file.key, b64decode(file.content))
    return True


def delete_abandoned() -> None:
    with write_transaction():
        HeldPost.objects.filter(held_at__lt=timezone.now() - LONGEST_PAUSE).delete()
