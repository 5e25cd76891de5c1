"""The box that a badge holds from the start, so that nothing on the page moves when its grade arrives."""

# Width and height in CSS pixels, by `size`, and by size with the `hype` attribute.
BOXES = {
    "inline": (196, 22),
    "inline hype": (288, 22),
    "pill": (264, 32),
    "pill hype": (264, 54),
    "card": (380, 208),
    "card hype": (380, 238),
}

RESERVED = {size: (f"min({width}px,100%)", f"{height}px") for size, (width, height) in BOXES.items()}


def reserved_style(size: str, hype: bool = False) -> str:
    width, height = RESERVED[f"{size} hype" if hype else size]
    return f"display:inline-block;vertical-align:middle;min-width:{width};min-height:{height}"


def reserved_css() -> str:
    """The same boxes for the element's own stylesheet, where the pill is the default."""
    selectors = {"pill": "", "inline": "[size=inline]", "card": "[size=card]"}
    return "".join(
        f":host({selector}{'[hype]' * hype}){{{reserved_style(size, hype)}}}".replace(":host()", ":host")
        for size, selector in selectors.items()
        for hype in (False, True)
    )
