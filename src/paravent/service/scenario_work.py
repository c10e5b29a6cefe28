"""What a server hands to `HeavyWork` for a scenario. The terminal calls it directly."""

from paravent.documents import images
from paravent.documents.review import Corrections
from paravent.documents.scenario import ScenarioReading, read_scenario
from paravent.documents.scenario_writing import scenario_markdown
from paravent.service import Service
from paravent.systems.sheet_export import sheets_of
from paravent.table.seat import Seat
from paravent.table.sheet_loading import known_scores


def read(
    service: Service, gm: Seat, content: bytes, name: str, corrections: Corrections | None = None
) -> ScenarioReading:
    table = service.play.view(gm)
    known = known_scores(table.characters)
    return read_scenario(
        content, system=table.system, name=name, known=known, corrections=corrections
    )


def markdown(service: Service, gm: Seat) -> str:
    pages, table = service.scenarios.pages(gm), service.play.view(gm)
    ids = (each.id for each in table.characters)
    return scenario_markdown(pages, dict(zip(ids, sheets_of(table).characters, strict=True)))


def add_image(service: Service, gm: Seat, content: bytes) -> str:
    return service.scenarios.add_image(gm, images.reduced(content))
