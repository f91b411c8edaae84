"""Turns on the events and scripts that a page, or a cross-site frame in it, is driven by."""

from functools import cache, partial

from shell_bridge.base.home import BUNDLES
from shell_bridge.browser.frames import WORLD
from shell_bridge.desk.devtools import DevTools

BINDING = "reportToDaemon"
BUFFER_BYTES = 8 << 20
"""Responses are kept only so that a document's source can be searched for closed shadow roots."""


@cache
def bundle(name: str) -> str:
    return (BUNDLES / "guest" / f"{name}.js").read_text(encoding="utf-8")


def instrument(devtools: DevTools, session: str, *, paused: bool) -> None:
    """A paused frame has no document yet, and running a script in it would kill its process."""
    post = partial(devtools.post, session)
    for domain in ("Page", "Runtime", "Log", "Inspector"):
        post(f"{domain}.enable")
    post(
        "Network.enable",
        maxTotalBufferSize=BUFFER_BYTES,
        maxResourceBufferSize=BUFFER_BYTES,
        maxPostDataSize=1,
    )
    post("Runtime.addBinding", name=BINDING, executionContextName=WORLD)
    add_script = partial(post, "Page.addScriptToEvaluateOnNewDocument", runImmediately=not paused)
    add_script(source=bundle("agent"), worldName=WORLD)
    add_script(source=bundle("watcher"))
    post("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True)
    post("Runtime.runIfWaitingForDebugger")
