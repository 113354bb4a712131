"""Submits an admin form as a browser would: what it shows, with some values changed."""


def submit(client, url, **changed):
    context = client.get(url).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    shown = {field.html_name: field.value() for form in forms for field in form}
    values = {name: value for name, value in (shown | changed).items() if value is not None}
    return client.post(url, values | {"_save": "Save"})
