import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.incoming.letters import Letter


@pytest.mark.parametrize(
    ("named", "written", "text"),
    [
        ("ks_c_5601-1987", "cp949", "똠양꿍 견적"),
        ("gb2312", "gbk", "報價單"),
        ("windows-874", "cp874", "ใบเสนอราคา"),
        ("no-such-charset", "utf-8", "견적"),
    ],
)
def test_text_is_read_in_the_charset_that_was_meant(named, written, text):
    word = base64.b64encode(text.encode(written)).decode()
    head = f"Subject: =?{named}?B?{word}?=\nContent-Type: text/plain; charset={named}\n\n"
    letter = Letter(head.encode() + text.encode(written))
    assert (letter.subject, letter.text) == (text, text)


def test_html_becomes_text_with_its_cells_apart():
    html = b"<style>p{}</style><table><tr><td>300</td><td>12.80</td></tr></table>"
    assert Letter(b"Content-Type: text/html\n\n" + html).text == "| 300 | 12.80"


def test_a_notice_of_delay_is_no_bounce():
    letter = Letter(
        b"From: mailer-daemon@mx.example\nContent-Type: multipart/report; boundary=b\n\n"
        b"--b\nContent-Type: message/delivery-status\n\nAction: delayed\n--b--\n"
    )
    assert (letter.is_bounce, letter.is_automatic) == (False, True)


@given(st.sampled_from([b"Subject: ", b"From: ", b"Content-Type: text/html\n\n"]), st.binary())
def test_any_bytes_become_text_that_the_database_takes(start, rest):
    letter = Letter(start + rest)
    assert b"\0" not in (letter.subject + letter.sender + letter.sender_name + letter.text).encode()
