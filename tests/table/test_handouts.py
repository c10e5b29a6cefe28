from paravent.table.commands import Redo, Undo
from paravent.table.handouts import handouts_seen, may_see_image
from paravent.table.scenario_commands import HandOut, ReadHandouts


def readers(party, words):
    return [name for name, player in party.players.items() if player.can_read(words)]


def test_a_handout_goes_to_everyone_or_to_some_who_do_not_learn_of_each_other(camp):
    camp.gm.do(HandOut(text="Pour tous."))
    camp.gm.do(HandOut(text="Pour deux.", to=("Marcel", "Ysé")))

    assert readers(camp, "Pour tous.") == list(camp.players)
    assert readers(camp, "Pour deux.") == ["Marcel", "Ysé"]
    assert (camp["Ysé"].log[-1].to, camp.gm.log[-1].to) == ((), ("Marcel", "Ysé"))
    assert [each.view.handouts for each in (camp["Ysé"], camp.spectator)] == [2, 1]


def test_undo_takes_it_off_the_screens_with_its_image(camp):
    camp.gm.do(HandOut(text="![](image:carte)", to=("Marcel",)))

    def see_it():
        return [may_see_image(camp.state, camp[name].seat, "carte") for name in ("Marcel", "Ysé")]

    assert see_it() == [True, False]
    camp.gm.do(Undo())
    assert (see_it(), readers(camp, "carte")) == ([False, False], [])
    camp.gm.do(Redo())
    assert see_it() == [True, False]


def test_the_gm_sees_who_has_not_read_it_and_reading_is_no_act(camp):
    entry = camp.gm.do(HandOut(text="Psst.", to=("Marcel", "Ysé")))

    camp["Marcel"].do(ReadHandouts())

    [handout] = handouts_seen(camp.state, camp.gm.seat)
    assert handout.unread_by == ("Ysé",)
    assert [camp[name].view.unread for name in ("Marcel", "Ysé")] == [(), (entry.id,)]
    assert camp.gm.view.undo.id == entry.id


def test_an_empty_list_of_readers_is_refused_rather_than_taken_for_everyone(camp):
    for to in ((), ("Espion",)):
        assert camp.gm.is_refused(HandOut(text="Psst.", to=to)) == "bad_value"
