from django.urls import path

from hr_portal.metrics import views

urlpatterns = [path("metrics/", views.metrics, name="metrics")]
