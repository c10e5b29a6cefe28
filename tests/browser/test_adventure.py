"""A whole adventure by taps alone: at a full table, then by the game master on one phone."""

from contextlib import contextmanager

from playwright.sync_api import expect

RENAUD, GHOST = "Renaud de Vaux-la-Pierre", "Le Noyé"
RESOLVE = "Tout valider et résoudre"


class Table:
    """The game master plays whoever has no phone. `seat` only reads what the taps have done."""

    def __init__(self, seat, gm, phones, television=None):
        self.seat, self.gm, self.phones = seat, gm, phones
        self.guests = [*phones.values(), *filter(None, [television])]

    def screen_of(self, name):
        return self.phones.get(name, self.gm)

    def all_see(self, *texts):
        for screen in (*self.guests, self.gm):
            screen.sees(*texts)

    def sheet(self, name):
        return next(each for each in self.seat.get()["characters"] if each["name"] == name)

    def line(self, character, name):
        item = next(item for item in self.sheet(character)["items"] if item["name"] == name)
        return item["value"], item["xp"]

    @contextmanager
    def tab(self, name):
        self.gm.tab(name)
        yield self.gm
        self.gm.tab("Scène")

    @contextmanager
    def playing(self, name):
        if name in self.phones:
            yield self.phones[name]
        else:
            self.gm.play_for(name)
            yield self.gm
            self.gm.close_panel()

    def resolve(self, dice=None):
        if dice:
            self.gm.real_dice(dice.split(), ".pending")
        self.gm.press(RESOLVE)

    def scores(self, *scores):
        latest = self.gm.within("#log .action-entry:not(.undone)").first
        expect(latest.locator(".sum > strong")).to_have_text(list(map(str, scores)))

    def attack(self, name, *chips, answer, intent="", dice=None, aura=False):
        gm, screen = self.gm, self.screen_of(name)
        if screen is gm:
            gm.play_for(name)
        foe = next(c["name"] for c in self.seat.get()["characters"] if c["on_stage"] and c["npc"])
        screen.extras()
        screen.choose(*chips, within=".composer")
        screen.type("Intention", intent, ".composer")
        if screen is gm:
            gm.choose(foe, within=".targets")
            for chip in gm.within(".composer .answer label").filter(visible=True).all():
                chip.get_by_role("checkbox").set_checked(answer in chip.inner_text())
            if aura:
                gm.choose("aura favorable")
            if dice:
                gm.real_dice(dice.split())
            gm.press("Résoudre")
            gm.is_back()
            return
        screen.press(f"Contre {foe}")
        gm.within(".pending .answer").filter(has_text=answer).click()
        if aura:
            gm.press("aura favorable")
            expect(gm.within("[aria-pressed=true]")).to_have_count(1)
        self.resolve(dice)

    def answer(self, name, *chips):
        if name in self.phones:
            expect(self.phones[name].within(".summons")).to_be_visible()
        else:
            self.gm.follow(f"Miser pour {name}")
            self.gm.sees(name, within=".playing > header")
        self.screen_of(name).extras()
        self.screen_of(name).bid(*chips)
        self.gm.is_back()

    def wound(self, name):
        self.gm.press("Faire perdre")
        self.screen_of(RENAUD).type("Ou une nouvelle faiblesse", name)
        self.screen_of(RENAUD).press("Prendre la faiblesse")
        return self.sheet(RENAUD)["weaknesses"][name]


def test_from_a_laptop_three_phones_and_a_television(server, laptop, join):
    seat = server.table("abbaye.yaml")
    phones = {name: join(seat, name) for name in ("Aldric", RENAUD, "Azalaïs")}
    television = laptop(seat.path).open(f"/t/{seat.table}/tv")

    play(Table(seat, laptop(seat.path), phones, television))


def test_by_the_game_master_alone_on_one_phone(server, phone):
    seat = server.table("abbaye.yaml")

    play(Table(seat, phone(seat.path), {}))


def play(table):
    the_ford(table)
    the_pond(table)
    afterwards(table)


