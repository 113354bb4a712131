from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` write the app's own markup."""

    form_template_name = "config/form.html"
    field_template_name = "config/field.html"
