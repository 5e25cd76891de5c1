"""What a publisher pastes. `base_url` is the service's, without a trailing slash."""

from html import escape
from urllib.parse import urlsplit

from whygrade.widget.assets import pinned_script
from whygrade.widget.reserved import reserved_style


def script_tag(base_url: str, pinned: bool = False) -> str:
    if not pinned:
        return f'<script async src="{escape(base_url)}/widget.js"></script>'
    path, integrity = pinned_script()
    source = f"{escape(base_url)}/{path}"
    return f'<script async src="{source}" integrity="{integrity}" crossorigin="anonymous"></script>'


def element_tag(
    base_url: str, slug: str, link_text: str, *, size: str = "pill", hype: bool = False, **attributes: str
) -> str:
    """Keywords are further attributes, with `as_of` for `as-of`. The style holds the badge's place."""
    named = {"claim": slug, "size": "" if size == "pill" else size, **attributes}
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value)}"' for name, value in named.items() if value
    )
    link = f'<a href="{escape(base_url)}/claims/{escape(slug)}">{escape(link_text)}</a>'
    return f'<why-grade{written}{" hype" * hype} style="{reserved_style(size, hype)}">{link}</why-grade>'


def policy_lines(base_url: str) -> str:
    """What a publisher adds to a Content-Security-Policy."""
    address = urlsplit(base_url)
    origin = f"{address.scheme}://{address.netloc}"
    return "\n".join(f"{directive} {origin};" for directive in ("script-src", "connect-src", "frame-src"))
