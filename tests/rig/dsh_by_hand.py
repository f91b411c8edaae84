"""`./dev dsh`: the real `dsh web` with the plugin, in a throw-away home, for trying by hand."""

import argparse
import os
import re
import signal
import sys
import tempfile
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path

from shell_bridge.base.environment import has_screen, screen_of
from tests.rig.dsh import Dsh
from tests.rig.model import ScriptedModel, Use

SAMPLE_PAGE = """<!doctype html><meta charset="utf-8"><title>Guest book</title>
<h1>Guest book</h1>
<form onsubmit="event.preventDefault(); thanks.textContent = `Thank you, ${guest.value}!`">
  <label>Name <input id="guest"></label> <button>Sign</button>
</form>
<p id="thanks"></p>
"""
MENU = """This is a scripted model. Set DEEPSEEK_API_KEY to use a real one. It understands:

- `sign the guest book`
- `open https://example.org`, with any address
- `show file`, `show files`, `show changes` or `show terminal`"""
USERS_OWN = re.compile(r"DEEPSEEK_.*|.*_PROXY|LANG|LC_.*|SHELL|DBUS_.*", re.IGNORECASE)


def teach(model):
    def repeat_result(request):
        return f"The tool said:\n\n````text\n{request.result.text}\n````"

    def open_address(request):
        return Use("browser_navigate", url=re.findall(r'open (http[^\s"\\]+)', request.text)[-1])

    sign = [{"type": "fill", "selector": "#guest", "text": "DSH"}, {"type": "click", "selector": "button"}]
    model.fallback = MENU
    model.script("open http", open_address, Use("browser_read"), repeat_result)
    model.script(
        "sign the guest book",
        Use("browser_navigate", url="guest-book.html"),
        Use("browser_act", actions=sign),
        repeat_result,
    )
    model.script("show file", Use("sidebar_reveal", mode="file", path="guest-book.html"), repeat_result)
    for mode in ("files", "changes", "terminal"):
        model.script(f"show {mode}", Use("sidebar_reveal", mode=mode), repeat_result)


def main():
    parser = argparse.ArgumentParser(prog="./dev dsh", description=__doc__)
    parser.add_argument("--scripted", action="store_true", help="use the scripted model even with a key")
    parser.add_argument("--no-open", action="store_true", help="only print the address")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    environment = screen_of(os.environ)
    if "DISPLAY" in environment and (authority := Path.home() / ".Xauthority").exists():
        environment.setdefault("XAUTHORITY", str(authority))  # X looks in HOME, and DSH gets another
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        model = None
        if options.scripted or not os.environ.get("DEEPSEEK_API_KEY"):
            teach(model := stack.enter_context(ScriptedModel()))
        else:
            environment |= {name: value for name, value in os.environ.items() if USERS_OWN.fullmatch(name)}
        root = stack.enter_context(tempfile.TemporaryDirectory(prefix="shell-bridge-dsh-"))
        dsh = stack.enter_context(Dsh(root, model, environment=environment))
        (dsh.workspace / "guest-book.html").write_text(SAMPLE_PAGE)
        dsh.install()
        dsh.start()
        print(MENU if model else "Using your DEEPSEEK_API_KEY.")
        print(f"\nDSH is at {dsh.url}\nCtrl+C ends it, and removes its sessions and workspace.", flush=True)
        if not options.no_open and has_screen(environment):
            webbrowser.open(dsh.url)
        dsh.process.wait()


if __name__ == "__main__":
    main()
