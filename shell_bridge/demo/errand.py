"""What the demo's agent does. Like a model, it knows the page only from the tools' replies."""

import asyncio
import base64
import re
import shutil
from pathlib import Path
from typing import Any

from shell_bridge.base.errors import BridgeError
from shell_bridge.demo.narrator import Narrator
from shell_bridge.protocol.messages import Result

SITE = Path(__file__).with_name("site")
ADDRESS = "12 Kettle Lane"
TEAS = ("Iron Goddess", "Big Red Robe")

_AGAIN = "Run the demo again whenever you like."
_GOODBYES = {
    "denied": f"You said no, so the tab closed and the agent saw nothing of the page. {_AGAIN}",
    "still_waiting": f"Nobody answered, so the agent saw nothing of the page and has stopped. {_AGAIN}",
    "tab_closed": f"The tab was closed, so the agent has stopped. {_AGAIN}",
    "no_page": f"The tab was closed, so the agent has stopped. {_AGAIN}",
}
_BILL_LINE = re.compile(r"^\W*(\w[^|$\n]*?)[ |]*(\$[\d.]+)", re.MULTILINE)
_REPORT = """# Tea ordered

Two oolongs are on their way to **{address}**, gift-wrapped.

| Item | Price |
|---|--:|
{rows}

The agent read these figures from the receipt, wrote this file, and showed it to you with one call:

```json
{{ "mode": "file", "path": "order.md" }}
```

## Give your own agent a sidebar

```sh
shell-bridge install --profile web  # DeepSeek Harness
shell-bridge mcp                    # any MCP client
```
"""


class Errand:
    def __init__(self, narrator: Narrator, screenshot: Path | None) -> None:
        self._narrator = narrator
        self._workspace = narrator.client.workspace
        self._screenshot = screenshot

    async def run(self) -> None:
        """The user may end it at any point, which is no failure."""
        shutil.copytree(SITE, self._workspace / "shop")
        try:
            await self._fill_basket(await self._open_shop())
            receipt = await self._check_out()
            if self._screenshot:
                await self._save_screenshot(self._screenshot)
            await self._report(receipt)
        except BridgeError as error:
            if error.code not in _GOODBYES:
                raise
            self._narrator.say(_GOODBYES[error.code])

    async def _open_shop(self) -> str:
        self._narrator.say(
            "A scripted agent will order tea from a sample shop. Opening a page needs no consent."
        )
        await self._call("browser_navigate", url="shop/index.html")
        if (await self._narrator.client.status()).browser_policy == "ask":
            self._narrator.say('Reading it does. Answer in the sidebar window: "Allow this access" is Alt+1.')
        else:
            self._narrator.say('It reads the page. With browserPolicy = "allow", you are not asked.')
        return (await self._call("browser_read", asks=True)).text

    async def _fill_basket(self, shelf: str) -> None:
        self._narrator.say("It searches for oolong, with real key presses.")
        await self._act({"type": "type", "selector": _ref(shelf, "Search teas"), "text": "oolong"})
        self._narrator.say("Two teas match, and both go in the basket.")
        for tea in TEAS:
            await self._act({"type": "click", "selector": _ref(shelf.partition(tea)[2], "Add")})

    async def _check_out(self) -> str:
        self._narrator.say("It finds the basket by name, and opens it.")
        basket = await self._call("browser_find", query="Basket")
        form = await self._act({"type": "click", "selector": _ref(basket.text, "Basket")})
        self._narrator.say("That reply described the form, so one more call fills it in.")
        await self._act(
            {"type": "fill", "selector": _ref(form, "Deliver to"), "text": ADDRESS},
            {"type": "select", "selector": _ref(form, "Delivery"), "value": "By bicycle, today"},
            {"type": "check", "selector": _ref(form, "Wrap it as a gift")},
        )
        self._narrator.say("It places the order, and reads the receipt.")
        await self._act({"type": "click", "selector": _ref(form, "Place order")})
        return (await self._call("browser_read", selector="#receipt-lines")).text

    async def _save_screenshot(self, path: Path) -> None:
        self._narrator.say("It takes a screenshot.")
        image = (await self._call("browser_read", view="screenshot")).image
        assert image
        try:
            await asyncio.to_thread(path.write_bytes, base64.b64decode(image.data))
        except OSError as error:
            raise BridgeError("cannot_save", f"{path} cannot be saved: {error.strerror}.") from error
        self._narrator.aside(f"Saved as {path.name}")

    async def _report(self, receipt: str) -> None:
        bill = dict(_BILL_LINE.findall(receipt))
        if "Total" not in bill:
            raise _off_script("total")
        rows = "\n".join(f"| {item} | {price} |" for item, price in bill.items())
        (self._workspace / "order.md").write_text(_REPORT.format(address=ADDRESS, rows=rows), "utf-8")
        self._narrator.say(f"The order came to {bill['Total']}. The agent writes a report, and reveals it.")
        shown = await self._narrator.call("sidebar_reveal", mode="file", path="order.md")
        if shown.error not in (None, "no_screen"):
            raise BridgeError(shown.error, shown.text)
        self._narrator.aside(shown.text)
        self._narrator.say(
            "That was all five tools. For your own agent, run `shell-bridge install` (DeepSeek Harness), "
            "or add `shell-bridge mcp` to any MCP client."
        )

    async def _act(self, *actions: dict[str, str]) -> str:
        return (await self._call("browser_act", actions=actions)).text

    async def _call(self, tool: str, **arguments: Any) -> Result:
        result = await self._narrator.call(tool, **arguments)
        if result.error:
            raise BridgeError(result.error, result.text)
        return result


def _ref(reply: str, name: str) -> str:
    if found := re.search(rf"\[(e\d+)\][^\[\n]*{re.escape(name)}", reply):
        return found[1]
    raise _off_script(repr(name))


def _off_script(missing: str) -> BridgeError:
    return BridgeError(
        "off_script", f"The page shows no {missing}, and the demo's agent can only follow its script."
    )
