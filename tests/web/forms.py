"""Submits a page's form as a browser would."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and "name" in given:
            self.values.setdefault(given["name"], []).append(given.get("value") or "")
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self.select] = [given["value"]]
        elif tag == "textarea":
            self.textarea = given["name"]

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = ["\r\n".join(data.splitlines()[1:])]
            self.textarea = None


def submit(page, changes=None):
    fields = _Fields()
    fields.feed(page.text.partition("<main")[2])
    address = page.wsgi_request.get_full_path()
    return page.client.post(address, fields.values | (changes or {}), follow=True)
