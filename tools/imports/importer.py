"""What an importer is, and the ones that the kits have declared."""

from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from typing import IO, ClassVar, TypeVar

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from orgchart import tenancy
from orgchart.models import Employee
from tools.errors import ToolError
from tools.imports.columns import Column, Row
from tools.imports.options import Options
from tools.imports.report import BadFile, BadValue, Report
from tools.imports.seen_keys import SeenKeys
from tools.pipeline.wording import label_for

PROBLEMS_SHOWN = 20


class Importer:
    """Loads one kind of file. An instance serves one import, inside its transaction."""

    kind: ClassVar[str]
    title: ClassVar[StrOrPromise]
    columns: ClassVar[Sequence[Column]]
    # Words in a file's name that speak for this kind, besides the kind's own name.
    file_words: ClassVar[str] = ""
    # It is proposed first where several kinds fit a file equally well.
    is_common: ClassVar[bool] = False
    do_not_call_in_templates = True

    def __init__(self, by: Employee | None, report: Report) -> None:
        self.by, self.report = by, report
        self.tenant = tenancy.current()
        self.problems: list[tuple[int, str]] = []
        self.seen = SeenKeys()

    @classmethod
    def is_open_to(cls, person: Employee) -> bool:
        """Whether someone other than an admin of the whole company may import this kind."""
        return False

    @classmethod
    def label_of(cls, column: Column) -> str:
        fields = cls.model._meta.fields if hasattr(cls, "model") else ()
        own = (field.verbose_name for field in fields if field.name == column.name)
        return capfirst(str(column.label or next(own, "") or label_for(column.name)))

    @classmethod
    def reassigned(cls, fields: Set[str]) -> Mapping[str, str]:
        """Where a heading means another field in a file with these: its usual field to that one.

        An empty name leaves the column unused.
        """
        return {}

    def arrange(self, rows: Iterator[Row]) -> Iterator[Row]:
        """One row for each record, where a file spreads it over several. Links are still text."""
        return rows

    def load(self, rows: list[Row]) -> None:
        """Write one batch, each row inside `self.at(row.number)`, and count it in the report."""
        raise NotImplementedError

    def finish(self) -> None:
        """Whatever needs every row to be there."""

    def follow_up(self) -> None:
        """Work that waits until the import has committed. A dry run leaves it out."""

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        """Turn an error into a problem of this row, and go on to find the file's other problems."""
        try:
            yield
        except BadValue as error:
            self._blame(number, error.field, str(error))
        except ValidationError as error:
            for name, messages in error.update_error_dict({}).items():
                self._blame(number, name, " ".join(ValidationError(messages).messages))
        except (PermissionDenied, ToolError) as error:
            self._blame(number, "", str(error))

    def refuse_repeat(self, row: Row, identity: Hashable) -> None:
        first = self.seen.meet(identity, row.number).first_row
        if first != row.number:
            raise BadValue(_("It names the same record as row %s. Keep one of them.") % first)

    def stop_at_problems(self) -> None:
        if self.problems:
            raise BadFile(*(problem for _number, problem in sorted(self.problems)))

    def _blame(self, number: int, field: str, cause: str) -> None:
        headings = {name: heading for heading, name in self.report.columns}
        column = headings.get(field, "" if field == "__all__" else field)
        if column:
            message = _("Row %(row)s, column “%(column)s”: %(cause)s")
        else:
            message = _("Row %(row)s: %(cause)s")
        self.problems.append((number, message % {"row": number, "column": column, "cause": cause}))
        if len(self.problems) >= PROBLEMS_SHOWN:
            self.stop_at_problems()


class FileImporter(Importer):
    """Reads the file itself, for a kind that is not simply one table."""

    @classmethod
    def recognises(cls, file: IO[bytes], options: Options) -> bool:
        """Whether the file is of this kind though it is no table."""
        return False

    @classmethod
    def is_table(cls, file: IO[bytes], options: Options) -> bool:
        """Whether this file has `columns`, whose mapping is then shown and remembered."""
        return False

    def load_file(self, file: IO[bytes], options: Options) -> None:
        raise NotImplementedError


T = TypeVar("T", bound=type[Importer])
_importers: dict[str, type[Importer]] = {}


def register(importer: T) -> T:
    _importers[importer.kind] = importer
    return importer


def all_importers() -> list[type[Importer]]:
    return list(_importers.values())


def importer_for(kind: str) -> type[Importer]:
    if kind not in _importers:
        message = _("“%(kind)s” cannot be imported. These can: %(kinds)s.")
        raise BadFile(message % {"kind": kind, "kinds": ", ".join(_importers)})
    return _importers[kind]
