from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from hr_portal.metrics.models import Period
from hr_portal.metrics.report import charts
from hr_portal.metrics.snapshots import REFRESH_MINUTES, figures_for
from hr_portal.pages import page


@permission_required("onboarding.view_case", raise_exception=True)
@require_GET
def metrics(request: HttpRequest) -> HttpResponse:
    period = next((period for period in Period if str(period.value) == request.GET.get("months")), Period.ALL)
    figures = figures_for(period)
    restricted = request.user.has_perm("onboarding.view_restricted")
    return page(
        request,
        "metrics/metrics.html",
        _("Onboarding metrics"),
        period=period,
        periods=list(Period),
        figures=figures,
        charts=charts(figures.totals, restricted=restricted) if figures else [],
        minutes=REFRESH_MINUTES,
    )
