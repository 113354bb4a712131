"""What must hold when a file has many batches."""

import gc
import io
import tracemalloc

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit import backlog
from tools import imports
from tools.imports import BadFile, running
from tools.kits.base.models import StockLevel
from tools.kits.sales.models import OrderLine


def test_memory_does_not_grow_with_the_rows(company, monkeypatch):
    monkeypatch.setattr(running, "BATCH", 200)
    monkeypatch.setattr(backlog, "BYTES_IN_MEMORY", 1000)
    text = "code,name\n" + "".join(f"C{n},Firm {n}\n" for n in range(2001))
    held = {}

    def progress(done, total):
        if done in (400, 2000):
            gc.collect()
            held[done] = tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        imports.run("customers", io.BytesIO(text.encode()), by=None, progress=progress)
    finally:
        tracemalloc.stop()
    assert (held[2000] - held[400]) / 1600 < 36  # Bytes for a row: less than the text of its id.


def test_a_repeat_is_found_in_a_later_batch(company, load, monkeypatch):
    monkeypatch.setattr(running, "BATCH", 2)
    for repeat in ("a,Alpha", ",Alpha"):
        with pytest.raises(BadFile, match="Row 5: It names the same record as row 2"):
            load("customers", f"code,name\nA,Alpha\nB,Beta\nC,Gamma\n{repeat}")


def test_lines_of_one_product_are_told_apart_across_batches(trader, load, monkeypatch):
    monkeypatch.setattr(running, "BATCH", 2)
    load("orders", "code,customer,date\n100,1,2024-05-17")
    text = "order,product,quantity,unit_price\n" + "".join(f"100,OR,{n},9\n" for n in range(1, 6))
    assert (load("order-lines", text).created, load("order-lines", text).unchanged) == (5, 5)
    assert [line.quantity for line in OrderLine.objects.all()] == [1, 2, 3, 4, 5]


def test_new_products_get_their_stock_without_being_read_back(company, load):
    with CaptureQueriesContext(connection) as queries:
        load("products", "code,name,stock,unit_cost\nA,Bolt,4,2.50")
    level = StockLevel.objects.get()
    assert (level.quantity, level.value) == (4, 10)
    naming_it = [q["sql"] for q in queries if str(level.product_id) in q["sql"]]
    assert {sql.split()[0] for sql in naming_it} == {"INSERT", "WITH"}  # History, index and log.
