import pytest

from tools.kits.base.countries import country_code


@pytest.mark.parametrize(
    ("text", "code"), [("U.S.", "US"), ("NA", "NA"), ("N/A", ""), ("n.a.", ""), ("#N/A", "")]
)
def test_not_applicable_is_no_country(text, code):
    assert country_code(text) == code
