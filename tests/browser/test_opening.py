"""A long page's opening is told before the rest has been read, and nothing else may show that."""

import re

import pytest

from tests.rig.bridge import inside, ref

ROWS = "".join(f"<p>Row {number} of many <a href=#{number}>open {number}</a></p>" for number in range(2000))


def refs_in(reply):
    return set(re.findall(r"\[(e\d+)\]", reply))


def test_the_opening_is_what_a_whole_reading_begins_with(agent, site):
    opening = agent.navigate(site.page(ROWS))
    assert opening == agent.read()
    offset = int(re.search(r"Cut: roughly \d+ more characters. browser_read with offset (\d+)", opening)[1])
    told = inside(opening).split("\n", 1)[1] + "\n" + inside(agent.read(offset=offset))
    assert inside(agent.read(offset=1, maxChars=20_000)).startswith(told[1:])


@pytest.mark.parametrize("tail", ["", "<fencedframe></fencedframe>"])
def test_the_next_action_tells_only_its_own_changes_however_far_down(agent, site, tail):
    page = agent.navigate(
        site.page(f"<button onclick=\"end.innerText='Saved'\">Save</button>{ROWS}<p id=end></p>{tail}")
    )
    assert inside(agent.do("click", ref(page, "Save"))) == "+ Saved"


def test_refs_given_out_after_the_opening_are_not_given_again(agent, site):
    agent.navigate(site.page(ROWS))
    other = agent.navigate(site.page("<button>Other</button>"))
    assert refs_in(other) == {"e2001"}


@pytest.mark.parametrize(
    "dialog",
    [
        "<dialog id=ask>Sure?</dialog><script>ask.showModal()</script>",
        "<div aria-modal=true style=visibility:hidden><p style=visibility:visible>Sure?</div>",
    ],
)
def test_a_modal_dialog_at_the_end_still_comes_first(agent, site, dialog):
    assert "Sure?" in inside(agent.navigate(site.page(ROWS + dialog)))[:200]


def test_the_estimate_counts_what_is_shown(agent, site):
    shown = f"<p>{'word ' * 200}</p>" * 50
    unshown = f"<div><script>'{'x' * 400_000}'</script><p hidden>{'x' * 400_000}</div>"
    page = agent.navigate(site.page(f"{shown}<div style=display:contents>{shown}</div>{unshown}"))
    assert "Cut: roughly 94000 more" in page


def test_a_hidden_input_makes_no_secret(agent, site):
    order = "4111111111111111"
    assert order in agent.navigate(site.page(f"<p>{order}</p>{ROWS}<input type=hidden value={order}>"))


def test_the_opening_masks_a_secret_from_a_field_further_down(agent, site):
    page = agent.navigate(
        site.page(f"<p>Yours is c4nary-pass</p>{ROWS}<input type=password value=c4nary-pass>")
    )
    assert "Yours is ••••" in page
    assert "roughly" in page
