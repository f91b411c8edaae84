"""Conversations, joined by a real Peer to a stand-in for DSH, on a clock that the test moves."""

import asyncio
from typing import Any

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.conversations.feature import Conversations
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Hello
from shell_bridge.protocol.peer import Peer
from shell_bridge.settings.store import SettingsStore

MODEL = {"provider": "p", "model": "usual"}
_TURNS_TO_SETTLE = 30


class World:
    def __init__(self, folder):
        self.now = 0.0
        self.home = Home.at(folder)
        self.settings = SettingsStore(self.home.settings_file)
        self.feature = Conversations(self.home, self.settings, lambda: self.now)
        self.loop = asyncio.new_event_loop()
        self.errors = []
        self.loop.set_exception_handler(lambda _, context: self.errors.append(context))
        self.connected = []

    def connect(self, dsh_home="/home/a/.dsh", part="dsh-host"):
        self.connected.append(StandIn(self, dsh_home, part))
        return self.connected[-1]

    def run(self, action=lambda: None):
        """Nothing here waits on the outside, so a few turns of the loop finish all that can finish."""

        async def settle():
            result = action()
            for _ in range(_TURNS_TO_SETTLE):
                await asyncio.sleep(0)
            return result

        return self.loop.run_until_complete(settle())

    def advance(self, seconds):
        """Moves the loop's timers along with the clock."""
        self.now += seconds
        self.loop.time = lambda real=self.loop.time: real() + seconds
        self.run()

    def configure(self, key, value):
        self.run(lambda: self.settings.change(key, value))

    def close(self):
        for dsh in list(self.connected):
            dsh.disconnect()
        self.loop.close()
        assert self.errors == []


class StandIn:
    """A host half and its pages. `seen` is the copy that a page would build from the patches."""

    def __init__(self, world, dsh_home, part):
        self.world = world
        self.history = [{"role": "user", "text": "Earlier"}]
        self.streams, self.orders, self.shown = [], [], []
        self.seen, self.endings = {}, {}
        self.peer = Peer(lambda frame: self.link.peer.receive(frame))
        self.link = Link(Peer(self.peer.receive), f"shell-bridge/1 {part}/0", Hello("k" * 16, "DSH"))
        self.peer.handle_all(
            {
                "dsh.model": self._model,
                "dsh.history": lambda: self.history,
                "dsh.stream": self._stream,
                "fork.ask": self._ask,
                "page.notify": self._hear,
                **{f"fork.{order}": self._obey(order) for order in ("stop", "recall", "erase")},
            }
        )
        world.feature.attach(self.link)
        self.tell("side.home", path=dsh_home)
        self.show(page="s")

    def tell(self, method, **params):
        self.world.run(lambda: self.peer.notify(method, params))

    def call(self, method, page="page", **params):
        request = self.peer.request(method, {"page": page, **params}, Any)
        return self.world.run(lambda: asyncio.ensure_future(request)).result()

    def refusal(self, method, **params):
        try:
            self.call(method, **params)
        except BridgeError as error:
            return error.code
        return None

    def show(self, **sessions):
        self.tell("pages", pages=[{"id": page, "session": session} for page, session in sessions.items()])

    def chat(self):
        return self.call("side.chat", session="s", turn=1, passage="A passage")

    def fork(self, kind="side", **params):
        return self.call("side.fork", **{"session": "s", "kind": kind} | params)

    def write(self, text, kind="answer", stream=-1):
        asked = self.streams[stream]
        event = {"type": "wrote", "kind": kind, "text": text}
        self.tell("side.chunk", id=asked["id"], reply=asked["reply"], event=event)

    def finish(self, error=None):
        end = self.streams[-1]["end"]
        self.world.run(lambda: end.done() or (end.set_exception(error) if error else end.set_result(None)))

    def exchange(self, chat, question, answer):
        self.call("side.send", id=chat, text=question)
        self.write(answer)
        self.finish()

    def happen(self, fork, event, **fields):
        self.tell("side.happened", id=fork, event={"type": event, **fields})

    def entries(self, identity):
        """A notice is given by its code."""
        entries = self.seen[identity]["entries"]
        return [each["name" if each["kind"] == "notice" else "text"] for each in entries]

    def delete_session(self, session):
        self.world.run(lambda: self.link.session_deleted.emit(session))

    def disconnect(self):
        def end():
            for peer in (self.peer, self.link.peer):
                peer.close(BridgeError("connection_lost", "Lost."))
            self.link.closed.emit()

        self.world.connected.remove(self)
        self.world.run(end)

    def _model(self, query: dict):
        return query["preferred"] or MODEL

    async def _stream(self, asked: dict):
        self.streams.append(asked | {"end": (end := asyncio.Future())})
        await end

    def _ask(self, asked: dict):
        for event in ({"type": "asked", "text": asked["text"]}, {"type": "became", "status": "running"}):
            self.peer.notify("side.happened", {"id": asked["id"], "event": event})

    def _obey(self, order):
        def obey(fork: dict):
            self.orders.append((order, fork["id"]))

        return obey

    def _hear(self, relayed: dict):
        params = relayed["params"]
        match relayed["method"], params.get("patch"):
            case "side.opened", _:
                self.seen[params["id"]] = params
            case "side.ended", _:
                del self.seen[params["id"]]
                self.endings[params["id"]] = params["ending"]
            case "side.show", _:
                self.shown.append((relayed["page"], params["id"]))
            case _, {"type": "heading"} as heading:
                self.seen[params["id"]]["heading"] = heading
            case _, {"type": "splice", "start": start, "end": end, "entries": entries}:
                self.seen[params["id"]]["entries"][start:end] = entries
            case _, {"type": "append", "text": text}:
                self.seen[params["id"]]["entries"][-1]["text"] += text
