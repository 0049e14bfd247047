from enum import StrEnum

from django.utils.translation import gettext_lazy as _


class Failure(StrEnum):
    OFF = "off"
    NO_INPUT = "no_input"
    TOO_LONG = "too_long"
    UNREACHABLE = "unreachable"
    NO_MODEL = "no_model"
    TIMEOUT = "timeout"
    SERVER = "server"
    BAD_REPLY = "bad_reply"


MESSAGES = {
    Failure.OFF: _("%(agent)s is off. Set BAODAO_LLM_URL to the address of an Ollama server to turn it on."),
    Failure.NO_INPUT: _("%(agent)s was given no text. Give it something to analyse."),
    Failure.TOO_LONG: _("%(agent)s cannot read this much text at once. Shorten it, or analyse it in parts."),
    Failure.UNREACHABLE: _("%(agent)s cannot reach the language model. Start Ollama, or correct BAODAO_LLM_URL."),
    Failure.NO_MODEL: _("%(agent)s cannot find its model. Fetch it with “ollama pull”, or correct BAODAO_LLM_MODEL."),
    Failure.TIMEOUT: _("%(agent)s got no reply in time. Try again later, or choose a smaller model."),
    Failure.SERVER: _("%(agent)s got an error from the model's server. Try again, or look in Ollama's log."),
    Failure.BAD_REPLY: _("%(agent)s replied in the wrong format. Please generate it again."),
}


class AgentError(Exception):
    """Names the agent, the cause and the remedy, in the reader's language. It quotes neither input nor reply."""

    def __init__(self, agent: str, failure: Failure) -> None:
        super().__init__(agent, failure)
        self.agent = agent
        self.failure = failure

    def __str__(self) -> str:
        return MESSAGES[self.failure] % {"agent": self.agent}
