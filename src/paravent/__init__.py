"""A referee for two French tabletop role-playing systems.

The public library is `paravent.roll_under`, `paravent.ardeur` and the `Refusal` that both raise.
Every other module is internal.
"""

from paravent.core.refusal import Refusal

__version__ = "2.0.0"
__all__ = ["Refusal", "__version__"]
