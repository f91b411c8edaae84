"""A scripted model that speaks the Anthropic Messages protocol, as DSH's DeepSeek provider expects.

    script = model.script(
        "Check the form",                                       # found in the user's message
        Use("browser_find", query="Send"),                      # the first reply
        lambda request: Use("browser_act", actions=[...]),      # one that depends on request.result
        [Think("Hm."), Say("Half", hold, " and the rest")],     # several blocks; stops until hold.release()
    )
    script.requests[-1].results

A request is matched by what it holds, never by order, so one model can serve many sessions and tests.
Past a script's end, or with no script, the model says "Done."
"""

import json
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DEADLINE_SECONDS = 60


class Hold:
    """Stops the stream until released. It goes between blocks, or between the pieces of one."""

    def __init__(self):
        self._reached = threading.Event()
        self._released = threading.Event()

    def wait_until_reached(self):
        assert self._reached.wait(DEADLINE_SECONDS), "the model's reply never reached the hold"

    def release(self):
        self._released.set()

    def __call__(self):
        self._reached.set()
        self._released.wait(2 * DEADLINE_SECONDS)


@dataclass
class Pause:
    """Slows the stream. It goes wherever a Hold does."""

    seconds: float

    def __call__(self):
        time.sleep(self.seconds)


@dataclass
class Fail:
    """As a whole reply, an HTTP error. After other blocks or pieces, an error event in mid-stream."""

    message: str = "The scripted model failed."
    status: int = 400

    @property
    def event(self):
        return {"type": "error", "error": {"type": "invalid_request_error", "message": self.message}}


class Say:
    """Text, with a delta for each piece. A plain string will do for one piece."""

    kind, delta, key = "text", "text_delta", "text"

    def __init__(self, *pieces):
        self.pieces = pieces

    def opening(self):
        return {"type": self.kind, self.key: ""}


class Think(Say):
    kind, delta, key = "thinking", "thinking_delta", "thinking"


class Use(Say):
    """A tool call."""

    kind, delta, key = "tool_use", "input_json_delta", "partial_json"

    def __init__(self, tool, /, **arguments):
        super().__init__(json.dumps(arguments))
        self.tool = tool

    def opening(self):
        return {"type": self.kind, "id": f"call_{uuid.uuid4().hex[:12]}", "name": self.tool, "input": {}}


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(content):
    return "\n".join(block["text"] for block in _blocks(content) if block["type"] == "text")


@dataclass
class ToolResult:
    text: str
    is_error: bool
    images: list


@dataclass
class Request:
    body: dict
    session: str | None

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def tools(self):
        return {tool["name"]: tool for tool in self.body.get("tools", [])}

    @property
    def system(self):
        later = [message["content"] for message in self.messages if message["role"] == "system"]
        return "\n".join(map(text_of, [self.body.get("system"), *later]))

    @property
    def text(self):
        """Everything that the model was sent, as JSON."""
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def results(self):
        return [
            ToolResult(
                text_of(block["content"]),
                block.get("is_error", False),
                [part for part in _blocks(block["content"]) if part["type"] == "image"],
            )
            for message in self.messages
            for block in _blocks(message["content"])
            if block["type"] == "tool_result"
        ]

    @property
    def result(self):
        return self.results[-1]


@dataclass
class Script:
    prompt: str
    replies: tuple
    requests: list[Request] = field(default_factory=list)

    @property
    def results(self):
        return self.requests[-1].results


class ScriptedModel:
    def __init__(self):
        self.requests = []
        """All but DSH's requests for a session's title, which get the matching script's prompt."""
        self.fallback = "Done."
        self._scripts = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def script(self, prompt, *replies):
        """The replies that follow a user's message holding `prompt`. The newest matching script wins."""
        self._scripts.insert(0, script := Script(prompt, replies))
        return script

    def reply_to(self, request):
        script, step = self._place_of(request)
        if not request.tools and "Create a concise title" in request.system:
            return (script and script.prompt) or "Untitled"
        self.requests.append(request)
        if script is None:
            return self.fallback
        script.requests.append(request)
        reply = script.replies[step] if step < len(script.replies) else self.fallback
        return reply(request) if callable(reply) and not isinstance(reply, Hold | Pause) else reply

    def _place_of(self, request):
        step = 0
        for message in reversed(request.messages):
            if message["role"] == "assistant":
                step += 1
            elif message["role"] == "user":
                for text in reversed([text_of([block]) for block in _blocks(message["content"])]):
                    if script := next((each for each in self._scripts if text and each.prompt in text), None):
                        return script, step
        return None, 0


def _events(reply):
    """Yields the stream's events, and the holds, pauses and failures between them."""
    parts = [
        Say(part) if isinstance(part, str) else part
        for part in (reply if isinstance(reply, list) else [reply])
    ]
    blocks = [part for part in parts if isinstance(part, Say)]
    yield {"type": "message_start", "message": {"usage": {"input_tokens": 1, "output_tokens": 0}}}
    index = 0
    for part in parts:
        if not isinstance(part, Say):
            yield part
            continue
        yield {"type": "content_block_start", "index": index, "content_block": part.opening()}
        for piece in part.pieces:
            delta = {
                "type": "content_block_delta",
                "index": index,
                "delta": {"type": part.delta, part.key: piece},
            }
            yield delta if isinstance(piece, str) else piece
        yield {"type": "content_block_stop", "index": index}
        index += 1
    stop = "tool_use" if any(isinstance(block, Use) for block in blocks) else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 1}}
    yield {"type": "message_stop"}


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if self.path != "/v1/messages":  # without /v1/files, DSH sends images inline
            return self.send_error(404)
        request = Request(json.loads(body), self.headers.get("x-deepseek-harness-session-id"))
        try:
            reply = self.server.model.reply_to(request)
        except Exception as error:  # a dropped connection would make DSH retry for a long time
            reply = Fail(f"The script raised {error!r}")
        with suppress(ConnectionError):  # DSH hangs up when the user presses Stop
            return self._refuse(reply) if isinstance(reply, Fail) else self._stream(reply)

    def _begin(self, status, content_type):
        self.send_response(status)
        self.send_header("content-type", content_type)
        self.end_headers()

    def _refuse(self, failure):
        self._begin(failure.status, "application/json")
        self.wfile.write(json.dumps(failure.event).encode())

    def _stream(self, reply):
        self._begin(200, "text/event-stream")
        for event in _events(reply):
            if isinstance(event, Fail):
                return self._send(event.event)
            event() if callable(event) else self._send(event)
        return None

    def _send(self, event):
        self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass
