"""A DSH whose stored logs can be read, and whose host half can be asked as its page would ask."""

import json
import urllib.request
from pathlib import Path

import pytest
from websockets.sync.client import connect

from shell_bridge.base.errors import BridgeError
from tests.rig.dsh import DEADLINE_SECONDS, Dsh
from tests.rig.model import text_of
from tests.rig.waiting import eventually

PIXEL = {
    "type": "image",
    "mediaType": "image/png",
    "data": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
    "AAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
}
PROVIDER = {
    "api": "openai-completions",
    "baseURL": "http://127.0.0.1:9/v1",
    "apiKeyEnv": "DEEPSEEK_API_KEY",
    "models": [{"id": "small"}, {"id": "large", "reasoningEfforts": {"high": "deep"}}],
}


class WitnessedDsh(Dsh):
    def __init__(self, root, model):
        super().__init__(root, model)
        self.add_plugin("witness", Path(__file__).with_name("witness.mjs").read_text())

    def inside(self, body, **values):
        """Runs JavaScript in DSH's process."""
        post = urllib.request.Request(
            f"{self.api.origin}/api/witness",
            json.dumps({"body": body, "values": values}).encode(),
            {"content-type": "application/json", "cookie": self.api.cookie},
        )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(post, timeout=DEADLINE_SECONDS) as response:
            answer = json.load(response)
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def ask(self, method, /, **params):
        """Calls the host half over a page's socket."""
        address = f"{self.api.origin.replace('http', 'ws')}/api/shell-bridge.ws"
        headers = {"Cookie": self.api.cookie}
        with connect(address, additional_headers=headers, origin=self.api.origin, proxy=None) as socket:
            socket.send("shell-bridge/1 dsh-client/0")
            socket.recv(DEADLINE_SECONDS)
            socket.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
            while (frame := json.loads(socket.recv(DEADLINE_SECONDS))).get("id") != 1:
                pass
        if error := frame.get("error"):
            raise BridgeError(error["data"]["code"], error["message"])
        return frame["result"]

    def edit(self, session, seq, text):
        return self.ask("history.edit", session=session, seq=seq, text=text)["session"]

    def delete_message(self, session, seq):
        shown = [each["seq"] for each in self.ask("history.preview", session=session, seq=seq)["removed"]]
        return self.ask("history.deleteMessage", session=session, seq=seq, confirmed=shown)["session"]

    def converse(self, *prompts):
        session = self.new_session()
        for prompt in prompts:
            assert self.run_turn(session, prompt) == "completed"
        return session

    def next_request(self, session, prompt="Go on"):
        """Runs a turn, and returns what the model was sent."""
        assert self.run_turn(session, prompt) == "completed"
        return self.last_request(session)

    def last_request(self, session):
        return [request for request in self.model.requests if request.session == session][-1]

    def command(self, session, line):
        body = """const { agent } = await ctx.get("sessionController").resolveAgent(session);
            return (await ctx.get("commands").execute(agent, line, [], AbortSignal.timeout(60000))).result"""
        result = self.inside(body, session=session, line=line)
        assert result["kind"] == "success", result

    def stored(self, session):
        """The events on disk, as DSH's checks let them through."""
        body = """const logs = ctx.get("sessionPersistence");
            await logs.flush();
            const file = await logs.open(session, "read");
            return (await file.read().finally(() => file.close())).events"""
        return self.inside(body, session=session)

    def seq_of(self, session, text):
        def says(event):
            message = event["data"].get("message", event["data"])
            return event.get("surfaceOp") == "append" and text_of(message["content"]).startswith(text)

        return next(event["seq"] for event in self.stored(session) if says(event))

    def sessions(self):
        return set(self.inside('return (await ctx.get("sessionPersistence").list()).map((s) => s.header.id)'))

    def archived(self):
        return self.inside('return ctx.get("workspaceRegistry").archivedSessionIds')

    def unarchive(self, session):
        self.inside('await ctx.get("workspaceRegistry").unarchiveSession(session)', session=session)

    def folder_of(self, session):
        return eventually(lambda: list(self.dsh_home.glob(f"sessions/*/{session}")), "the log")[0]

    def traces_of(self, text):
        """The files of DSH's own state that have `text` in their path or, uncompressed, in them."""
        paths = [path for folder in ("sessions", "storages") for path in (self.dsh_home / folder).rglob("*")]
        return [path for path in paths if text in str(path) or text.encode() in _contents(path)]

    def providers(self):
        return self.inside(
            'return ctx.get("settings").describe().find((s) => s.ns === "llm-pi-ai").user.providers'
        )

    def set_provider(self, *path, value):
        change = {"op": "set", "path": ["providers", *path], "value": value}
        self.inside('await ctx.get("settings").mutate("llm-pi-ai", [change])', change=change)

    def model_info(self, provider, model):
        return self.inside(
            'return ctx.get("llm").resolveModelInfo(provider, model)', provider=provider, model=model
        )


def _contents(path):
    try:
        return path.read_bytes()
    except OSError:  # a folder, or a temporary file that has gone
        return b""


def refusal(work, *arguments, **options):
    with pytest.raises(BridgeError) as caught:
        work(*arguments, **options)
    return caught.value.code


def said(request, *texts):
    """Which of `texts` the conversation holds, in its order and as often."""
    blocks = [
        block for message in request.messages for block in message["content"] if isinstance(block, dict)
    ]
    return [block["text"] for block in blocks if block.get("text") in texts]
