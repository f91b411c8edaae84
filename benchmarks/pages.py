"""The pages that the benchmarks use. Each action's outcome is a text that the page did not show before."""

import mimetypes
import time
from pathlib import Path

PYTHON_DOCS = Path("/usr/share/doc/python3.11/html")
SERVER_MS = 100
FIELDS = ["First name", "Last name", "Street", "City", "Postcode", "Phone"]

_CONTROLS = """<h1>Orders</h1><p>Review the orders below, then save. <a href=/help>Help</a></p>
<button onclick="out.textContent = 'Saved ' + ++window.n">Save</button>
<button onclick="fetch('/slow').then(r => r.text()).then(t => out.textContent = t + ++window.n)">Sync</button>
<p id=out>Ready</p><script>n = 0</script>"""
_FORM = (
    "<h1>Address</h1><form onsubmit=\"out.textContent = 'Sent ' + [...new "
    "FormData(this).values()].join('-'); return false\">"
    + "".join(f"<p><label>{name} <input name=f{at}></label>" for at, name in enumerate(FIELDS))
    + "<p><button>Send</button></form><p id=out>"
)


def _slow(request):
    time.sleep(SERVER_MS / 1000)
    request.reply("Synced ")


def small(site):
    site.route("/slow", _slow)
    return site.file("/small", f"<!doctype html><title>Orders</title>{_CONTROLS}")


def form(site):
    return site.file("/form", f"<!doctype html><title>Address</title>{_FORM}")


def table(site, rows):
    body = "".join(
        f"<tr><td>{n}<td>Customer {n}<td>{n * 7 % 500}.00<td><button>Edit</button>" for n in range(rows)
    )
    return site.file(f"/table{rows}", f"<!doctype html><title>Orders</title>{_CONTROLS}<table>{body}</table>")


def documentation(site, page="library/functions.html"):
    for path in [PYTHON_DOCS / page, *(PYTHON_DOCS / "_static").iterdir()]:
        if path.is_file():
            kind = mimetypes.guess_type(path)[0] or "text/plain"
            site.file(
                f"/{path.relative_to(PYTHON_DOCS)}",
                path.read_bytes(),
                kind=kind,
                headers={"cache-control": "max-age=3600"},
            )
    return f"{site.origin}/{page}"
