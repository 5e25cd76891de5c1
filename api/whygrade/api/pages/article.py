"""A sample publisher's article about the demonstration catalog, to be served from a second origin."""

from markupsafe import Markup

from whygrade.api.pages.files import FOLDER
from whygrade.api.pages.rendering import TEMPLATES
from whygrade.api.urls import Urls
from whygrade.snapshot import Snapshot
from whygrade.widget.reserved import reserved_style
from whygrade.widget.snippets import script_tag


def sample_article(snapshot: Snapshot) -> dict[str, tuple[str, bytes]]:
    """Each file's media type and content, by its path. It needs no inline script or style."""
    base_url = snapshot.site.base_url
    page = TEMPLATES.get_template("article.html").render(
        public=Urls(base_url), script=Markup(script_tag(base_url)), notice=snapshot.site.notice
    )
    boxes = "".join(
        f'why-grade[size="{size}"] {{ {reserved_style(size)} }}\n' for size in ("inline", "pill", "card")
    )
    styles = (FOLDER / "styles" / "article.css").read_text(encoding="utf-8") + boxes
    return {
        "/": ("text/html; charset=utf-8", page.encode()),
        "/article.css": ("text/css; charset=utf-8", styles.encode()),
    }
