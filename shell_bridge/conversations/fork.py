"""`/side` and `/btw`: a hidden fork of the session, which DSH runs and this follows."""

import uuid

from shell_bridge.conversations.conversation import Conversation, Surroundings
from shell_bridge.conversations.host import (
    Asked,
    Became,
    Began,
    Called,
    Failed,
    ForkEvent,
    ForkKind,
    Model,
    Returned,
    Wrote,
)
from shell_bridge.conversations.transcript import Entry
from shell_bridge.settings.schema import Settings


def new_fork_id(kind: ForkKind) -> str:
    """Also its DSH session's id, from which the host half tells that it is ours, and of which kind."""
    return f"shell-bridge-{kind}-{uuid.uuid4()}"


class Fork(Conversation):
    def __init__(
        self, around: Surroundings, identity: str, kind: ForkKind, session: str, model: Model
    ) -> None:
        super().__init__(around, identity, kind, session, model)
        self._step = ""
        self._step_start = 0

    @property
    def takes_questions(self) -> bool:
        """A `/btw` that failed before it said anything can be asked again."""
        if self.kind == "side":
            return True
        return self.status == "idle" and not self.transcript.count("answer")

    def receive(self, event: ForkEvent) -> None:
        transcript = self.transcript
        match event:
            case Asked(text):
                transcript.add(Entry("question", text))
                self._step = ""
            case Began(step) if step == self._step:
                transcript.cut(self._step_start)
            case Began(step):
                self._step, self._step_start = step, len(transcript.entries)
            case Wrote(kind, text):
                transcript.write(kind, text)
            case Called(call, name, arguments):
                transcript.call(call, name, arguments)
            case Returned(call, text, failed):
                transcript.finish_call(call, text, failed=failed)
            case Failed(code, message):
                transcript.notice(code, message)
            case Became(status):
                self._become(status)

    async def stop(self) -> None:
        await self._host.tell_fork(self.id, "stop")

    async def discard(self) -> None:
        await self._host.tell_fork(self.id, "erase")

    def deadline(self, settings: Settings) -> float | None:
        kept = settings.retention == "persistent" and self.transcript.entries
        if kept or self.status != "idle":
            return None
        return self._active_at + 60 * settings.idle_ttl_minutes

    async def _ask(self, question: str) -> None:
        await self._host.ask_fork(self.id, self.session, self.model, question)
