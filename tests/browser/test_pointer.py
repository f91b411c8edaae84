"""Clicks, hovers, drags and scrolls, judged by what the page received."""

from tests.rig.bridge import ref

COVER = "style='position:fixed;inset:0;background:#eee'"


def test_a_click_is_trusted_and_carries_its_options(agent, site):
    report = "tell([event.type, event.isTrusted, event.shiftKey, event.offsetX])"
    agent.navigate(
        site.page(
            f"<div style='width:200px;height:50px' ondblclick={report!r} "
            f"oncontextmenu='{report}; return false'>Area</div>"
        )
    )
    agent.do("click", "div", count=2, modifiers=["Shift"], x=30, y=10)
    assert site.heard() == [["dblclick", True, True, 30]]
    agent.do("click", "div", button="right")
    assert site.heard(2)[1] == ["contextmenu", True, False, 100]


def test_elements_with_only_a_listener_get_refs(agent, site):
    page = agent.navigate(
        site.page(
            """<div id=a>Down</div><div id=b>Property</div><svg width=40 height=40>
            <circle id=c r=15 cx=20 cy=20 /></svg><p>Plain</p>
            <script>a.addEventListener('pointerdown', e => tell(e.isTrusted)); b.onclick = () => tell('b');
            c.addEventListener('click', () => tell('c'))</script>"""
        )
    )
    for count, name in enumerate(("Down", "Property", "#c"), 1):
        agent.do("click", ref(page, name))
        site.heard(count)
    assert site.told == [True, "b", "c"]
    assert "\nPlain\n" in page


def test_a_menu_opens_on_hover(agent, site):
    agent.navigate(
        site.page(
            "<style>ul {display:none; margin:0} nav:hover ul {display:block}</style><nav>Menu<ul><li>"
            "<button onclick=tell(1)>Item</button></ul></nav>"
        )
    )
    agent.do("click", ref(agent.do("hover", "nav"), "Item"))
    assert site.heard() == [1]


def test_a_covered_button_is_refused_and_the_cover_named(agent, site):
    agent.navigate(
        site.page(f"<button onclick=tell(1)>Buy</button><div {COVER} onclick=tell(2)><p>We use cookies</div>")
    )
    result = agent.refused("click", "button")
    assert (result.error, site.told) == ("covered", [])
    assert "We use cookies" in result.text.partition("<untrusted-page>")[2]


def test_a_cover_that_appears_with_the_pointer_receives_nothing(agent, site):
    agent.navigate(
        site.page(
            f"<button onmouseover='trap.hidden = false'>Buy</button>"
            f"<div id=trap hidden {COVER} onclick=tell(2)>Trap</div>"
        )
    )
    assert agent.refused("click", "button").error == "covered"
    assert site.told == []


def test_a_click_waits_briefly_for_its_target(agent, site):
    agent.navigate(
        site.page(
            """<button id=late disabled onclick=tell('late')>Late</button>
            <button id=slide onclick='tell(getBoundingClientRect().left > 190)'
            style='position:absolute;left:0;top:60px'>Slide</button>
            <button id=go onclick='setTimeout(() => { late.disabled = false;
            slide.animate({left: "200px"}, {duration: 500, fill: "forwards"}) }, 600)'>Go</button>"""
        )
    )
    agent.act(*({"type": "click", "selector": name} for name in ("#go", "#late", "#slide")))
    assert set(site.heard(2)) == {"late", True}


def test_a_button_under_a_sticky_header_is_scrolled_clear(agent, site):
    agent.navigate(
        site.page(
            "<header style='position:fixed;inset:0 0 30% 0;background:#ddd'>Top</header>"
            "<p style='height:2000px'></p><button onclick=tell(1)>Go</button><p style='height:2000px'></p>"
        )
    )
    agent.do("click", "button")
    assert site.heard() == [1]


def test_styled_checkboxes_are_checked_through_their_labels(agent, site):
    page = agent.navigate(
        site.page(
            """<label style=position:relative>
            <input type=checkbox style='opacity:0;position:absolute'>
            <span style='position:absolute;inset:0'></span>Clear</label>
            <input id=b type=checkbox hidden><label for=b>Hidden</label><label>
            <input type=checkbox onclick='return false'>Stuck</label>
            <div role=switch aria-checked=false onclick='ariaChecked = true'>Switch</div>"""
        )
    )
    for name in ("Clear", "Hidden", "Switch"):
        assert f'"{name}" checked' in agent.do("check", ref(page, name))
        assert "No visible change" in agent.do("check", ref(page, name))
    assert agent.refused("check", ref(page, "Stuck")).error == "rejected"


