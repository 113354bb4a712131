"""Recall at 5 of keyword, vector and hybrid search, on the queries in search.yaml.

    STAFFROOM_TEST_DATA=FOLDER pytest tests/evals/search.py -s

Northwind's records are imported as well, so that there is much to get wrong.
"""

from decimal import Decimal
from pathlib import Path
from statistics import mean

import pytest
import yaml
from django.utils import timezone

from agents.offline.matching.matcher import Matcher
from agents.offline.remembering import explicit
from memory import glossaries, indexing, search, sources, terms
from memory.models import Passage
from orgchart import changes
from orgchart.actors import Actor
from tests.shortcuts import update
from tools import imports
from tools.kits.base.models import ExchangeRate, Partner
from tools.kits.customs.models import Publication, Regulation
from tools.kits.logistics.models import Shipment, TrackingEvent
from tools.kits.sales.models import Enquiry

DATA = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
NORTHWIND = {"order-lines": "order_details"}
METHODS = ("keyword", "vector", "hybrid")


def invented_records():
    for title, text in DATA["publications"].items():
        yield Publication(title=title, text=text, file="unread.txt")
    for fields in DATA["regulations"]:
        yield Regulation(**fields, source="Invented", as_of=timezone.localdate())
    shipments = Shipment.objects.order_by("date")
    for shipment, text in zip(shipments, DATA["tracking_events"], strict=False):
        yield TrackingEvent(shipment=shipment, description=text)
    for code, text in DATA["enquiries"]:
        yield Enquiry(partner=Partner.objects.get(code=code), text=text)
    for base, quote, value, source in DATA["rates"]:
        yield ExchangeRate(base=base, quote=quote, value=Decimal(str(value)), source=source)


def fill_the_index(actor, public_data):
    for code, notes in DATA["partner_notes"].items():
        update(Partner.objects.get(code=code), notes=notes)
    for record in invented_records():
        changes.save(record, by=None)
    for text in DATA["memories"]:
        explicit.keep(text, Matcher(actor))
    for kind in ("customers", "products", "orders", "order-lines"):
        with (public_data / "northwind" / f"{NORTHWIND.get(kind, kind)}.csv").open("rb") as file:
            imports.run(kind, file, by=None)
    while indexing.index_batch() or indexing.embed_batch():
        pass


def recall(actor, query, relevant, method):
    found = search.search(actor, query, limit=5, method=method)
    assert (found.method, found.notice) == (method, "")
    return len(relevant & {hit.passage.record_id for hit in found.hits}) / min(len(relevant), 5)


@pytest.fixture(params=["with the thesaurus", "without the thesaurus"])
def vocabulary(request, monkeypatch):
    if request.param.startswith("without"):
        installed = glossaries.installed
        monkeypatch.setattr(
            glossaries,
            "installed",
            lambda *name: [] if "thesaurus.yaml" in name else installed(*name),
        )
    terms._glossary.cache_clear()
    yield request.param
    terms._glossary.cache_clear()


def test_hybrid_search_recalls_the_most(vocabulary, owner, public_data, settings, tmp_path):
    settings.STAFFROOM_REGULATION_FOLDER = tmp_path
    fill_the_index(actor := Actor.of(owner), public_data)
    models = {kind.model._meta.model_name: kind.model for kind in sources.by_kind.values()}
    rows = []
    for number, (name, filters, *queries) in enumerate(DATA["queries"]):
        relevant = set(models[name].objects.filter(**filters).values_list("pk", flat=True))
        for language, query in zip(("English", "Korean"), queries, strict=True):
            scores = {method: recall(actor, query, relevant, method) for method in METHODS}
            rows.append(({"all", language, "held out" if number % 2 else "tuning"}, scores))
            if scores["hybrid"] < 1 and not number % 2:
                print("Missed in tuning:", query, scores)

    print(f"{len(rows)} queries, {Passage.objects.count()} passages, {vocabulary}")
    for part in ("English", "Korean", "tuning", "held out", "all"):
        means = {m: mean(scores[m] for parts, scores in rows if part in parts) for m in METHODS}
        print(part, *(f"{method} {share:.3f}" for method, share in means.items()), sep=", ")
    assert means["hybrid"] > max(means["keyword"], means["vector"])
