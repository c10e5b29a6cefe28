"""How a server was asked to run."""

from dataclasses import dataclass

from paravent.core.i18n import Language


@dataclass(frozen=True, kw_only=True)
class Settings:
    database: str | None = None
    host: str = "0.0.0.0"
    port: int = 0
    workers: int = 1
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    visitor_tables: int = 0  # how many tables visitors may create in all
    # For each of the visitors' tables. 0 means no limit.
    visitor_megabytes: int = 100
    visitor_rate: int = 600  # commands a minute
    visitor_days: int = 0  # without play, before it is deleted
    language: Language = "fr"  # for a caller that states none