def the_ford(t):
    gm = t.gm
    gm.next_scene("Le gué", hidden=["Routiers"], absent=["Perrin"])
    with t.tab("Personnages"):
        gm.press("Montrer Routiers")
    with t.tab("Journal"):
        gm.type("Récit", "Des hommes sortent des roseaux.")
        gm.press("Raconter", "#narration")
        t.all_see("Des hommes sortent des roseaux.")
    for phone in t.phones.values():
        phone.sees("Contre Routiers", within=".composer footer")

    with t.playing(RENAUD) as renaud:
        renaud.unfold("Autres actions" if renaud is gm else "Jouer une faiblesse")
        renaud.type("Contexte à acheter", "dos au mur")
        renaud.type(RENAUD, "1", "[id^=buy-context]")
        renaud.press("Acheter le contexte")
    with t.playing("Azalaïs") as azalais:
        for _point in range(2):
            azalais.press("Ajouter 1")
        azalais.sees("dos au mur +3 offert", within=".composer")
    gm.has_ardeur(Renaud=5, Azalaïs=4)

    with t.tab("Personnages"):
        gm.unfold("Faire tourner la main")
        gm.press("Donner la main à Renaud")
    t.attack(RENAUD, "Duel", "épée", "dos au mur", answer="en nombre", intent="Ouvrir un passage")
    t.scores(9, 4)
    t.screen_of(RENAUD).press("Faire perdre 5")
    gm.has_ardeur(Renaud=4, Routiers=4)
    t.all_see("Ouvrir un passage")
    with t.playing("Aldric") as aldric:
        expect(aldric.within(".paying")).to_have_count(0)

    if RENAUD in t.phones:
        t.phones[RENAUD].unfold("Vous avez la main")
        t.phones[RENAUD].press("Azalaïs", "#own-hand")
    else:
        with t.tab("Personnages"):
            gm.press("Donner la main à Azalaïs")
    gm.sees("Azalaïs a la main", within="#hand-round")
    t.attack("Aldric", "Theologia", "savant", "destin", answer="en nombre", dice="1 4")
    t.scores(2, 4)
    gm.press("Faire perdre 2")
    t.screen_of("Aldric").press("Encaisser")
    gm.has_ardeur(Aldric=3, Routiers=3)
    assert t.line("Aldric", "savant") == (2, 0)

    t.attack("Azalaïs", "Chasse", "collets", "dos au mur", answer="embuscade")
    t.scores(8, 3)
    t.screen_of("Azalaïs").press("Faire perdre 5")
    gm.press("Annoncer la victoire")
    t.all_see("Les PJ remportent la scène")
    gm.has_ardeur(Azalaïs=3, Routiers=0)


