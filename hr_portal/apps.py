from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class HrPortalConfig(AppConfig):
    name = "hr_portal"
    default = True


class DeskAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "hr_portal.site.DeskSite"
