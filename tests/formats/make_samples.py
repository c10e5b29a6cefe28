"""Write samples of today's stored formats, for every later release to open.

    python -m tests.formats.make_samples tests/formats/N

Run it once for each new format. Samples that are already here must never be made again.
"""

import json
import sys
from contextlib import closing
from pathlib import Path

from pydantic_core import to_jsonable_python

from paravent.documents import read_sheet_file, sheet_shape, write_csv, write_yaml
from paravent.service import Service
from paravent.systems.ardeur import commands as ardeur
from paravent.systems.roll_under.commands import AddCondition, AskRoll, Roll
from paravent.table import commands as shared
from paravent.table import scenario_commands as told
from paravent.table.commands import Adjust
from tests.table.party import CAMP, RAVINE, Party, picture, scenario


def play_ardeur(camp):
    gm, marcel = camp.gm, camp["Marcel"]
    gm.do(shared.StartScene(title="Le camp", absent=("Ysé",)))
    gm.do(ardeur.SetRule(rule="several_contexts", value=True))
    gm.do(ardeur.AddQuickNpc(name="Troll", level=4, traits=("énorme",)))
    gm.do(shared.EditItem(character="Espion", item="cupide", known=True))
    gm.do(ardeur.AddContext(name="barricade", paid={"Marcel": 1, "Raoul": 1}))
    camp.duel("Espion: Discrétion + pas vu pas pris", "Chevalier: Guerre + Château")
    gm.do(ardeur.TakeWeakness(name="humilié"))
    secret = camp.act("Chevalier: Guerre", opposition=2, secret=True)
    gm.do(shared.Note(entry=secret.id, text="Il entend des pas."))
    gm.do(shared.Reveal(entry=secret.id))
    gm.do(ardeur.CauseTrouble(character="Marcel", weakness="ivrogne", note="Il ronfle."))
    gm.do(Adjust(character="Troll", by=-3, reason="Le soleil se lève."))
    gm.do(shared.Cancel(action=marcel.bids("Marcel: Bagarre")))
    gm.do(ardeur.EndAdventure(xp=2))
    marcel.do(ardeur.SpendXp(character="Marcel", item="Bagarre"))
    gm.do(shared.StartScene(title="L'auberge", cast=("Espion",)))
    gm.do(shared.Narrate(text="La salle est pleine."))
    camp["Ysé"].do(ardeur.Concede(character="Ysé"))
    camp.duel("Raoul: Bagarre + ivrogne + barricade", "Marcel: Bagarre + suffer ivrogne")
    gm.do(shared.RemoveCharacter(character="Troll"))
    for recall in (shared.Undo(), shared.Redo(), shared.Undo()):
        gm.do(recall)

    gm.do(shared.AddItem(character="Raoul", kind="patron", name="Saint Éloi", value=2))
    gm.do(shared.EditCharacter(character="Espion", secret_notes="Sert la reine."))
    gm.do(shared.EditNotepad(text="Le Troll dort le jour."))
    gm.do(shared.EditNotepad(text="Le Troll dort."))
    gm.do(shared.EndSession())
    play_a_scenario(camp)

    # Left pending
    camp["Raoul"].do(ardeur.SpendMargin(choice="drain"))
    prayer = "Raoul: Bagarre + surnaturel + patron"
    camp.plays(prayer, difficulty=3, dice=(1, 4, 2), intent="Éteindre les lampes")
    gm.do(ardeur.PassHand(to="Marcel"))
    marcel.do(ardeur.CauseTrouble(character="Marcel", weakness="ivrogne"))
    action = marcel.bids("Marcel: Bagarre + tabouret", against="Raoul", description="À moi !")
    gm.do(ardeur.Refuse(action=action, character="Marcel", lines=("tabouret",), reason="Cassé."))
    gm.do(ardeur.OpenAction(character="Chevalier", theme="Guerre", difficulty=5, hidden=True))
    gm.do(ardeur.OpenAction(character="Isambert", difficulty=3))


def play_a_scenario(camp):
    gm, scenarios = camp.gm, camp.service.scenarios
    image = scenarios.add_image(gm.seat, picture())
    gm.do(scenario("le-sel-des-morts.md"))
    gm.do(told.HandOut(text=f"La carte ![](image:{image})", to=("Chevalier", "Marcel")))
    camp["Marcel"].do(told.ReadHandouts())
    gm.do(told.EditCounter(counter="Colère du village", by=2))
    gm.do(told.Throw(count=2))
    unseen = camp.act("Perrette: ", difficulty=1, secret=True)
    gm.do(shared.EditCharacter(character="Perrette", name="La saunière", portrait=image))
    gm.do(shared.Reveal(entry=unseen.id))
    gm.do(Adjust(character="Espion", out=True))
    gm.do(ardeur.DeclareWon())
    gm.do(shared.EditCharacter(character="La noyée", shown=True))
    gm.do(shared.Unmask(character="La noyée"))


def play_2d6(ravine):
    gm, sarana = ravine.gm, ravine["Sarana"]
    gm.do(shared.StartScene(title="Le ravin", page=gm.do(told.AddPage(title="Le ravin")).id))
    gm.do(told.AddCounter(name="Rations", value=3, character="Sarana"))
    gm.do(AddCondition(character="Maëlle", name="Faim", modifier=-1))
    fall = sarana.do(Roll(character="Sarana", attribute="Force", dice=(6, 6)))
    gm.do(shared.Note(entry=fall.id, text="cheville tordue", pin=True))
    sarana.do(Roll(character="Sarana", attribute="Esprit", advantage=True, visibility="private"))
    gm.do(Roll(score=3, visibility="secret", reason="Embuscade"))
    sarana.do(Roll(character="Sarana", attribute="Force", dice=(1, 6), intent="Remonter"))
    gm.do(AskRoll(characters=("Sarana", "Maëlle"), attribute="Esprit", intent="Entendre l'eau"))
    gm.do(AskRoll(character="Maëlle", attribute="Dextérité", disadvantage=True))


def seen_from(service, seat):
    return to_jsonable_python(
        {"view": service.play.view(seat), "log": service.play.whole_log(seat)}
    )


def main(folder):
    folder.mkdir()
    expected = {}
    with closing(Service(str(folder / "tables.sqlite"))) as service:
        for system, sheets, play in (("ardeur", CAMP, play_ardeur), ("2d6", RAVINE, play_2d6)):
            party = Party(service, sheets, system)
            play(party)
            link = service.seats.link(party.gm.seat, sheets.characters[0].name)
            archive = b"".join(service.tables.export(party.gm.seat))
            (folder / f"{system}.archive.json").write_bytes(archive)
            (folder / f"{system}.yaml").write_text(write_yaml(sheets), encoding="utf-8")
            (folder / f"{system}.csv").write_bytes(write_csv(sheets))
            expected[system] = {
                "sheets": sheet_shape(read_sheet_file(folder / f"{system}.yaml").sheets),
                "gm": seen_from(service, party.gm.seat),
                "token": link.token,
                "player": seen_from(service, service.seats.opened_by(link.token).seat),
            }
    text = json.dumps(expected, ensure_ascii=False)
    (folder / "expected.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
