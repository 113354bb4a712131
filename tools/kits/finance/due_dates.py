"""When an invoice falls due, read from its payment terms."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

USUAL_DAYS = 30
DAYS_IN = {
    r"\bnet\s*(\d{1,3})\b": 1,
    r"(?<![\d.])(\d{1,3})\s*(?:days?\b|일)": 1,
    r"(?<![\d.])(\d{1,2})\s*(?:weeks?\b|주(?!문))": 7,
    r"(?<![\d.])(\d{1,2})\s*(?:months?\b|개월|달(?!러))": 30,
}
AT_ONCE = re.compile(r"sight|advance|prepa|cash|\bcod\b|일람|선불|선금|현금|즉시")
FROM_MONTH_END = re.compile(r"\beom\b|end of (?:the )?month|month[ -]end|월\s*말")
# Each names a day, or with none the last day, of a month that is so many months ahead.
IN_A_LATER_MONTH = {
    r"익익월\s*(?:(\d\d?)\s*일)?": 2,
    r"(?:익월|다음\s*달)\s*(?:(\d\d?)\s*일)?": 1,
    r"(?:(\d\d?)(?:st|nd|rd|th)|end) of (?:the )?(?:next|following) month": 1,
}
LAST_DAY = 31


def days_to_pay(payment_terms: str, invoiced_on: date) -> int:
    """The longest time that is stated: a shorter one is a deposit's, or a discount's."""
    terms = payment_terms.casefold()
    for pattern, months in IN_A_LATER_MONTH.items():
        if found := re.search(pattern, terms):
            due = invoiced_on + relativedelta(months=months, day=int(found[1] or LAST_DAY))
            return (due - invoiced_on).days
    stated = [
        int(count) * days
        for pattern, days in DAYS_IN.items()
        for count in re.findall(pattern, terms)
    ]
    if FROM_MONTH_END.search(terms):
        month_end = invoiced_on + relativedelta(day=LAST_DAY)
        return (month_end - invoiced_on).days + max(stated, default=0)
    return max(stated, default=0 if AT_ONCE.search(terms) else USUAL_DAYS)
