import re
from pathlib import Path

import pytest

from paravent.web.screens import rendering

STATIC = Path(rendering.__file__).parent.parent / "static"


@pytest.mark.parametrize(
    ("name", "initial"),
    [
        ("élise", "É"),
        ("Le Noyé", "N"),
        ("L’abbé", "A"),
        ("La", "L"),
        ("« Grosse » Berthe", "G"),
        ("<b>", "&lt;"),
        ('"', "&#34;"),
    ],
)
def test_an_emblem_bears_the_initial_of_the_name_past_its_article(name, initial):
    emblem = rendering.templates.get_template("parts/emblem.html").module.emblem

    assert f'data-initial="{initial}"' in emblem(name, 0)


def luminance(colour):
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (byte / 255 for byte in bytes.fromhex(colour))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_each_tint_has_its_own_shape_and_reads_on_paper_and_cards_in_both_themes():
    css = (STATIC / "emblem.css").read_text() + (STATIC / "base.css").read_text()
    pair = r": var\(--light, #(\w{6})\) var\(--dark, #(\w{6})\)"
    tints, grounds = re.findall("--tint" + pair, css), re.findall("--(?:paper|card)" + pair, css)

    assert (len(set(tints)), len(grounds)) == (8, 2)
    assert len(set(re.findall("--shape: (.*?);", css))) == 8 + 1  # and the NPCs'
    for tint in tints:
        for ground in grounds:
            for colours in zip(tint, ground, strict=True):
                darker, lighter = sorted(map(luminance, colours))
                assert (lighter + 0.05) / (darker + 0.05) >= 4.5, colours
