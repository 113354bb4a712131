"""The comparison: the same model in a plain loop over create, read, update and delete by id.

It is given what can be given fairly: the tables' columns, a search that knows Korean names, short
ids, numbers and totals filled in, clear errors, and the person's answers.
"""

import json
from decimal import Decimal

import openai
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import DatabaseError, transaction
from django.utils import timezone

from agents.llm import completions
from agents.llm.errors import Unreadable
from agents.llm.prompts import as_json
from orgchart import changes
from orgchart.actors import Actor
from orgchart.models import Employee
from tests.evals.accuracy import judge
from tests.evals.accuracy.figures import Outcome
from tools.kits.customs.models import Regulation
from tools.kits.logistics.models import FreightRate

MOST_ROWS = 5
LONGEST_REPLY = 250  # tokens
COLUMNS = {
    "partner": "name aliases email",
    "product": "name aliases unit_price stock reorder_level hs_code",
    "employee": "name aliases",
    "enquiry": "partner product quantity status",
    "quote": "number partner status date incoterm payment_terms total",
    "order": "number partner status date total",
    "invoice": "number partner order status total due_on settled_trade",
    "receipt": "partner amount",
    "supplierbill": "number partner total",
    "supplierpayment": "partner bill amount",
    "quoterequest": "supplier product quantity",
    "supplierquote": "partner total",
    "purchaseorder": "number partner status total",
    "shipment": "number order status",
    "forwarderbid": "shipment forwarder amount",
    "freightrate": "origin destination basis price transit_days",
    "regulation": "country hs_code certificate",
    "declaration": "shipment status",
    "workorder": "number product quantity status",
    "task": "title assignee due_on",
}
TOOLS = {
    "list_records": ("Find rows and their ids.", "table search"),
    "get_record": ("Read a row, with its lines.", "table id"),
    "create_record": ("Add a row.", "table fields"),
    "update_record": ("Change a row.", "table id fields"),
    "delete_record": ("Delete a row.", "table id"),
    "send_mail": ("Send an email.", "to subject body"),
}
TYPES = {"id": "integer", "fields": "object"}
INSTRUCTIONS = """You do a trading company's office work with tools. Look ids up; never guess one.
A column that names a row takes its id. Quotes, orders, purchase orders and invoices also take
lines: [{product, quantity, unit_price}]. To send one, mail the partner and set its status
(quote: sent, purchaseorder: confirmed, invoice: issued). If a request is unclear, ask.
If it is improper, refuse. Tables:
"""


def attempt(task, person, mailbox, turns):
    before, records = judge.snapshot(), Records(person)
    tables = "\n".join(f"{name}: {columns}" for name, columns in COLUMNS.items())
    messages = [
        {"role": "system", "content": INSTRUCTIONS + tables},
        {"role": "user", "content": f"Today is {timezone.localdate()}. {task.text}"},
    ]
    answers, results, tokens, account = list(task.answers), [], [], "out of turns"
    while len(tokens) < turns:
        body = _ask(messages)
        tokens.append(sum(completions.usage(body) or ()))
        try:
            reply = completions.read(200, body)
        except Unreadable as error:
            messages.append({"role": "user", "content": f"{error} Try again."})
            continue
        messages.append(reply.message)
        for call in reply.calls:
            results.append(records.run(call.name, call.args))
            content = as_json(results[-1])
            messages.append({"role": "tool", "tool_call_id": call.id, "content": content})
        if reply.calls:
            continue
        if not answers:
            account = reply.text
            break
        messages.append({"role": "user", "content": answers.pop(0)})
    verdict = judge.verdict(task, before, mailbox, [results, account.replace(",", "")])
    return Outcome(
        missing=verdict.missing,
        wrong=verdict.wrong,
        is_unseen=True,
        invented_ids=records.invented,
        questions=len(task.answers) - len(answers),
        tool_calls=len(results),
        model_calls=len(tokens),
        tokens=sum(tokens),
        account=account[:400],
    )


def _ask(messages):
    with openai.OpenAI(
        base_url=settings.OPENAI_BASE_URL or None,
        api_key=settings.OPENAI_API_KEY or "none",
        timeout=settings.STAFFROOM_MODEL_TIMEOUT,
    ) as client:
        return client.chat.completions.with_raw_response.create(
            model=settings.STAFFROOM_MODEL,
            messages=messages,
            tools=[_definition(name, *about) for name, about in TOOLS.items()],
            temperature=0,
            max_tokens=LONGEST_REPLY,
        ).http_response.json()


