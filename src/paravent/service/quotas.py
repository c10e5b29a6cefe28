"""What a visitor's table may take of a server. The host's own tables have no quota."""

import math
import time
from dataclasses import dataclass

from paravent.core.limits import MEGABYTE
from paravent.core.refusal import Refusal
from paravent.storage.table_rows import StoredTable

_MINUTE = 60
_COMMAND_BYTES = 20_000  # a heavier entry counts as several commands


@dataclass(frozen=True, kw_only=True)
class Quotas:
    """For each of these, 0 means no limit."""

    megabytes: int = 0  # the size of its journal
    rate: int = 0  # commands a minute, which may all come at once
    days: int = 0  # without play, after which the table is deleted

    def check(self, table: StoredTable) -> None:
        """Whether the table may take one more command."""
        if not table.by_visitor:
            return
        if self.megabytes and table.weight >= self.megabytes * MEGABYTE:
            raise Refusal(
                "not_allowed",
                "This table has used the {limit} MB that this server gives it: "
                "export it to play on elsewhere, or ask the host for more.",
                limit=self.megabytes,
            )
        if self.rate and (wait := table.paced_until - time.time() - _MINUTE) > 0:
            raise Refusal(
                "too_many_requests",
                "This table is sending commands faster than this server allows: "
                "try again in {retry_after} s.",
                retry_after=math.ceil(wait),
            )

    def paced_until(self, table: StoredTable, added_bytes: int) -> float:
        """Each command moves this time on by its share of a minute.

        `check` refuses commands while it is more than a minute in the future.
        """
        if not (table.by_visitor and self.rate):
            return 0
        commands = max(1, added_bytes / _COMMAND_BYTES)
        return max(table.paced_until, time.time()) + commands * _MINUTE / self.rate


NO_QUOTAS = Quotas()
