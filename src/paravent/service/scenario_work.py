"""What a server hands to `HeavyWork` for a scenario. The terminal calls it directly."""

import re
from base64 import b64encode

from paravent.documents import images
from paravent.documents.drafts import Corrections
from paravent.documents.scenario_reading import ScenarioReading, read_scenario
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
    text = scenario_markdown(pages, dict(zip(ids, sheets_of(table).characters, strict=True)))

    def embedded(named: re.Match[str]) -> str:
        """So that the file has its images at another table too."""
        for content in service.scenarios.images(gm, [named[1]]):
            return f"](data:{images.media_type(content)};base64,{b64encode(content).decode()})"
        return named[0]

    return re.sub(r"\]\(image:(\w+)\)", embedded, text)


def add_image(service: Service, gm: Seat, content: bytes) -> str:
    return service.scenarios.add_image(gm, images.reduced(content))
