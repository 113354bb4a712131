from typing import Any

from django.db import models

from orgchart.models.prepared import Blank


@models.UUIDField.register_lookup
@models.CharField.register_lookup
@models.ForeignKey.register_lookup
class Among(models.Lookup[Any]):
    """`in` for thousands of ids or texts. It sends one array, and not a parameter for each."""

    lookup_name = "among"
    prepare_rhs = False

    def __init__(self, lhs: Any, rhs: Any) -> None:
        if not isinstance(rhs, Blank):
            # As one value, which Django does not search for expressions.
            quoted = (str(value).replace("\\", "\\\\").replace('"', '\\"') for value in rhs)
            rhs = "{" + ",".join(f'"{text}"' for text in quoted) + "}"
        super().__init__(lhs, rhs)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = compiler.compile(self.lhs)
        return f"{column} = ANY(%s)", [*params, self.rhs]
