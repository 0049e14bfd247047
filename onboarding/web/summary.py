"""The answers as the hire reads them back."""

from collections.abc import Iterable
from dataclasses import dataclass

from onboarding.actors import Actor
from onboarding.models import Case, CoreFlag
from onboarding.schema import Code, Field, Group, Problem, Repeater, current_form
from onboarding.selectors.answers import CaseFile
from onboarding.services.standing import barrier, outstanding
from onboarding.web.steps import step_keys, steps, url_to_change


@dataclass(frozen=True)
class Line:
    asked: Field
    text: str
    is_file: bool
    # For a repeater: each row's labels and values.
    rows: list[list[tuple[str, str]]]
    problem: str
    # Blank when the answer is locked.
    change_url: str


def summary(file: CaseFile, actor: Actor) -> list[tuple[Group, list[Line]]]:
    return [(step.group, lines(file, actor, step_keys(step.group))) for step in steps(file.assessment)]


def lines(file: CaseFile, actor: Actor, keys: Iterable[str]) -> list[Line]:
    form, case, answers = current_form(), file.case, file.assessment.answers
    problems: dict[str, str] = {}
    for problem in outstanding(case, file.assessment):
        problems.setdefault(problem.key, _wording(problem))
    found = []
    for key in form.ordered(set(keys).intersection(file.assessment.shown)):
        asked, value = form.fields[key], answers.get(key)
        rows = [_cells(asked, row) for row in value or []] if isinstance(asked, Repeater) else []
        text = "" if value is None or rows else asked.display(value)
        change_url = "" if barrier(case, actor, asked) else url_to_change(case, key)
        found.append(Line(asked, text, key in file.documents, rows, problems.get(key, ""), change_url))
    return found


def dropped_labels(file: CaseFile) -> list[str]:
    """What has an answer but no longer applies. A repeater that still applies loses only some cells."""
    labels = []
    for key in file.assessment.hidden:
        asked = current_form().fields[key]
        if isinstance(asked, Repeater) and key in file.assessment.answers:
            rows = zip(file.stored.answers[key], file.assessment.answers[key], strict=True)
            for number, (stored, shown) in enumerate(rows, 1):
                labels += [
                    f"{asked.label} {number} · {asked.by_key[cell].label}" for cell in stored if cell not in shown
                ]
        else:
            labels.append(asked.label)
    return labels


def awaits_confirmation(case: Case) -> bool:
    """The one flag that is the hire's business: an assistant wrote answers that they have not confirmed."""
    return case.flags.filter(code=CoreFlag.AGENT_UNCONFIRMED).exists()


def _wording(problem: Problem) -> str:
    """A line shows a whole repeater, so a cell's problem says which cell."""
    return f"{problem.label}: {problem.message}" if problem.cell and problem.code != Code.RETURNED else problem.message


def _cells(repeater: Repeater, row: dict[str, object]) -> list[tuple[str, str]]:
    return [(cell.label, cell.display(row[cell.key])) for cell in repeater.fields if cell.key in row]