def the_pond(t):
    gm = t.gm
    gm.next_scene("L'étang", hidden=[GHOST])
    gm.has_ardeur(Perrin=7)
    for guest in t.guests:
        guest.sees("L'étang")
        guest.never_got(GHOST)

    gm.play_for("Azalaïs")
    gm.extras()
    gm.type("Intention", "Où est le corps ?")
    gm.bid("5", button="Demander au joueur")
    gm.is_back()
    t.screen_of("Azalaïs").sees("Où est le corps ?")
    t.answer("Azalaïs", "Païens", "sourcière", "surnaturel")
    t.resolve("2 4")
    t.scores(4, 5)
    gm.has_ardeur(Azalaïs=2)
    gm.type("Le contexte qui en reste", "l'eau se trouble")
    gm.press("Créer")
    gm.sees("l'eau se trouble +3", within="#undo")

    def ghost_attacks(*more, intent=""):
        gm.play_for(GHOST)
        gm.extras()
        gm.type("Intention", intent)
        gm.bid("Renaud", "étreinte glacée", *more)
        gm.is_back()

    ghost_attacks("surnaturel", intent="Entraîner Renaud au fond")
    t.screen_of(RENAUD).sees("Entraîner Renaud au fond")
    t.answer(RENAUD, "Duel", "patron")
    t.resolve("2")
    t.scores(7, 6)
    assert (t.sheet(RENAUD)["patron_calls"], t.wound("poumons noyés")) == (1, -1)
    gm.has_ardeur(Renaud=4, Noyé=14)

    ghost_attacks()
    t.answer(RENAUD, "Duel")
    gm.press("courroux")
    t.resolve("1")
    t.scores(7, 3)
    assert t.wound("épaule démise") == -4
    gm.has_ardeur(Noyé=13)

    ghost_attacks()
    expect(gm.within(".pending .gm-dice button")).to_have_text(["aura favorable", "aura hostile"])
    t.answer(RENAUD, "Duel", "tient parole", "destin")
    t.resolve("1 2")
    t.scores(7, 5)
    assert t.wound("peur de l'eau") == -2
    gm.has_ardeur(Renaud=3, Noyé=12)

    def aldric_stands_at(ardeur, ghost, xp, calls):
        gm.has_ardeur(Aldric=ardeur, Noyé=ghost)
        assert (t.line("Aldric", "savant"), t.sheet("Aldric")["patron_calls"]) == ((2, xp), calls)

    prayer = ("Foi", "savant", "destin", "patron")
    t.attack("Aldric", *prayer, answer="étreinte glacée", dice="6 2 3 2", aura=True)
    t.scores(14, 7)
    t.screen_of("Aldric").press("Faire perdre 7")
    aldric_stands_at(2, ghost=4, xp=1, calls=0)
    with t.playing("Aldric") as aldric:
        aldric.extras()
        aldric.sees("épuisé", within=".composer")

    gm.undo("fait perdre 7")
    gm.undo("Aldric l’emporte")
    aldric_stands_at(3, ghost=12, xp=0, calls=1)
    gm.undo("Aldric l’emporte", "Rétablir")
    gm.undo("fait perdre 7", "Rétablir")
    aldric_stands_at(2, ghost=4, xp=1, calls=0)
    t.scores(14, 7)


def afterwards(t):
    gm = t.gm
    gm.tab("Personnages")
    gm.follow("Terminer la séance")
    gm.press("Terminer la séance")
    gm.is_back()
    gm.next_scene("Le retour", "Routiers")
    gm.has_ardeur(Routiers=10)
    assert (t.sheet("Aldric")["patron_calls"], t.sheet("Routiers")["out"]) == (1, False)
    reader = t.screen_of("Aldric")
    reader.follow("L'histoire", ".top")
    reader.follow("Séance 1")
    reader.sees("Le gué", "Ouvrir un passage", "épaule démise", "hors jeu", within="main")
    reader.follow("Retour au jeu")

    gm.tab("Personnages")
    gm.follow("Terminer la séance")
    for name in ("Aldric", RENAUD, "Azalaïs"):
        gm.type(name, "4", "#adventure-form")
    gm.choose("Retour à l'ardeur de départ")
    gm.press("Terminer l'aventure")
    gm.is_back()
    gm.has_ardeur(Aldric=6, Renaud=6, Azalaïs=6, Perrin=6, Berthe=6)

    with t.playing(RENAUD) as renaud:
        renaud.sees("Garder trois faiblesses", "4 d’expérience")
        renaud.press("Sur « épaule démise »")
    kept = {"dettes de jeu": -2, "épaule démise": -4, "peur de l'eau": -2}
    assert (t.sheet(RENAUD)["weaknesses"], t.line(RENAUD, "épaule démise")) == (kept, (-4, 1))

    with t.playing("Aldric") as aldric:
        aldric.unfold("4 d'expérience")
        aldric.unfold("Les autres lignes")
        for line, left in (("savant", 3), ("savant", 2), ("Medicina", 1)):
            aldric.press(line, ".improvable")
            aldric.sees(f"{left} d’expérience")
        aldric.press("Medicina", ".improvable")
        expect(aldric.within(".improvable")).to_have_count(0)
    assert (t.line("Aldric", "savant"), t.line("Aldric", "Medicina")) == ((3, 0), (3, 2))

    with t.playing("Azalaïs") as azalais:
        azalais.unfold("4 d'expérience")
        azalais.type("Ou une nouveauté", "a vu le Noyé")
        azalais.press("Un trait")
        azalais.sees("3 d’expérience")
    assert t.line("Azalaïs", "a vu le Noyé") == (1, 0)
