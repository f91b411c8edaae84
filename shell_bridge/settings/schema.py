"""The keys of config.toml, and which changes to them loosen safety."""

import tomllib
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from shell_bridge.base.errors import BridgeError
from shell_bridge.settings.sites import SiteRules, normalise_site

SAFETY_KEYS = ("browserPolicy", "allowScripts", "keepLogins", "allowedSites", "blockedSites")


class _Table(msgspec.Struct, rename="camel", frozen=True, forbid_unknown_fields=True):
    pass


class Features(_Table, frozen=True):
    """Switches for what the plugin adds to DSH."""

    reveal_in_dsh: bool = True
    add_to_chat: bool = True
    more_details: bool = True
    ask_in_side_chat: bool = True
    side: bool = True
    btw: bool = True
    workspace: bool = True
    board: bool = True
    collapse_zone: bool = True
    edit_message: bool = True
    delete_message: bool = True
    delete_session: bool = True
    model_capabilities: bool = True


class Settings(_Table, frozen=True):
    version: Literal[1] = 1
    browser_policy: Literal["ask", "allow"] = "ask"
    allow_scripts: bool = False
    keep_logins: bool = False
    allowed_sites: tuple[str, ...] = ()
    blocked_sites: tuple[str, ...] = ()
    theme: Literal["system", "light", "dark"] = "system"
    language: Literal["system", "en", "zh"] = "system"
    tool_prefix: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{0,32}\Z")] = ""
    retention: Literal["ephemeral", "persistent"] = "ephemeral"
    idle_ttl_minutes: Annotated[int, Meta(ge=1, le=1440)] = 60
    features: Features = Features()

    @property
    def sites(self) -> SiteRules:
        return SiteRules(self.allowed_sites, self.blocked_sites)

    def as_table(self) -> dict[str, Any]:
        table: dict[str, Any] = msgspec.to_builtins(self)
        return table

    def with_key_of(self, other: "Settings", key: str) -> "Settings":
        top = key.partition(".")[0]
        return msgspec.convert(self.as_table() | {top: other.as_table()[top]}, Settings)


def _site_list(entries: Iterable[str]) -> tuple[str, ...]:
    """In one spelling and order, so that equal lists compare equal."""
    return tuple(sorted(set(map(normalise_site, entries))))


def parse_settings(text: str) -> Settings:
    try:
        settings = msgspec.convert(tomllib.loads(text), Settings)
        return replace(
            settings,
            allowed_sites=_site_list(settings.allowed_sites),
            blocked_sites=_site_list(settings.blocked_sites),
        )
    except (ValueError, RecursionError) as error:
        raise BridgeError("bad_settings", str(error).replace("`$.", "`")) from error


def without_loosening(wanted: Settings, current: Settings) -> Settings:
    """`wanted`, except that nothing in it is less safe than in `current`."""
    allowed = wanted.allowed_sites
    if current.allowed_sites:
        both = [
            *filter(SiteRules(allowed).permits_host, current.allowed_sites),
            *filter(SiteRules(current.allowed_sites).permits_host, allowed),
        ]
        allowed = _site_list(both) or current.allowed_sites
    return replace(
        wanted,
        browser_policy="ask" if current.browser_policy == "ask" else wanted.browser_policy,
        allow_scripts=wanted.allow_scripts and current.allow_scripts,
        keep_logins=wanted.keep_logins and current.keep_logins,
        allowed_sites=allowed,
        blocked_sites=_site_list(wanted.blocked_sites + current.blocked_sites),
    )
