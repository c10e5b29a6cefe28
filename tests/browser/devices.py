"""Laptops and phones in a real Chromium, used as people use them: by what the screen says."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from tests.serving import PATIENCE

# Not localhost, which browsers treat as a secure context: a laptop on the home Wi-Fi is not one.
HOST = "paravent.test"
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium(path):
    """It reaches no host but ours: a request to any other fails, and a `Device` notes it."""
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def starting(words):
    """Matches a name that starts with these words, whatever its spaces and apostrophes."""
    pattern = re.escape(words).replace(r"\ ", r"\s").replace("'", "['’]").replace("/", r"\/")
    return re.compile(rf"^\s*{pattern}")


def axe_violations(page):
    """Each rule that is broken, and where. Axe's whole report is slow to bring back."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT + ";0")
    return page.evaluate("""async () => {
        const { violations } = await axe.run({ resultTypes: ["violations"] });
        return violations.map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200)]);
    }""")


class Device:
    def __init__(self, browser, server, *, phone, **options):
        self.origin = f"http://{HOST}:{server.port}"
        self.context = browser.new_context(
            viewport=PHONE if phone else LAPTOP,
            is_mobile=phone,
            has_touch=phone,
            **{"locale": "fr-FR", "reduced_motion": "reduce", **options},
        )
        self.taps = 0
        self.faults = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_console)
        page.on("requestfailed", self._note_request)
        return page

    def _note_console(self, message):
        # Chromium itself logs every refusal's status, and every request made while offline.
        routine = re.search(r"status of 4(01|09|22)|net::ERR_", message.text)
        if message.type == "error" and not routine:
            self.faults.append(message.text)

    def _note_request(self, request):
        if urlsplit(request.url).hostname != HOST:
            self.faults.append(f"request to {request.url}")

    def open(self, path):
        self.page.goto(self.origin + path)
        return self

    def within(self, selector=None):
        return self.page.locator(selector or "body")

    def _tap(self, target):
        self.taps += 1
        target.filter(visible=True).first.click()

    def press(self, words, within=None):
        """Taps a button, and waits until the server has answered it."""
        self._tap(self.within(within).get_by_role("button", name=starting(words)))
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def choose(self, *names, within=None):
        scope = self.within(within)
        for name in map(starting, names):
            self._tap(
                scope.get_by_role("checkbox", name=name).or_(scope.get_by_role("radio", name=name))
            )

    def chip(self, name):
        return self.page.get_by_role("checkbox", name=starting(name)).first

    def follow(self, words, within=None):
        self._tap(self.within(within).get_by_role("link", name=starting(words)))

    def unfold(self, words, within=None):
        self._tap(self.within(within).locator("summary").filter(has_text=starting(words)))

    def menu(self, words):
        self._tap(self.page.locator("#menu > summary"))
        self.follow(words, "#menu")

    def field(self, label, within=None):
        return self.within(within).get_by_label(starting(label)).filter(visible=True).first

    def type(self, label, text, within=None):
        self.field(label, within).fill(text)

    def sees(self, *texts, within=None):
        for text in texts:
            expect(self.within(within)).to_contain_text(text, use_inner_text=True)

    def never_got(self, *texts):
        html = self.page.content()
        assert [text for text in texts if text in html] == []

    @contextmanager
    def tapping(self, count):
        before = self.taps
        yield
        assert self.taps - before == count

    # Ardeur

    def bid(self, *chips, button="Miser"):
        for chip in chips:
            if self.within(".target[hidden]").filter(has_text=chip).count():
                self.press("Contre quelqu'un", ".composer")
            self.choose(chip, within=".composer")
        self.press(button, ".composer")

    def extras(self):
        """Opens the fold of a bid that holds its intent, its description and its dice."""
        if not self.within(".composer .extras[open]").count():
            self.unfold("Intention", ".composer")

    def real_dice(self, faces, within=None):
        self.unfold("Vrais dés", within)
        dice = self.within(within).locator(".real-die").filter(visible=True)
        for place, face in enumerate(faces):
            self._tap(dice.nth(place).get_by_role("checkbox", name=str(face)))

    def play_for(self, character):
        self.follow(character, "#play-for")
        self.sees(character, within=".playing > header")

    def answer_for(self, character, *chips):
        self.follow(f"Miser pour {character}")
        self.sees(character, within=".playing > header")
        self.bid(*chips)
        self.is_back()

    def act_for(self, character, *chips, button="Miser"):
        self.play_for(character)
        self.bid(*chips, button=button)
        self.is_back()

    def close_panel(self):
        self.follow("Fermer", ".panel")
        self.is_back()

    def is_back(self):
        expect(self.page.locator(".panel")).to_have_count(0)

    def has_ardeur(self, **balances):
        """On the game master's screen."""
        for name, ardeur in balances.items():
            row = self.page.locator("#play-for li").filter(has_text=name)
            expect(row.locator(".tokens b")).to_have_text(str(ardeur))

    def undo(self, act, button="Annuler"):
        self.sees(act, within="#undo" if button == "Annuler" else "#redo")
        self.press(button, ".history")

    def next_scene(self, title, *shown, hidden=(), absent=()):
        self.tab("Scène")
        self.follow("Scène suivante")
        self.type("Titre de la scène", title)
        for name in (*shown, *hidden):
            if (search := self.within("#scene-form [type=search]")).count():
                search.fill(name)
            self.choose(f"{name}, en secret" if name in hidden else name, within="#scene-form")
        if absent:
            self.unfold("Absents")
            self.choose(*absent, within="#scene-form")
        self.press("Commencer la scène")
        self.sees(title, within=".scene-name")
        self.is_back()

    def tab(self, name):
        """A laptop shows all three at once."""
        if self.within(".tabs").is_visible():
            self.choose(name, within=".tabs")

    def turn_to(self, title):
        self.tab("Scène")
        self.follow("Sommaire")
        expect(self.within("#reader [type=search]")).to_be_visible()  # a page lists its parts too
        self.follow(title, ".contents")
        self.sees(title, within="#reader > header")

    def tool(self, name):
        self._tap(self.page.locator("#tools > summary"))
        self.follow(name, "#tools")
