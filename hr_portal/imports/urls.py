from django.urls import path

from hr_portal.imports import views

urlpatterns = [
    path("import/", views.upload, name="import_upload"),
    path("import/template.<slug:format>", views.template, name="import_template"),
    path("import/<int:pk>/", views.detail, name="import_detail"),
    path("import/<int:pk>/columns/", views.columns, name="import_columns"),
    path("import/<int:pk>/confirm/", views.confirm, name="import_confirm"),
    path("import/<int:pk>/cancel/", views.cancel, name="import_cancel"),
]
