from onboarding.models.authored import Authored, by
from onboarding.models.case import OPEN, WITH_HIRE, Case, ReturnReason, State
from onboarding.models.credential import Credential, Scope
from onboarding.models.document import Document
from onboarding.models.flag import UNLOCKING, CoreFlag, Flag, FollowUp, FollowUpState, Resolution, flag_label
from onboarding.models.history import Change, Event, EventKind, Remark
from onboarding.models.installation import Installation
from onboarding.models.letter import Closure, Letter, LetterTemplate

__all__ = [
    "OPEN",
    "UNLOCKING",
    "WITH_HIRE",
    "Authored",
    "Case",
    "Change",
    "Closure",
    "CoreFlag",
    "Credential",
    "Document",
    "Event",
    "EventKind",
    "Flag",
    "FollowUp",
    "FollowUpState",
    "Installation",
    "Letter",
    "LetterTemplate",
    "Remark",
    "Resolution",
    "ReturnReason",
    "Scope",
    "State",
    "by",
    "flag_label",
]
