"""What a bot reads of the log: each entry worded in its language, from where it left off."""


def test_an_entry_has_its_text_in_the_answer_the_log_and_the_events(ravine, follow):
    french = ravine.player("Sarana")
    french.http.headers["Accept-Language"] = "fr"
    streams = follow(ravine), follow(french)

    answer = ravine.do("roll", character="Sarana", attribute="Force", dice=[6, 6])

    assert answer["text"].endswith(": critical failure")
    assert french.get("/log")["entries"][-1]["text"].endswith(": échec critique")
    for seat, stream in zip((ravine, french), streams, strict=True):
        event = stream.until(lambda event: event["log"]["entries"][-1]["id"] == answer["id"])
        assert event["log"] == seat.get("/log")


def test_the_text_is_one_line_and_is_not_stored(ravine):
    roll = ravine.do("roll", character="Sarana", attribute="Force")

    noted = ravine.do("note", entry=roll["id"], text="La corde\ncasse.")

    assert noted["text"] == "Note: La corde casse."
    assert roll["text"] not in str(ravine.get("/archive"))


def test_a_bot_reads_on_from_the_last_entry_that_it_knows(ravine):
    player = ravine.player("Sarana")
    known = ravine.do("roll", score=3)
    secret = ravine.do("roll", score=4, visibility="secret")
    later = [ravine.do("roll", score=score) for score in (2, 3, 4)]

    assert player.get(f"/log?after={known['id']}&limit=2")["entries"] == later[:2]
    assert ravine.get(f"/log?after={known['id']}")["entries"] == [secret, *later]
    assert player.get(f"/log?after={later[-1]['id']}")["entries"] == []
    assert player.http.get(f"{player.api}/log?after={secret['id']}").status_code == 422
