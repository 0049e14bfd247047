"""The migration operation that generated migrations use. Released migrations import it, so it must stay."""

from datetime import date
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState

from onboarding.schema import Field
from onboarding.taiwan.errors import InvalidValue


class ConvertAnswers(Operation):
    """Copy one column into another. A change of type reads each value again, and stops at one that does not fit.

    It holds the field's class and arguments, so that an old backup is converted alike, whatever the form has become.
    """

    reduces_to_sql = False
    reversible = False

    def __init__(
        self, model_name: str, source: str, target: str, path: str, kind: type[Field], arguments: dict[str, Any]
    ) -> None:
        self.model_name, self.source, self.target, self.path = model_name, source, target, path
        self.field = kind(target, "", "", **arguments)

    def describe(self) -> str:
        return f"Convert the answers to {self.path}"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        """The columns are added and removed by the operations around this one."""

    def database_forwards(
        self, app_label: str, schema_editor: BaseDatabaseSchemaEditor, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        model = to_state.apps.get_model(app_label, self.model_name)
        old_type, new_type = (model._meta.get_field(name).help_text for name in (self.source, self.target))
        table = model._default_manager.using(schema_editor.connection.alias)
        answered = table.filter(**{f"{self.source}__isnull": False})
        for pk, case_id, value in list(answered.values_list("pk", "case_id", self.source)):
            value = value.isoformat() if isinstance(value, date) else value
            converted = value if old_type == new_type else self._read(value, case_id)
            table.filter(pk=pk).update(**{self.target: converted})
        # PostgreSQL alters no table whose deferred checks are still pending, and the next operation drops a column.
        schema_editor.connection.check_constraints([model._meta.db_table])

    def _read(self, value: Any, case_id: int) -> Any:
        try:
            return self.field.parse(value)
        except InvalidValue as error:
            message = f"Nothing was converted: '{self.path}' of case {case_id} is no valid {self.field.type}. {error}"
            raise ImproperlyConfigured(message) from None
