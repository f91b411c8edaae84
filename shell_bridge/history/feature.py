"""Where control of history joins the daemon. It keeps no state."""

import asyncio

import msgspec

from shell_bridge.history.capabilities import (
    FORMATS,
    LEVELS,
    Capabilities,
    Entry,
    capabilities_of,
    entry_with,
)
from shell_bridge.history.log import Event, Plan
from shell_bridge.history.planning import plan_deletion, plan_edit
from shell_bridge.protocol.link import Link


class Rewrite(msgspec.Struct):
    log: list[Event]
    target: int


class _Deleted(msgspec.Struct):
    session: str


class _Models(msgspec.Struct):
    entries: list[Entry]


class _Choice(msgspec.Struct):
    entry: Entry
    wanted: Capabilities


class History:
    def attach(self, link: Link) -> None:
        def deleted(notice: _Deleted) -> None:
            link.session_deleted.emit(notice.session)

        link.peer.handle_all(
            {
                "session.planEdit": _plan_edit,
                "session.planDeletion": _plan_deletion,
                "session.deleted": deleted,
                "capabilities.describe": _describe,
                "capabilities.plan": _plan_entry,
            }
        )


async def _plan_edit(rewrite: Rewrite) -> Plan:
    return await asyncio.to_thread(plan_edit, rewrite.log, rewrite.target)


async def _plan_deletion(rewrite: Rewrite) -> Plan:
    return await asyncio.to_thread(plan_deletion, rewrite.log, rewrite.target)


def _describe(models: _Models) -> dict[str, object]:
    return {"models": list(map(capabilities_of, models.entries)), "levels": LEVELS, "formats": FORMATS}


def _plan_entry(choice: _Choice) -> Entry:
    return entry_with(choice.entry, choice.wanted)
