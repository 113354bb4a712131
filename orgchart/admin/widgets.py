"""Form fields that Django's admin does not build itself, in the admin's style."""

from typing import Any

from django import forms
from unfold import widgets

BY_FIELD: list[tuple[type[forms.Field], type[forms.Widget]]] = [
    (forms.ChoiceField, widgets.UnfoldAdminSelectWidget),
    (forms.BooleanField, widgets.UnfoldBooleanSwitchWidget),
    (forms.IntegerField, widgets.UnfoldAdminDecimalFieldWidget),
    (forms.Field, widgets.UnfoldAdminTextInputWidget),
]


def styled(db_field: Any, **options: Any) -> forms.Field:
    """A `formfield_callback` for a model field on another model's form."""
    plain = db_field.formfield(**options)
    if isinstance(plain.widget, forms.Textarea):
        return db_field.formfield(**options, widget=widgets.UnfoldAdminTextareaWidget)
    widget = next(widget for kind, widget in BY_FIELD if isinstance(plain, kind))
    return db_field.formfield(**options, widget=widget)


class Checklist(forms.CheckboxSelectMultiple):
    template_name = "orgchart/widgets/checklist.html"
