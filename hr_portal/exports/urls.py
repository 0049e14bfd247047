from django.urls import path

from hr_portal.exports import views

urlpatterns = [
    path("export/", views.index, name="export_index"),
    path("export/list/<slug:name>/", views.export_list, name="export_list"),
    path("export/progress/<uuid:key>/", views.progress, name="export_progress"),
    path("export/case/<int:case_id>/zip/", views.case_zip, name="export_case_zip"),
    path("export/case/<int:case_id>/form/", views.case_pdf, name="export_case_pdf"),
    path("export/case/<int:case_id>/worker-card/", views.worker_card, name="export_worker_card"),
]
