"""The agents' door."""

from config.settings import environment
from config.settings.web import BAODAO_PORT

BAODAO_GRPC_PORT = environment.port("BAODAO_GRPC_PORT", BAODAO_PORT % 65535 + 1)
BAODAO_RATE_LIMITS = environment.switch("BAODAO_RATE_LIMITS", True)
BAODAO_PUSH_ALLOW = environment.items("BAODAO_PUSH_ALLOW")
