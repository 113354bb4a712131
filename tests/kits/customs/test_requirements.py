from datetime import timedelta

from django.utils import timezone

from tests.shortcuts import call

HEADINGS = "HS 코드,국가,인증,필수,출처,기준일\n"


def check(staff, **args):
    return call(staff, "check_certificates", product="Silicone sheet", **args)


def test_the_demos_silicone_needs_tisi_for_thailand_with_its_source(staff):
    made = check(staff, partner="태국 A사")

    assert made.result["missing"] == ["TISI"]
    assert "Demo data" in made.summary


def test_with_no_regulation_on_file_nothing_is_claimed(staff):
    made = check(staff, country="Malaysia")

    assert made.result["known"] is False
    assert "does not mean that none applies" in made.summary


def test_the_longest_code_and_the_newest_rule_in_force_decide(staff, import_csv):
    rows = [
        "39,미국,A,예,Register,2020-01-01",
        "3920.99,US,A,아니오,Register,2019-01-01",
        "3920,US,B,예,Register,2020-01-01",
        "3920,US,B,아니오,Register,2021-01-01",
        "3920,US,C,예,Register,2099-01-01",
        "39209910,US,D,예,Register,2020-01-01",
        "3921,US,E,예,Register,2020-01-01",
    ]
    import_csv("regulations", HEADINGS + "\n".join(rows))

    made = check(staff, country="United States")

    assert made.result["missing"] == ["D"]
    assert "if the full code is under 39209910" in made.summary


def test_only_a_certificate_that_is_still_valid_counts(staff):
    def record(number, days):
        until = str(timezone.localdate() + timedelta(days))
        values = {"certificate": "tisi", "number": number, "valid_until": until}
        call(staff, "record_certificate", product="Silicone sheet", country="태국", **values)
        return check(staff, country="TH").result["missing"]

    assert record("OLD-1", -1) == ["TISI"]
    assert record("NEW-1", 30) == []
