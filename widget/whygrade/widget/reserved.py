"""The box that a badge holds from the start, so that nothing on the page moves when its grade arrives."""

# Width and height in CSS pixels, by `size`, and by size with the `hype` attribute.
BOXES = {
    "inline": (220, 22),
    "inline hype": (380, 22),
    "pill": (264, 32),
    "pill hype": (264, 54),
    "card": (420, 280),
    "card hype": (420, 308),
}


def reserved_style(size: str, hype: bool = False) -> str:
    """For the publisher's page. Until the script runs, it keeps the link inside the tag within the box."""
    width, height = BOXES[f"{size} hype" if hype else size]
    return (
        f"display:inline-block;vertical-align:middle;width:{width}px;max-width:100%;min-height:{height}px;"
        "font-size:13px;line-height:1.5;white-space:nowrap;overflow:hidden;text-overflow:ellipsis"
    )


def reserved_css() -> str:
    """The same boxes for the element's own stylesheet, where the pill is the default."""
    selectors = {"pill": "", "inline": "[size=inline]", "card": "[size=card]"}
    return "".join(
        f":host({selector}{'[hype]' * bool(hype)}){{width:{width}px;min-height:{height}px}}"
        for size, selector in selectors.items()
        for hype in ("", " hype")
        for width, height in [BOXES[size + hype]]
    ).replace(":host()", ":host")
