from paravent.server.live.pieces import gathering, remembered


class Drawing:
    def __init__(self):
        self.count = 0

    def __call__(self, word):
        def draw():
            self.count += 1
            return f"<b>{word}</b>"

        return remembered(self, (word,), draw)


def test_a_piece_is_drawn_once_while_some_screen_holds_it_and_forgotten_after():
    drawing = Drawing()
    with gathering() as screen:
        drawing("l’épée")

    assert (drawing("l’épée"), drawing.count) == ("<b>l’épée</b>", 1)
    screen.clear()
    assert (drawing("l’épée"), drawing.count) == ("<b>l’épée</b>", 2)


def test_one_seats_piece_is_never_shown_to_a_seat_that_sees_something_else():
    drawing = Drawing()
    with gathering():
        assert [drawing("secret"), drawing("public")] == ["<b>secret</b>", "<b>public</b>"]


def test_a_piece_keeps_the_pieces_that_it_is_made_of():
    drawing = Drawing()
    with gathering():
        remembered("log", (1,), lambda: drawing("first"))
        remembered("log", (2,), lambda: drawing("first") + drawing("second"))

    assert drawing.count == 2
