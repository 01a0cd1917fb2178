"""A visitor who uses the site as a browser does: with a cookie, and by the forms on its pages."""

from functools import cache

from selectolax.lexbor import LexborHTMLParser

from ingest.store.dms import add_dm, hash_password

PASSWORD = "correct horse"


@cache
def _password_hash():
    return hash_password(PASSWORD)


def make_dm(service, name="Hoshi"):
    with service.db.write() as session:
        return add_dm(session, name, _password_hash())


class Page:
    def __init__(self, response):
        self.response, self.status, self.path = response, response.status_code, response.request.path
        self.html = response.get_data().decode("utf-8", "replace")
        self.tree = LexborHTMLParser(self.html)

    def text(self, selector="main"):
        """The words of the first match, with white space tidied."""
        return self.texts(selector)[0]

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.tree.css(selector)]

    def attribute(self, selector, name):
        return self.tree.css_first(selector).attributes[name]

    def fields(self, selector):
        """What a form would send if it were left as it is."""
        sent = {}
        for node in self.tree.css_first(selector).css("input[name], textarea, select"):
            has, value = node.attributes, node.attributes.get("value") or ""
            if node.tag == "textarea":
                value = node.text()
            elif node.tag == "select":
                option = node.css_first("[selected]") or node.css_first("option")
                value = option.attributes.get("value", option.text()) or ""
            elif has.get("type") in ("checkbox", "radio"):
                value = (value or "on") if "checked" in has else None
            if value is not None and has.get("type") != "file":
                sent[has["name"]] = value
        return sent


class Visitor:
    def __init__(self, app):
        self.client = app.test_client()

    def get(self, path, **request):
        return Page(self.client.get(path, follow_redirects=True, **request))

    def post(self, path, **fields):
        token = self.get("/sign-in").attribute("[name=csrf_token]", "value")
        return Page(self.client.post(path, data={"csrf_token": token} | fields, follow_redirects=True))

    def submit(self, page, form, /, **changes):
        """Sends one of the page's own forms. A field that is set to None is left out."""
        action = page.tree.css_first(form).attributes.get("action") or page.response.request.full_path
        fields = {name: value for name, value in (page.fields(form) | changes).items() if value is not None}
        return Page(self.client.post(action.partition("#")[0], data=fields, follow_redirects=True))

    def signed_in_as(self, user):
        with self.client.session_transaction() as session:
            session["_user_id"] = user.session_key
        return self
