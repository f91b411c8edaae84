"""Writes outlines of logs in the order that DSH's agent loop does."""

from collections import defaultdict

from shell_bridge.history.log import Event, Splice


class Writer:
    def __init__(self, *, window=0):
        self.log = [Event("sandbox/mode", pinned=True)]
        self.surface = []
        self.turn = self.step = 0
        self.window = window
        self._queues = defaultdict(list)
        self._images = []

    def add(self, type, **fields):
        seq = len(self.log)
        self.log.append(event := Event(type, **fields))
        if event.is_appended:
            self.surface.append(seq)
        elif event.replaces:
            first, last = map(self.surface.index, event.replaces)
            self.surface[first : last + 1] = [seq]
        return seq

    def in_step(self, type, **fields):
        return self.add(type, turn=self.turn, step=self.step, **fields)

    def queue(self, queue="next-turn", source="user"):
        waiting, name = self._queues[queue], f"message-{len(self.log)}"
        self.add("agent/inbox/spliced", splice=Splice(queue, len(waiting), 0, (name,)))
        waiting.append((name, source))

    def is_waiting(self):
        return bool(self._queues["next-turn"])

    def cancel_last_queued(self):
        self._queues["next-turn"].pop()
        self.add("agent/inbox/spliced", splice=Splice("next-turn", len(self._queues["next-turn"]), 1))

    def begin_turn(self):
        if not self.is_waiting():
            self.queue()
        self.turn, self.step = self.turn + 1, 0
        self.add("turn/start", turn=self.turn)

    def end_turn(self):
        self.add("turn/end", turn=self.turn)

    def begin_step(self, *, instructions=False, context=None, image=False):
        """Returns the prompts that it read."""
        claimed = self._claim("next-step", len(self._queues["next-step"]))
        claimed += self._claim("next-turn", 1) if self.step == 0 else []
        self.step += 1
        self.in_step("step/start")
        if instructions or not self.surface:
            self.in_step("system/message")
        read = [self.add("user/message", id=name, source=source, tokens=10) for name, source in claimed]
        if context:
            self.add("user/message", id=f"context-{len(self.log)}", source=context)
        if self.turn == self.step == 1:
            self.add("request/context", tokens=self.window)
            self.add("session/title-llm-request", cites=(read[-1],))
            self.add("session/title", cites=(read[-1],))
        if instructions:
            self.in_step("developer/message", cites=(self.add("request/header"),))
        self._images += read if image else []
        return read

    def reply(self, tools=0, *, background=False):
        calls = [f"call-{index}" for index in range(tools)]  # some providers use the same ids in every step
        reply = self.in_step("assistant/message", calls=tuple(calls), tokens=10)
        started = [self.in_step("tool/call", calls=(call,)) for call in calls]
        if background and tools:
            self.add("job/registered", group=f"job-{reply}")
        for call, seq in zip(calls, started, strict=True):
            self.in_step("tool/result", calls=(call,), cites=(seq,), tokens=10)
        return reply

    def end_step(self):
        self.in_step("step/end")

    def exchange(self, tools=0, **options):
        """A whole turn. Returns its prompt and its first reply."""
        self.begin_turn()
        prompt = self.begin_step(**options)[-1]
        reply = self.reply(tools)
        self.end_step()
        if tools:
            self.begin_step()
            self.reply()
            self.end_step()
        self.end_turn()
        return prompt, reply

    def compact(self, *, retain=1, by_command=False):
        """Summarises all but the system prompt and the last messages. Returns the checkpoint."""
        span = tuple(self.surface[1 : len(self.surface) - retain])
        if not span:
            return None
        group, command = f"compaction-{len(self.log)}", f"command-{len(self.log)}"
        if by_command:
            self.add("command/run", group=command)
        start = self.add("compaction/start", group=group)
        summary = self.add("compaction/summary", group=group, cites=span)
        cites, replaces = (start, summary, *span), (span[0], span[-1])
        checkpoint = self.add(
            "user/message", id=group, source="compact-checkpoint", group=group, cites=cites, replaces=replaces
        )
        self.add("compaction/end", group=group)
        if by_command:
            self.add("command/done", group=command, cites=(summary,))
        return checkpoint

    def prune(self):
        for seq in [seq for seq in self.surface if self.log[seq].type == "tool/result"][:1]:
            result = self.log[seq]
            self.add("compaction/prune", cites=(seq,))
            place = {"turn": result.turn, "step": result.step, "calls": result.calls}
            self.add("tool/result", cites=(seq,), replaces=(seq, seq), **place)

    def offload_images(self):
        if visible := tuple(seq for seq in self._images if seq in self.surface):
            self.add("image/offload", cites=visible)
        self._images.clear()

    def _claim(self, queue, count):
        claimed = self._queues[queue][:count]
        del self._queues[queue][:count]
        if claimed:
            self.add("agent/inbox/spliced", splice=Splice(queue, 0, count))
        return claimed


def long_history(events):
    """Turns with two parallel tools, compacted now and then."""
    writer = Writer()
    while len(writer.log) < events:
        writer.exchange(tools=2)
        if writer.turn % 50 == 0:
            writer.compact()
    return writer.log
