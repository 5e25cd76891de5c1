from bs4 import BeautifulSoup

from tests.widget.claims import MARKUP
from whygrade.widget.snippets import element_tag, policy_lines


def test_a_publishers_text_stays_text_in_the_snippet():
    snippet = element_tag("https://example.org", "zorbium", MARKUP, statement=MARKUP, as_of="2025-01-31")
    element = BeautifulSoup(snippet, "html.parser").find("why-grade")
    assert (element["statement"], element["as-of"], element.a.text) == (MARKUP, "2025-01-31", MARKUP)


def test_policy_lines_name_the_origin_without_its_path():
    assert policy_lines("https://example.org:8443/grades").splitlines() == [
        f"{directive} https://example.org:8443;" for directive in ("script-src", "connect-src", "frame-src")
    ]
