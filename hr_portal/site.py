"""The admin site, which is HR's desk."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _


class DeskSite(admin.AdminSite):
    site_header = site_title = _("Baodao")
    site_url = None
    enable_nav_sidebar = False
