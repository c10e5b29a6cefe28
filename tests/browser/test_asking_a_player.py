"""The game master is never left waiting for a player who cannot see the question."""


def test_a_secret_action_with_a_bare_theme_is_not_asked_of_a_player(camp, laptop):
    gm = laptop(camp.path)
    gm.play_for("Chevalier")
    gm.extras()
    gm.choose("Guerre", "Action secrète", within=".composer")

    gm.press("Demander au joueur")

    gm.sees("Aucun joueur ne voit une action secrète", within=".composer")
    assert camp.get()["pending"] == []
