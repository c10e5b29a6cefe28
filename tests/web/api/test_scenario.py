"""An adventure, its images and its handouts, through the API."""

from io import BytesIO

import pytest
from PIL import Image

from tests.serving import Seat
from tests.table.party import SCENARIOS, picture
from tests.web.api.reading import refusal


def upload(gm, path, content):
    return gm.http.post(f"{gm.api}/{path}", content=content)


def kept(gm, content):
    return upload(gm, "images", content).raise_for_status().json()["id"]


def fetched(seat, id):
    return seat.http.get(f"{seat.api}/images/{id}")


def test_a_file_becomes_pages_that_only_the_gm_reads(camp):
    answer = upload(camp, "scenario", (SCENARIOS / "le-sel-des-morts.md").read_bytes()).json()

    top, truth, _places, dyke, *_ = camp.get("/scenario")["pages"]
    assert (answer["entry"]["kind"], answer["warnings"]) == ("pages", [])
    assert (top["parent"], truth["parent"], dyke["contexts"]) == (
        None,
        top["id"],
        {"marée montante": 2},
    )
    marcel = camp.player("Marcel")
    assert refusal(marcel.http.get(f"{camp.api}/scenario")) == (403, "not_allowed")


@pytest.mark.parametrize(
    ("content", "refused"),
    [
        (b" \n", (422, "bad_sheet")),
        (picture(), (422, "bad_sheet")),
        (b"# Long\n" + b"mot " * 30_000, (413, "too_large")),
        (b"".join(b"# Page %d\n" % n for n in range(2001)), (422, "out_of_range")),
    ],
    ids=["empty", "a picture", "a long page", "many pages"],
)
def test_a_bad_file_is_refused_and_stores_nothing(camp, content, refused):
    assert refusal(upload(camp, "scenario", content)) == refused
    assert camp.get("/scenario") == {"pages": []}


def test_an_image_is_turned_upright_reduced_and_stripped_of_its_metadata(camp):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Chez moi"})  # a quarter turn, and the camera's maker

    content = fetched(camp, kept(camp, picture((4000, 1000), format="JPEG", exif=exif))).content

    assert Image.open(BytesIO(content)).size == (500, 2000)
    assert b"Chez moi" not in content


def test_what_is_no_image_or_has_too_many_pixels_is_refused(camp):
    huge = BytesIO()
    Image.new("1", (8000, 8000)).save(huge, "PNG")

    assert refusal(upload(camp, "images", b"<svg xmlns='http://www.w3.org/2000/svg'/>"))[0] == 422
    assert refusal(upload(camp, "images", huge.getvalue())) == (413, "too_large")


def test_an_image_that_a_seat_may_not_see_is_like_one_that_does_not_exist(camp):
    marcel, raoul, id = camp.player("Marcel"), camp.player("Raoul"), kept(camp, picture())
    nothing = fetched(marcel, "0" * 24)
    assert (fetched(marcel, id).status_code, fetched(marcel, id).text) == (404, nothing.text)

    camp.do("hand_out", text=f"![](image:{id})", to=["Marcel"])
    assert [fetched(seat, id).status_code for seat in (marcel, raoul)] == [200, 404]
    assert [len(seat.get("/handouts")["handouts"]) for seat in (marcel, raoul)] == [1, 0]

    camp.do("edit_character", character="Espion", portrait=id)
    assert fetched(raoul, id).status_code == 404
    camp.do("edit_character", character="Espion", shown=True)
    assert fetched(raoul, id).status_code == 200


def test_an_archive_holds_the_pages_and_the_images(server, camp):
    id = kept(camp, picture())
    camp.do("add_page", title="La carte", text=f"![](image:{id})")
    archive = camp.http.get(f"{camp.api}/archive").content

    copy = Seat(server, server.host.post(f"/api/v1/archives?name={id}", content=archive).json())

    assert copy.get("/scenario") == camp.get("/scenario")
    assert fetched(copy, id).content == fetched(camp, id).content


def test_the_log_can_be_searched(camp):
    camp.do("narrate", text="Un œuf de dragon.")

    assert [entry["story"] for entry in camp.get("/log?q=OEUF")["entries"]] == ["Un œuf de dragon."]


def test_what_is_typed_in_a_page_counts_as_it_would_in_a_file(camp):
    text = "Contexte : ténèbres +1\n\n### Odon\n- Rusé +3\n- Ardeur 8\n"
    page = camp.do("add_page", title="La cave", text=text)["id"]
    camp.do("add_item", character="Odon", kind="trait", name="borgne", value=1)

    edited = "Compteur : Feu 0/4\n" + text.replace("+1", "+3") + "- Alias : Frère Luc"
    camp.do("edit_page", page=page, text=edited)

    [written], view = camp.get("/scenario")["pages"], camp.get()
    odon = next(each for each in view["characters"] if each["name"] == "Odon")
    assert (written["cast"], written["contexts"]) == ([odon["id"]], {"ténèbres": 3})
    assert (odon["alias"], odon["traits"]) == ("Frère Luc", {"Rusé": 3, "borgne": 1})
    assert (view["counters"], odon["shown"]) == ({"Feu": 0}, False)
    camp.do("undo")
    assert camp.get("/scenario")["pages"][0]["text"] == edited


def test_the_download_takes_its_images_to_another_table(server, camp):
    noise = Image.effect_mandelbrot((300, 200), (-2, -1, 1, 1), 200)
    photo = Image.merge(
        "RGB", [noise, noise.rotate(90), Image.linear_gradient("L").resize(noise.size)]
    )
    photo.save(file := BytesIO(), "PNG")
    sent = (camp.http.post(f"{camp.api}/images", content=c) for c in (picture(), file.getvalue()))
    ids = [each.json()["id"] for each in sent]
    camp.do("add_page", title="Cartes", text="\n\n".join(f"![](image:{id})" for id in ids))
    other = server.table()

    download = camp.http.get(f"/t/{camp.table}/scenario.md").content
    other.http.post(f"{other.api}/scenario", content=download).raise_for_status()

    assert other.get("/scenario")["pages"][0]["text"] == camp.get("/scenario")["pages"][0]["text"]
    assert [other.http.get(f"{other.api}/images/{id}").status_code for id in ids] == [200, 200]
