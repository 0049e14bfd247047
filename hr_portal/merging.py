"""A form that edits stored values never puts back one that somebody changed while its page was open."""

import hashlib
import json
from typing import Any

from django import forms
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _


class MergingForm(forms.BaseForm):
    """Give it the stored values as `initial`, on a post too, and put `{{ form.seen }}` in its page.

    A post from a stale page is invalid. The form then holds the other person's changes together with what was typed,
    and says where they are, so that saving again is safe.
    """

    is_stale = False

    def seen(self) -> SafeString:
        marks = ((name, _mark(self._stored(name))) for name in self.fields)
        return format_html_join("", '<input type="hidden" name="seen-{}" value="{}">', marks)

    def full_clean(self) -> None:
        notes = self._merge() if self.is_bound else {}
        super().full_clean()
        self.is_stale = bool(notes)
        for name, note in notes.items():
            self.add_error(name, note)

    def _merge(self) -> dict[str, str]:
        data: Any = self.data
        notes, self.data = {}, (data := data.copy())
        for name in self.fields:
            stored, typed = self._stored(name), _texts(self[name].data)
            seen = data.get(f"seen-{name}", _mark(stored))
            if seen == _mark(stored) or typed == stored:
                continue
            if seen == _mark(typed):
                data.setlist(name, stored)
                notes[name] = _("This was changed while this page was open. Check the new value, and save again.")
            else:
                note = _("This was changed to “%(value)s” while this page was open. Save again to use yours instead.")
                notes[name] = note % {"value": self._in_words(name, stored)}
        return notes

    def _stored(self, name: str) -> list[str]:
        return _texts(self.fields[name].prepare_value(self[name].initial))

    def _in_words(self, name: str, texts: list[str]) -> str:
        labels = {str(value): str(label) for value, label in getattr(self.fields[name].widget, "choices", [])}
        return _(", ").join(labels.get(text, text) for text in texts)


def _texts(value: object) -> list[str]:
    """Alike for a stored value and for the same one as a browser posts it."""
    values = value if isinstance(value, list) else [value]
    return sorted(text for one in values if one and (text := "\n".join(str(one).strip().splitlines())))


def _mark(texts: list[str]) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
