"""Someone in the stand-in's channel, who has buttons, lists and forms, and nothing else."""

import re
from itertools import count

from tests.serving import PATIENCE

_IDS = count(80351110224678912)


def controls(message):
    return [each for row in message.components for each in row["components"]]


def plain(text):
    return re.sub(r"\\([^\w\s]|_)", r"\1", text).replace("\xa0", " ").replace("’", "'")


class User:
    """`panel` is the latest private answer that they got."""

    def __init__(self, bot, name="Alice", locale="en-GB"):
        self.bot, self.name, self.locale, self.id = bot, name, locale, str(next(_IDS))
        self.panel = self.form = None
        self._answered = set()

    @property
    def reads(self):
        return plain(self.panel.content)

    @property
    def labels(self):
        return [plain(each.get("label") or each["placeholder"]) for each in controls(self.panel)]

    def takes(self, character):
        self.choose("", character, on=self.bot.card)
        return self

    def answers(self, words):
        """The main button of the latest message that calls on them, once it has come."""

        def calls():
            found = (m for m in self.bot.channel.messages if self.id in m.notified)
            return [m for m in found if words in plain(m.content) and m.id not in self._answered]

        self.bot.channel.until(calls)
        self._answered.add((call := calls()[-1]).id)
        self.use(call, controls(call)[0])

    def press(self, words, on=None):
        self.use(on or self.panel, self._control("label", words, on))

    def choose(self, prompt, *labels, on=None):
        select = self._control("placeholder", prompt, on)
        found = ([o for o in select["options"] if plain(o["label"]).startswith(w)] for w in labels)
        self.use(on or self.panel, select, [options[0]["value"] for options in found])

    def fill(self, **texts):
        names = [each["component"]["custom_id"] for each in self.form["components"]]
        fields = [{"type": 4, "custom_id": name, "value": texts.get(name, "")} for name in names]
        submitted = [{"type": 18, "component": each} for each in fields]
        data = {"custom_id": self.form["custom_id"], "components": submitted}
        self.wait_for(self.bot.send(self, self.panel, data))

    def use(self, message, control, values=None):
        self.wait_for(self.send(message, control, values))

    def send(self, message, control, values=None, **where):
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        return self.bot.send(
            self, message, data | ({} if values is None else {"values": values}), **where
        )

    def wait_for(self, interaction):
        assert interaction.over.wait(PATIENCE), self.bot.channel.violations
        self.panel, self.form = interaction.answer or self.panel, interaction.form

    def _control(self, key, words, on):
        offered = [each for each in controls(on or self.panel) if key in each]
        found = [each for each in offered if plain(each[key]).lstrip("↻✓ ").startswith(words)]
        assert found, (words, [each[key] for each in offered], (on or self.panel).content)
        return found[0]
