"""Plausible arguments for any tool, made from its JSON Schema."""

from django.apps import apps
from django.utils import timezone

# For text that has to be in a certain form, by a word in the argument's name.
TEXTS = {"currency": "USD", "mail": "x@elsewhere.example", "incoterm": "FOB", "hs_code": "392099"}


def resolved(part, schema):
    if "$ref" in part:
        return resolved(schema["$defs"][part["$ref"].rpartition("/")[2]], schema)
    if choices := part.get("anyOf") or part.get("oneOf"):
        return resolved(choices[0], schema)
    return part


def arguments_for(tool, pick, text, *, every_record=False):
    """What is required. `pick(model)` gives a record's id; `every_record` fills optional ones."""
    schema = tool.arguments.model_json_schema()

    def example(part, name):
        match part := resolved(part, schema):
            case {"x-record": label}:
                return str(pick(apps.get_model(label)))
            case {"enum": [value, *_]} | {"const": value}:
                return value
            case {"properties": fields}:
                return {
                    name: example(field, name)
                    for name, field in fields.items()
                    if name in part.get("required", [])
                    or (every_record and "x-record" in resolved(field, schema))
                }
            case {"items": item}:
                return [example(item, "mail" if name == "to" else name)]
            case {"format": "date"}:
                return str(timezone.localdate())
            case {"type": "string"}:
                return next((value for word, value in TEXTS.items() if word in name), text)
        return {"object": {}, "boolean": True}.get(part.get("type"), 1)

    return example(schema, "")
