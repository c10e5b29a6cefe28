"""The 2d6 system: roll two dice under an attribute, for one of five outcomes.

>>> roll(4, dice=(5, 1)).outcome
<Outcome.PARTIAL_SUCCESS: 'partial_success'>
"""

from paravent.core.dice import DiceSource
from paravent.roll_under.chances import odds
from paravent.roll_under.rolls import Mode, Outcome, Roll, roll

__all__ = ["DiceSource", "Mode", "Outcome", "Roll", "odds", "roll"]
