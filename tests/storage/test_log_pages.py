from pydantic_core import to_json

from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import StartScene, Undo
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


def test_where_we_stopped_starts_three_scenes_ago(service):
    ravine = Party(service, RAVINE)
    for title in ("Un", "Deux", "Trois", "Quatre"):
        ravine.gm.do(StartScene(title=title))
        ravine.gm.do(Roll(score=3, visibility="secret"))

    read = service.story.latest_scenes(ravine["Sarana"].seat)

    assert [entry.title for entry in read] == ["Deux", "Trois", "Quatre"]


def test_a_mark_is_true_or_false_although_sqlite_keeps_a_number(service):
    ravine = Party(service, RAVINE)
    ravine.gm.do(Roll(score=3))
    ravine.gm.do(Undo())

    *_before, roll, undo = service.play.log(ravine.gm.seat).entries

    assert to_json([roll.undone, undo.undone]) == b"[true,false]"
