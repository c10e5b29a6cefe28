"""The check that follows each build. It reaches whatever PyInstaller could have left out."""

import json
import shutil

from bundle import ROOT
from bundle.conda import SOUND_SQLITE
from bundle.program import Program, Running, running

CASES = ROOT / "tests" / "cases"


def check(program: Program) -> None:
    _read_each_kind_of_sheet_file(program)
    with running(program) as server:
        assert "Créer la table" in server.host.get("/").text
        _play(server, "2d6", type="roll", character="Anouk", attribute="Vigueur")
        act = {"character": "Isaure", "bid": {"theme": "Pistage"}, "difficulty": 2}
        table = _play(server, "ardeur", type="act", **act)
        _work_in_a_child_process(server, table)
        _load_a_document_and_an_image(server, table)
        archive = server.host.get(f"/api/v1/tables/{table}/archive").content
        server.host.post("/api/v1/archives?name=Copie", content=archive)
        backup = server.host.get("/server/backup").content
        _check_sqlite(backup)
        server.host.post("/server/restore", content=backup)
        second_double_click = program.run()
        assert f":{server.port}/host/".encode() in second_double_click


def _read_each_kind_of_sheet_file(program: Program) -> None:
    for name in ("camp.yaml", "camp.xlsx", "camp-excel-fr.csv"):
        shutil.copy(CASES / "sheets" / name, program.folder)
        assert "Ysé" in str(json.loads(program.run("sheets", name, "--json")))
    for name in ("word.docx", "writer.odt", "document.pdf"):
        shutil.copy(CASES / "documents" / name, program.folder)
        assert json.loads(program.run("sheets", name, "--json"))["characters"]


def _load_a_document_and_an_image(server: Running, table: str) -> None:
    api = f"/api/v1/tables/{table}"
    server.host.post(f"{api}/scenario", content=(CASES / "documents" / "word.docx").read_bytes())
    picture = (ROOT / "docs" / "screenshots" / "phone.png").read_bytes()
    image = server.host.post(f"{api}/images", content=picture).json()["id"]
    assert server.host.get(f"{api}/images/{image}").headers["content-type"].startswith("image/")


def _check_sqlite(database: bytes) -> None:
    """A file's header holds the version that wrote it."""
    number = int.from_bytes(database[96:100])
    version = number // 1_000_000, number // 1000 % 1000, number % 1000
    print("  SQLite", ".".join(map(str, version)))
    assert version >= SOUND_SQLITE


def _play(server: Running, system: str, **command: object) -> str:
    new = {"name": system, "system": system, "example": True}
    table = server.host.post("/api/v1/tables", json=new).json()["table"]
    entry = server.host.post(f"/api/v1/tables/{table}/commands", json=command).json()
    assert entry["id"] in server.host.get(f"/t/{table}").text
    print(f"  {system}: {entry['outcome']}")
    return table


def _work_in_a_child_process(server: Running, table: str) -> None:
    large = "characters:\n" + "".join(f"- {{name: Garde {n}, ardeur: 3}}\n" for n in range(400))
    large += "#" * 100_000
    assert "Garde 399" in server.host.post(f"/t/{table}/sheets/preview", content=large).text
