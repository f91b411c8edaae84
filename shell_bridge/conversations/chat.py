"""A side chat: questions about a passage, put straight to the model with no tools and no DSH session."""

import asyncio
import uuid

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn
from shell_bridge.conversations import limits, prompt
from shell_bridge.conversations.conversation import Conversation, Surroundings
from shell_bridge.conversations.host import Chunk, Model
from shell_bridge.conversations.transcript import Entry
from shell_bridge.settings.schema import Settings

_STOPPED = BridgeError("stopped", "Stopped.")
_TIMED_OUT = BridgeError("timeout", f"The model did not finish within {limits.CHAT_REPLY_SECONDS} seconds.")


class Chat(Conversation):
    def __init__(
        self, around: Surroundings, session: str, model: Model, *, page: str, turn: int, passage: str
    ) -> None:
        super().__init__(around, str(uuid.uuid4()), "chat", session, model)
        self.page = page
        self.passage = passage
        self._turn = turn
        self._background: str | None = None
        self._discarded = False
        self._reply: asyncio.Task[None] | None = None
        self._reply_number = 0
        self._reply_deadline = 0.0
        self._room_chars = 0
        self._nearest_limit = limits.REPLY_CHARS

    def receive(self, chunk: Chunk) -> None:
        if self._reply is None or chunk.reply != self._reply_number:
            return
        text = chunk.event.text
        self.transcript.write(chunk.event.kind, text[: self._room_chars])
        self._room_chars -= len(text)
        if self._room_chars < 0:
            self._finish(self._nearest_limit.error)

    def time_out(self) -> None:
        self._finish(_TIMED_OUT)

    async def stop(self) -> None:
        self._finish(_STOPPED)

    async def discard(self) -> None:
        self._discarded = True
        self._finish(None)

    def deadline(self, settings: Settings) -> float:
        return self._reply_deadline if self._reply else self._active_at + limits.CHAT_IDLE_SECONDS

    async def _ask(self, question: str) -> None:
        kept = self._without_failed_try(question)
        limits.CHAT_QUESTIONS.check(sum(entry.kind == "question" for entry in kept) + 1)
        used = len(question) + sum(len(entry.text) for entry in kept if entry.kind != "notice")
        limits.CHAT_CHARS.check(used)
        self._background = self._background or await self._take_snapshot()
        if self._discarded:
            return
        self.transcript.cut(len(kept))
        self.transcript.add(Entry("question", question))
        self._room_chars, self._nearest_limit = min(
            (limits.REPLY_CHARS.most, limits.REPLY_CHARS), (limits.CHAT_CHARS.most - used, limits.CHAT_CHARS)
        )
        self._reply_number += 1
        self._reply_deadline = self._clock() + limits.CHAT_REPLY_SECONDS
        self._reply = spawn(self._stream(self._background, self.model))
        self._become("running")

    def _without_failed_try(self, question: str) -> list[Entry]:
        """A question that got nothing goes back to the composer, and sending it again takes its place."""
        match self.transcript.entries:
            case [*earlier, Entry("question", asked), Entry("notice")] if asked == question:
                return earlier
            case entries:
                return entries

    async def _take_snapshot(self) -> str:
        history = await self._host.history(self.session, self._turn, limits.CONTEXT_CHARS.most)
        limits.CONTEXT_CHARS.check(sum(len(said.text) for said in history))
        return prompt.background(history, self.passage)

    async def _stream(self, background: str, model: Model) -> None:
        messages = prompt.messages(background, self.transcript.entries)
        try:
            await self._host.stream(self.id, self._reply_number, model, prompt.SYSTEM, messages)
        except BridgeError as error:
            self._finish(error)
        else:
            self._finish(None)

    def _finish(self, problem: BridgeError | None) -> None:
        reply, self._reply = self._reply, None
        if reply is None:
            return
        reply.cancel()
        if problem:
            self.transcript.notice(problem.code, problem.message)
        self._become("idle")
