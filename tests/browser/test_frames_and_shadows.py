"""Frames and shadow roots read and act like the rest of the page."""

import pytest

from tests.rig.bridge import ref
from tests.rig.site import cross_site

FORM = (
    "<label>Inner <input></label>"
    '<button onclick=\'tell([document.querySelector("input").value, event.isTrusted]); '
    'setTimeout(() => this.after("Saved"), 50)\'>Save</button>'
)


def frame(url, style=""):
    return f"<iframe src='{url}' style='width:400px;height:200px;{style}'></iframe>"


LAYOUTS = {
    "same site": lambda site, inner: frame(inner),
    "cross site": lambda site, inner: frame(cross_site(inner)),
    "nested": lambda site, inner: frame(
        cross_site(site.page("<p>Middle</p>" + frame(inner, "height:90px;width:350px")))
    ),
    "nested in one process": lambda site, inner: frame(
        site.page("<p>Middle</p>" + frame(inner, "height:90px;scale:.8")), "rotate:5deg"
    ),
    "transformed": lambda site, inner: frame(
        cross_site(inner),
        "transform:translate(40px,80px) rotate(20deg) scale(.7);border:9px solid;padding:7px",
    ),
    "below the fold": lambda site, inner: "<p style=height:3000px></p>" + frame(cross_site(inner)),
    "below the fold, same site": lambda site, inner: "<p style=height:3000px></p>" + frame(inner),
    "srcdoc": lambda site, inner: (
        f'<iframe srcdoc="<script>tell = parent.tell</script>{FORM.replace(chr(34), "&quot;")}"></iframe>'
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_form_in_a_frame(agent, site, layout):
    page = agent.navigate(site.page("<h1>Outer</h1>" + LAYOUTS[layout](site, site.page(FORM))))
    assert ref(agent.find(query="save"), "Save") == ref(page, "Save")
    reply = agent.act(
        {"type": "fill", "selector": "input", "text": "hi"}, {"type": "click", "selector": ref(page, "Save")}
    )
    assert site.heard() == [["hi", True]]
    assert "Saved" in reply


def test_a_frame_that_an_action_adds_or_navigates_is_in_the_same_reply(agent, site):
    second = cross_site(site.page("<p>Second page</p>"))
    first = site.page(f"<a href={second}>Onward</a>")
    agent.navigate(
        site.page(
            f'<button onclick=\'insertAdjacentHTML("afterend", `<iframe '
            f"src={first}></iframe>`)'>Add</button>"
        )
    )
    assert "Second page" in agent.do("click", ref(agent.do("click", "button"), "Onward"))


def test_a_written_frame_and_a_frame_without_scripts_are_read(agent, site):
    sandboxed = site.page("<a href=#x>Sandboxed</a>")
    page = agent.navigate(
        site.page(
            f"""<iframe id=f></iframe><iframe sandbox src={sandboxed}></iframe><script>
            f.contentDocument.write('<button onclick=parent.tell(1)>Written</button>')
            f.contentDocument.close()</script>"""
        )
    )
    agent.do("click", ref(page, "Written"))
    assert site.heard() == [1]
    agent.do("click", ref(page, "Sandboxed"))


def test_a_covered_frame_is_refused_and_a_hidden_one_left_out(agent, site):
    hidden = frame(site.page("<p>Unseen</p>"), "opacity:0")
    page = agent.navigate(
        site.page(
            frame(cross_site(site.page(FORM)))
            + hidden
            + "<p style='position:fixed;inset:0;margin:0'>Banner</p>"
        )
    )
    assert "Unseen" not in page
    assert agent.find(query="Unseen") == "No match."
    result = agent.refused("click", ref(page, "Save"))
    assert (result.error, site.told) == ("covered", [])
    assert "Banner" in result.text


SHADOW = (
    "<p>Before <slot></slot> after</p><input aria-label=Inner>"
    "<button onclick='tell(this.previousSibling.value)'><slot name=caption></slot></button>"
)
LIGHT = "slotted<b slot=caption>Save</b><i slot=nowhere>Unslotted</i>"


@pytest.mark.parametrize("mode", ["open", "closed"])
@pytest.mark.parametrize("declared", [False, True])
def test_shadow_roots_with_slots(agent, site, mode, declared):
    scripted = (
        f"<x-card id=host>{LIGHT}</x-card>"
        f"<script>host.attachShadow({{mode: '{mode}'}}).innerHTML = `{SHADOW}`</script>"
    )
    page = agent.navigate(
        site.page(
            f"<div><template shadowrootmode={mode}>{SHADOW}</template>{LIGHT}</div>" if declared else scripted
        )
    )
    assert "Before slotted after" in page
    assert "Unslotted" not in page
    agent.act(
        {"type": "fill", "selector": "input", "text": "hi"}, {"type": "click", "selector": ref(page, "Save")}
    )
    assert site.heard() == ["hi"]


def test_a_frame_is_still_read_after_it_navigates(agent, site):
    inner = site.page(f"<a href={site.page('Second page')}>Onward</a>")
    page = agent.navigate(site.page(f"<iframe src={inner}></iframe>"))
    assert "Second page" in agent.do("click", ref(page, "Onward"))
