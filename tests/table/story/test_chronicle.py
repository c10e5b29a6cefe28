import pytest

from paravent.systems.ardeur.commands import ActNow, BidLines, SetRule, SpendMargin
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import AddItem, Adjust, EditItem, Note, Reveal, StartScene, Undo
from paravent.table.story.chronicle import chapters, chronicle_markdown, entry_markdown

LUNGE = ActNow(
    character="Bastien",
    bid=BidLines(theme="Escrime", traits=("panache",), description="Je salue.\nJe me fends."),
    against="Capitaine Morvan",
    opponent_bid=BidLines(theme="Escrime"),
)


def outline(entries):
    return [(each.title, [entry.kind for entry in each.entries]) for each in chapters(entries)]


def test_the_story_goes_scene_by_scene_without_bookkeeping_or_what_was_undone(col):
    col.do(
        StartScene(title="Le péage"),
        LUNGE,
        SpendMargin(choice="skip"),
        SetRule(rule="open_bids", value=True),
        AddItem(character="Isaure", kind="tool", name="arc", value=2),
        Adjust(character="Isaure", by=1),
        StartScene(title="Faux départ"),
        LUNGE,
        Undo(),
        Undo(),
        EditItem(character="Capitaine Morvan", item="superstitieux", known=True),
        StartScene(title="La nuit"),
        Adjust(character="Isaure", by=1, reason="Un feu."),
    )

    assert outline(col.log()) == [
        (None, ["sheet"]),
        ("Le péage", ["action", "sheet"]),
        ("La nuit", ["adjust"]),
    ]


def test_an_action_is_posted_with_its_description_its_sums_and_its_consequence(col):
    col.do(Note(entry=col.do(LUNGE).id, text="La barrière se lève."))

    assert entry_markdown(col.log()[-1]) == (
        "> **Bastien** — Je salue.  \n"
        "> Je me fends.\n\n"
        "**Bastien beats Capitaine Morvan, margin 3**  \n"
        "*Bastien: Escrime 3 + panache 2 = 5 · Capitaine Morvan: Escrime 2*\n\n"
        "Consequence: La barrière se lève."
    )


def test_a_secret_enters_the_public_story_once_revealed_and_in_its_place(phare):
    def story():
        return chronicle_markdown("Phare", phare.log(public=True))

    secret = phare.do(Roll(score=3, visibility="secret", note="Un guetteur."))
    phare.do(StartScene(title="Plus tard"))

    assert "guetteur" not in story()
    assert "(secret)" in chronicle_markdown("Phare", phare.log())
    phare.do(Reveal(entry=secret.id))
    assert story().count("guetteur") == 1
    assert story().index("guetteur") < story().index("## Plus tard")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("<script>&amp;", r"\<script\>\&amp;"),
        ("![a](http://b) `c` *d* _e_", r"!\[a\](http\://b) \`c\` \*d\* \_e\_"),
        ("# a | b \\", r"\# a \| b \\"),
        ("    - a", r"\- a"),
        ("12. a", r"12\. a"),
        ("===", r"\==="),
        ("> a", r"\> a"),
        ("\x1b[2Ja\u202e", "�\\[2Ja�"),
    ],
    ids=ascii,
)
def test_what_a_user_typed_is_never_markup(phare, typed, written):
    roll = phare.do(Roll(score=3, reason=typed, note=f"first\n\n{typed}"))

    post = entry_markdown(roll).splitlines()

    assert (post[0], post[-1]) == (f"> {written}", written)
    assert chronicle_markdown(typed, []) == f"# {written}\n"
