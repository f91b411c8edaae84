"""JSON-RPC 2.0 in both directions, with cancellation. It knows nothing of sockets."""

import asyncio
import inspect
import itertools
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec

from shell_bridge.base.errors import BridgeError

T = TypeVar("T")

MAX_CALLS_IN_FLIGHT = 256
CANCEL = "$/cancel"
_NUMBERS = {
    "parse_error": -32700,
    "invalid_request": -32600,
    "unknown_method": -32601,
    "invalid_params": -32602,
    "internal": -32603,
}
_APPLICATION_ERROR = -32000
_NULL = msgspec.Raw(b"null")
_NO_PARAMS = msgspec.Raw(b"{}")
_LEADING_ID = re.compile(rb'\{"jsonrpc": ?"2.0", ?"id": ?(\d{1,18}), ?"method"')

Id = int | str


class _Detail(msgspec.Struct):
    code: str = "remote_error"


class _Failure(msgspec.Struct):
    message: str
    data: _Detail | None = None


class _Frame(msgspec.Struct):
    jsonrpc: Literal["2.0"]
    id: Id | None = None
    method: str | None = None
    params: msgspec.Raw = _NO_PARAMS
    result: msgspec.Raw = _NULL
    error: _Failure | None = None


class _Cancel(msgspec.Struct):
    id: Id


_decode_frame = msgspec.json.Decoder(_Frame).decode


@lru_cache(maxsize=256)
def _params_type(function: Callable[..., object]) -> Any:
    hints = get_type_hints(function, include_extras=True)
    hints.pop("return", None)
    return [None, *hints.values()][-1]


def _salvage_id(text: str | bytes) -> int | None:
    """A caller whose parameters are unreadable, say nested too deeply, must not be left waiting."""
    found = _LEADING_ID.match(text.encode(errors="replace") if isinstance(text, str) else text)
    return int(found[1]) if found else None


class Peer:
    """Feed it with `receive`, and `close` it when the transport ends."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._ids = itertools.count(1)
        self._handlers: dict[str, Callable[..., object]] = {}
        self._asked: dict[Id, asyncio.Future[msgspec.Raw]] = {}
        self._serving: dict[object, asyncio.Task[None]] = {}
        self._closed: BridgeError | None = None
        self.handle(CANCEL, self._cancel)

    def handle(self, method: str, handler: Callable[..., object]) -> None:
        """Serve requests and notifications with a function or method, plain or async.

        Its one parameter, if it has any, is decoded as annotated. Handlers start in the order of arrival.
        """
        self._handlers[method] = handler

    def handle_all(self, handlers: dict[str, Callable[..., object]]) -> None:
        self._handlers |= handlers

    def notify(self, method: str, params: object = _NO_PARAMS) -> None:
        self._write({"method": method, "params": params})

    async def request(self, method: str, params: object, returns: type[T]) -> T:
        """Raises BridgeError. Cancelling the caller cancels the work on the other side."""
        if self._closed:
            raise BridgeError(self._closed.code, self._closed.message)
        number = next(self._ids)
        answer = self._asked[number] = asyncio.get_running_loop().create_future()
        try:
            self._write({"id": number, "method": method, "params": params})
            return msgspec.json.decode(await answer, type=returns)
        except asyncio.CancelledError:
            self.notify(CANCEL, _Cancel(number))
            raise
        except (msgspec.DecodeError, RecursionError) as error:
            raise BridgeError("invalid_result", f"The answer to {method} is malformed: {error}") from error
        finally:
            del self._asked[number]

    def receive(self, text: str | bytes) -> None:
        try:
            frame = _decode_frame(text)
        except msgspec.ValidationError as error:
            return self._refuse(None, BridgeError("invalid_request", f"Not a JSON-RPC 2.0 message: {error}"))
        except (ValueError, RecursionError) as error:
            return self._refuse(_salvage_id(text), BridgeError("parse_error", f"Not usable JSON: {error}"))
        if frame.method is None:
            return self._settle(frame)
        if self._admit(frame):
            key = object() if frame.id is None else frame.id
            self._serving[key] = task = asyncio.create_task(self._serve(frame.method, frame))
            task.add_done_callback(lambda _: self._serving.pop(key))
        return None

    def close(self, reason: BridgeError) -> None:
        """Fails what was asked with `reason`, and cancels what is being served."""
        self._closed = reason
        for answer in self._asked.values():
            if not answer.done():
                answer.set_exception(BridgeError(reason.code, reason.message))
        for task in self._serving.values():
            task.cancel()

    def _admit(self, frame: _Frame) -> bool:
        if frame.id is None:  # a stream of notifications arrives in bursts, and none may be dropped
            return True
        if frame.id in self._serving:
            self._refuse(None, BridgeError("invalid_request", f"Request id {frame.id!r} is already in use."))
        elif sum(isinstance(key, Id) for key in self._serving) >= MAX_CALLS_IN_FLIGHT:
            self._refuse(
                frame.id, BridgeError("limit", f"{MAX_CALLS_IN_FLIGHT} calls are already in flight.")
            )
        else:
            return True
        return False

    def _settle(self, frame: _Frame) -> None:
        answer = None if frame.id is None else self._asked.get(frame.id)
        if answer is None or answer.done():
            return
        if frame.error:
            answer.set_exception(BridgeError((frame.error.data or _Detail()).code, frame.error.message))
        else:
            answer.set_result(frame.result)

    def _cancel(self, request: _Cancel) -> None:
        if task := self._serving.get(request.id):
            task.cancel()

    async def _serve(self, method: str, frame: _Frame) -> None:
        try:
            result = self._dispatch(method, frame.params)
            if inspect.iscoroutine(result):
                result = await result
            if frame.id is not None:
                self._write({"id": frame.id, "result": result})
            return
        except asyncio.CancelledError:
            failure = BridgeError("cancelled", "The call was cancelled.")
        except BridgeError as error:
            failure = error
        except Exception as error:
            asyncio.get_running_loop().call_exception_handler({"message": method, "exception": error})
            failure = BridgeError("internal", f"{method} failed unexpectedly. See `shell-bridge logs`.")
        if frame.id is not None:
            self._refuse(frame.id, failure)

    def _dispatch(self, method: str, params: msgspec.Raw) -> object:
        handler = self._handlers.get(method)
        if handler is None:
            raise BridgeError("unknown_method", f"There is no method {method[:80]!r}.")
        expected = _params_type(getattr(handler, "__func__", handler))
        if expected is None:
            return handler()
        try:
            decoded = msgspec.json.decode(params, type=expected)
        except (ValueError, RecursionError) as error:
            raise BridgeError("invalid_params", f"{method}: {error}") from error
        return handler(decoded)

    def _refuse(self, number: Id | None, error: BridgeError) -> None:
        code = _NUMBERS.get(error.code, _APPLICATION_ERROR)
        self._write(
            {"id": number, "error": {"code": code, "message": error.message, "data": _Detail(error.code)}}
        )

    def _write(self, frame: dict[str, object]) -> None:
        if not self._closed:
            self._send(msgspec.json.encode({"jsonrpc": "2.0", **frame}))