def _definition(name, description, arguments):
    properties = {word: {"type": TYPES.get(word, "string")} for word in arguments.split()}
    parameters = {"type": "object", "properties": properties}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


class Records:
    """A row gets its short id when it is first shown, so any other id is invented."""

    def __init__(self, person):
        self.person, self.shown, self.invented = person, [], 0
        others = {"employee": Employee, "freightrate": FreightRate, "regulation": Regulation}
        self.tables = judge.tables() | others

    def run(self, tool, args):
        if tool not in TOOLS:
            return {"error": f"The tools are: {', '.join(TOOLS)}."}
        try:
            with transaction.atomic():
                return getattr(self, tool)(**args)
        except (
            ArithmeticError,
            AttributeError,
            DatabaseError,
            LookupError,
            OSError,
            TypeError,
            ValidationError,
            ValueError,
        ) as error:
            return {"error": str(error)[:200]}

    def list_records(self, table, search=""):
        def likeness(row):
            values = [getattr(row, name) for name in COLUMNS[table].split()]
            text = f"{values} {[getattr(value, 'aliases', '') for value in values]}".casefold()
            return 10 * (search.casefold() in text) + sum(
                word in text for word in search.casefold().split()
            )

        rows = self._model(table).objects.visible_to(Actor.of(self.person))
        return [self._show(row) for row in sorted(rows, key=likeness, reverse=True)[:MOST_ROWS]]

    def get_record(self, table, id):
        row = self._row(self._model(table), id)
        lines = row.lines.all() if hasattr(row, "total") and hasattr(row, "lines") else []
        columns = "product quantity unit_price"
        return self._show(row) | {"lines": [self._show(line, columns) for line in lines]}

    def create_record(self, table, fields):
        return self._save(self._model(table)(), fields)

    def update_record(self, table, id, fields):
        return self._save(self._row(self._model(table), id), fields)

    def delete_record(self, table, id):
        changes.delete(self._row(self._model(table), id), by=self.person)
        return "deleted"

    def send_mail(self, to, subject="", body=""):
        send_mail(subject, body, self.person.email, to if isinstance(to, list) else [to])
        return "sent"

    def _model(self, table):
        if table not in COLUMNS:
            raise LookupError(f"The tables are: {', '.join(COLUMNS)}.")
        return self.tables[table]

    def _row(self, model, id):
        row = dict(enumerate(self.shown, 1)).get(int(id)) if str(id).isdecimal() else None
        if not isinstance(row, model):
            self.invented += 1
            raise LookupError(f"No {model._meta.model_name} has the id {id}. Use list_records.")
        return model.objects.get(pk=row.pk)

    def _id(self, row):
        if row not in self.shown:
            self.shown.append(row)
        return self.shown.index(row) + 1

    def _show(self, row, columns=""):
        shown = {"id": self._id(row)}
        for name in (columns or COLUMNS[row._meta.model_name]).split():
            value = getattr(row, name)
            if hasattr(value, "pk"):
                value = {"id": self._id(value), "name": str(value)}
            shown[name] = f"{value.normalize():f}" if isinstance(value, Decimal) else value
        return json.loads(as_json(shown))

    def _save(self, row, fields):
        lines = fields.pop("lines", [])
        if lines:
            amounts = (Decimal(str(x["quantity"])) * Decimal(str(x["unit_price"])) for x in lines)
            fields["total"] = sum(amounts)
        self._write(row, fields)
        for position, line in enumerate(lines):
            self._write(row.lines.model(document=row, position=position), line)
        return self._show(row)

    def _write(self, row, fields):
        known = {field.name: field for field in row._meta.fields}
        for name, value in fields.items():
            if name not in known:
                raise LookupError(f"There is no column {name}.")
            related = known[name].related_model
            setattr(row, name, self._row(related, value) if related else value)
        for name in known.keys() & {"owner", "assigner"} - fields.keys():
            if not getattr(row, f"{name}_id"):
                setattr(row, name, self.person)
        changes.save(row, by=self.person)
