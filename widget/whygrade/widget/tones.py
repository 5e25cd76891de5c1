"""The colours of a verdict's tone, for the element, the SVG badge and the pages alike."""

from typing import NamedTuple


class Colours(NamedTuple):
    """`fg` is text on the tint `bg` or on the page, and `on_solid` is text on `solid`."""

    fg: str
    bg: str
    solid: str
    on_solid: str


class Tone(NamedTuple):
    light: Colours
    dark: Colours


TONES = {
    "good": Tone(
        Colours("#14583a", "#e6f4ec", "#1c7249", "#ffffff"),
        Colours("#9fe0bb", "#14291f", "#5cc08b", "#0b1a12"),
    ),
    "caution": Tone(
        Colours("#6b4700", "#fdf3dc", "#8f6100", "#ffffff"),
        Colours("#f2d08a", "#2e2410", "#dcab45", "#1f1705"),
    ),
    "neutral": Tone(
        Colours("#3d4653", "#eff1f4", "#5b6675", "#ffffff"),
        Colours("#ccd3dd", "#23272e", "#9aa5b4", "#14171b"),
    ),
    "negative": Tone(
        Colours("#7c3514", "#fcece2", "#a8481b", "#ffffff"),
        Colours("#f5bd9e", "#321e14", "#e58f62", "#220f06"),
    ),
    "danger": Tone(
        Colours("#8f1526", "#fde8ea", "#b81d33", "#ffffff"),
        Colours("#ffb3bb", "#38161b", "#f57f8d", "#26080c"),
    ),
}


def tones_css() -> str:
    """Sets --tone-fg, --tone-bg, --tone-solid and --tone-on-solid under each `data-tone`."""
    return "".join(f'[data-tone="{name}"]{{{_properties(tone)}}}\n' for name, tone in TONES.items())


def _properties(tone: Tone) -> str:
    return ";".join(
        f"--tone-{role.replace('_', '-')}:light-dark({light},{dark})"
        for role, light, dark in zip(Colours._fields, tone.light, tone.dark, strict=True)
    )
