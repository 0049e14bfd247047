from django.urls import path

from hr_portal.privacy import views

PRIVACY = "onboarding/case/<int:case_id>/privacy/"

urlpatterns = [
    path(PRIVACY, views.overview, name="privacy_case"),
    path(PRIVACY + "leaving/", views.leaving, name="privacy_leaving"),
    path(PRIVACY + "copy/", views.export, name="privacy_export"),
    path(PRIVACY + "erase/", views.erase, name="privacy_erase"),
]
