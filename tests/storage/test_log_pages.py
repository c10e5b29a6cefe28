from paravent.service import play
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import StartScene
from tests.table.party import RAVINE, Party, refusal_of


def test_the_log_after_an_entry_holds_what_that_seat_may_read_oldest_first(service):
    ravine = Party(service, RAVINE)
    gm, player = ravine.gm.seat, ravine["Sarana"].seat
    first, secret, third, last = (
        ravine.gm.do(Roll(score=3, visibility=visibility)).id
        for visibility in ("public", "secret", "public", "public")
    )

    def ids(seat, **bounds):
        return [entry.id for entry in service.play.log(seat, **bounds).entries]

    assert ids(gm, after=first) == [secret, third, last]
    assert ids(gm, after=first, before=last) == [secret, third]
    assert ids(player, after=first, limit=1) == [third]
    assert ids(player, after=last) == []
    assert refusal_of(ids, player, after=secret).code == "unknown_name"


def test_the_recent_scenes_start_with_a_scene_unless_they_are_too_long(service, monkeypatch):
    ravine = Party(service, RAVINE)
    for title in ("Un", "Deux", "Trois"):
        ravine.gm.do(StartScene(title=title))
        ravine.gm.do(Roll(score=3, visibility="secret"))
    gm, player = ravine.gm.seat, ravine["Sarana"].seat
    log = service.play.whole_log(gm)

    assert service.play.recent_scenes(gm, 2) == log[-4:]
    assert service.play.recent_scenes(gm, 4) == log
    assert [entry.title for entry in service.play.recent_scenes(player, 2)] == ["Deux", "Trois"]
    monkeypatch.setattr(play, "RECENT_ENTRIES", 3)
    assert service.play.recent_scenes(gm, 3) == log[-3:]
