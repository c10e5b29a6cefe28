"""The example table of each system."""

from pathlib import Path

from paravent.core.sheets import System
from paravent.documents import read_sheet_file
from paravent.documents.scenario_reading import read_scenario
from paravent.service import Service
from paravent.service.tables import Visitor
from paravent.table.commands import StartScene
from paravent.table.seat import Seat

NAMES: dict[System, str] = {"ardeur": "Le col des Trois-Veuves", "2d6": "Le phare éteint"}
_SCENES: dict[System, str] = {"ardeur": "Le péage, à la nuit tombante", "2d6": "La grève, à l’aube"}
_FOLDER = Path(__file__).parent.parent / "examples"


def create_example(
    service: Service, name: str, system: System, visitor: Visitor | None, key: str | None = None
) -> Seat:
    gm = service.tables.create(
        name, read_sheet_file(_FOLDER / f"{system}.yaml").sheets, visitor, key
    )
    # With keys, so that each is done once if the table is asked for again.
    scenario = read_scenario((_FOLDER / f"{system}.md").read_bytes(), system=system).scenario
    service.scenarios.load(gm, scenario, key="example scenario")
    service.play.do(gm, StartScene(title=_SCENES[system]), key="example")
    return gm
