import mimetypes

import pytest


@pytest.mark.parametrize(
    ("name", "kind"),
    [("site.js", "text/javascript"), ("site.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
def test_a_file_has_its_type_whatever_the_system_says(site, monkeypatch, name, kind):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with site.test_client().get(f"/static/{name}") as answer:
        assert answer.mimetype == kind
