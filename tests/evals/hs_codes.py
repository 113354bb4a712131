"""How often `suggest_hs_code` has the right subheading, on HSCodeComp's product listings.

    STAFFROOM_TEST_DATA=FOLDER pytest tests/evals/hs_codes.py -s

The weights were chosen on the even rows alone; the odd rows are the fair test.
"""

import json

from tests.shortcuts import call
from tools import imports
from tools.kits.customs.hs import index

QUERIES = {
    "name": lambda listing: listing["product_name"],
    "name and category": lambda listing: f"{listing['product_name']}. {listing['cate_lv3_desc']}",
}


def test_the_right_subheading_is_among_ten(staff, public_data):
    with (public_data / "hs/harmonized-system.csv").open("rb") as file:
        imports.run("hs-codes", file, by=None)
    index.prepare()
    lines = (public_data / "hscodecomp/test_data.jsonl").read_text().splitlines()
    listings = [json.loads(line) for line in lines]

    def rank(listing, query):
        found = call(staff, "suggest_hs_code", description=query(listing)).result
        codes, right = [entry["code"] for entry in found], f"{listing['hs_code']:010}"[:6]
        return codes.index(right) + 1 if right in codes else 99

    def share(ranks, within):
        return sum(rank <= within for rank in ranks) / len(ranks)

    results = {name: [rank(row, query) for row in listings] for name, query in QUERIES.items()}
    for name, ranks in results.items():
        for part, some in [("tuning", ranks[::2]), ("held out", ranks[1::2]), ("all", ranks)]:
            print(f"{name}, {part}: first {share(some, 1):.1%}, among ten {share(some, 10):.1%}")
    assert share(results["name"], 10) >= 0.55