def test_an_ambiguous_selector_says_how_many_and_which(agent, site):
    page = agent.navigate(
        site.page(
            "<button hidden>No</button>"
            + "".join(f"<button onclick=tell({n})>B{n}</button>" for n in range(5))
        )
    )
    assert f"5 elements match 'button'; the first, {ref(page, 'B0')}, was used" in agent.do("click", "button")
    assert site.heard() == [0]


def test_stale_refs_are_refused(agent, site):
    rows = (
        "<div><span id=name>Ann</span><button onclick=tell(1)>Delete</button></div><div>"
        "<span>Bob</span><button>Delete</button></div>"
    )
    url = site.page(
        f"{rows}<p><button id=gone>Gone</button><p><a href=# id=swap onclick='gone.remove(); "
        f'document.all.name.textContent = "Cy"\'>Swap</a>'
    )
    page = agent.navigate(url)
    changed = agent.do("click", "#swap")
    assert agent.refused("click", ref(page, "Gone")).error == "stale_ref"
    assert agent.refused("click", ref(page, "Delete")).error == "stale_ref"
    assert ref(changed, "Delete") != ref(page, "Delete")
    agent.navigate(url)
    assert agent.refused("click", ref(page, "Swap")).error == "stale_ref"
    assert site.told == []


def test_a_button_that_counts_its_clicks_keeps_its_ref(agent, site):
    page = agent.navigate(
        site.page(
            "<button onclick='textContent = `Clicks: ${++window.n}`'>Clicks: 0</button><script>n = 0</script>"
        )
    )
    assert "Clicks: 3" in agent.act(*[{"type": "click", "selector": ref(page, "Clicks")}] * 3)


def test_pointer_drag(agent, site):
    agent.navigate(
        site.page(
            """<div id=a style='width:40px;height:40px;user-select:none' onpointerdown='start = event.x;
            setPointerCapture(event.pointerId)'
            onpointerup='tell(event.x - start)'>A</div>"""
        )
    )
    agent.do("drag", "#a", x=120)
    assert site.heard() == [120]


def test_html5_drag(agent, site):
    page = agent.navigate(
        site.page(
            """<p draggable=true ondragstart='event.dataTransfer.setData("text/plain", "cargo")'>Box</p>
            <p style=height:1500px></p>
            <p ondragover='return false' ondrop='textContent = event.dataTransfer.getData("text/plain");
            return false'>Dock</p>"""
        )
    )
    assert "cargo" in agent.do("drag", ref(page, "Box"), to=ref(page, "Dock"))


def test_a_virtual_list_scrolls_in_its_pane_and_says_what_remains(agent, site):
    page = agent.navigate(
        site.page(
            """<div id=pane style='height:200px;overflow:auto'>
            <div id=rows style='height:2000px;box-sizing:border-box'></div></div><script>
            (pane.onscroll = () => { const first = Math.floor(pane.scrollTop / 20);
            rows.style.paddingTop = first * 20 + 'px'
              rows.innerHTML = Array.from({length: 10}, (_, at) =>
              `<div style=height:20px>Row ${first + at}</div>`).join('') })()</script>"""
        )
    )
    assert "(more below)" in page
    reply = agent.do("scroll")
    assert "the pane by 600 px (more above and below)" in reply
    assert "Row 30" in reply
    reply = agent.do("scroll", ref(page, "pane"), y=99999)
    assert "at the end" in reply
    assert "Row 99" in reply


def test_a_row_that_only_its_number_identifies_loses_its_refs(agent, site):
    row = "<li>Order <b>{}</b><button onclick='++this.previousSibling.textContent'>Delete</button>"
    delete = ref(agent.navigate(site.page(row.format(1) + "<li>Credit note 7")), "Delete")
    agent.do("click", delete)
    assert agent.refused("click", delete).error == "stale_ref"


def test_a_click_lost_to_a_shift_in_the_layout_is_owned_up_to(agent, site):
    field = "<input onblur='warning.hidden = false'><p id=warning hidden style=height:90px>Too short</p>"
    agent.navigate(site.page(f"{field}<p><button onclick=tell(1)>Save</button>"))
    agent.do("fill", "input", text="a")
    assert "no click" in agent.do("click", "button")
    assert "no click" not in agent.do("click", "button")
    assert site.heard() == [1]
