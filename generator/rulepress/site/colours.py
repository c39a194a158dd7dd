"""A book's colours, shaded until everything that is written in or on them can be read."""

import colorsys

from ..model import Appearance

# Of the backgrounds in assets/styles/theme.css, those on which a link stands out least.
_DARKEST_PAPER, _LIGHTEST_NIGHT = "#f3ddd3", "#4a3c14"
_WHITE, _BLACK = "#ffffff", "#000000"
_READABLE = 4.6  # WCAG's AA asks for a contrast of 4.5


def css_colours(appearance: Appearance) -> dict[str, str]:
    """Return the CSS variables that replace the theme's own, by name."""
    colours: dict[str, str] = {}
    if primary := appearance.primary:
        ink = max(_WHITE, _BLACK, key=lambda each: _contrast(each, primary))
        colours |= {"--rp-primary": primary, "--rp-on-primary": ink}
    if accent := appearance.accent or primary:
        colours["--rp-accent-light"] = _readable(accent, on=_DARKEST_PAPER, towards=0)
        colours["--rp-accent-dark"] = _readable(accent, on=_LIGHTEST_NIGHT, towards=1)
    return colours


def _readable(colour: str, on: str, towards: int) -> str:
    """Return the nearest readable shade of the hue, going towards black (0) or white (1)."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    steps = (lightness + (towards - lightness) * step / 100 for step in range(101))
    shades = (_hex(colorsys.hls_to_rgb(hue, each, saturation)) for each in steps)
    return next(shade for shade in shades if _contrast(shade, on) >= _READABLE)


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else float(((each + 0.055) / 1.055) ** 2.4)
        for each in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _hex(channels: tuple[float, float, float]) -> str:
    return "#" + bytes(round(each * 255) for each in channels).hex()
