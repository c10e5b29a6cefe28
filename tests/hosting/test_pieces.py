import json

from paravent.server.live.pieces import assembled, gathering, remembered


class Drawing:
    def __init__(self):
        self.count = 0

    def __call__(self, word):
        def draw():
            self.count += 1
            return f"<b>{word}</b>"

        return remembered(self, (word,), draw)


def update(draw):
    with gathering() as pieces:
        return json.loads(assembled(draw())), pieces


def test_a_piece_is_drawn_once_while_some_screen_holds_it_and_forgotten_after():
    drawing = Drawing()
    _html, screen = update(lambda: drawing("épée"))

    assert (update(lambda: drawing("épée"))[0], drawing.count) == ("<b>épée</b>", 1)
    screen.clear()
    assert (update(lambda: drawing("épée"))[0], drawing.count) == ("<b>épée</b>", 2)


def test_one_seats_piece_is_never_shown_to_a_seat_that_sees_something_else():
    drawing = Drawing()

    screens = [update(lambda word=word: drawing(word)) for word in ("secret", "public")]

    assert [html for html, _pieces in screens] == ["<b>secret</b>", "<b>public</b>"]


def test_an_update_is_the_very_text_of_a_page_drawn_whole():
    drawing = Drawing()

    def page():
        log = remembered("log", (), lambda: f"{drawing(1)}\n’{drawing(2)}")
        return f'<p id="0">\\u00000\\u0000{log}{drawing(1)}</p>'

    assert update(page)[0] == page()
