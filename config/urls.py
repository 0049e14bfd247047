from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    # First, so that these take the place of the admin's own sign-in pages.
    path("admin/", include("hr_portal.signin.urls")),
    path("admin/", admin.site.urls),
    path("", include("a2a_api.urls")),
    path("", include("onboarding.web.urls")),
]
handler400 = "onboarding.web.views.errors.bad_request"
