import pytest

from whygrade.widget.tones import TONES


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", TONES)
def test_text_in_every_tone_has_wcag_aa_contrast(name):
    for colours, paper in zip(TONES[name], ("#ffffff", "#1c1f24"), strict=True):
        pairs = [(colours.fg, colours.bg), (colours.fg, paper), (colours.on_solid, colours.solid)]
        assert min(contrast(*pair) for pair in pairs) >= 4.5
