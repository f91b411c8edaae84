"""Pickers, menus, trees, tabs, sliders and editors."""

import re

from tests.web.solvers.common import pick_date, solver, submit
from tests.web.visitor import step


@solver
def choose_date(user, page):
    pick_date(user, page.control(role="textbox"), *page.parts(r"Select (\d+)/(\d+)"))
    submit(user, page)


@solver
def use_autocomplete(user, page):
    start, end = page.parts(r'starts with "(.*?)"(?: and ends with "(.*)")?')
    offered = user.type(page.control("Tags:"), start)
    submit(user, page, step("click", offered.control(re.compile(f"^(?={start}).*{end or ''}$"))))


@solver
def navigate_tree(user, page):
    [name] = page.parts(r'named "(.*)"')
    shown, closed = page, []
    while not shown.controls(name):
        closed += shown.controls(clue="expandable")
        shown = user.click(closed.pop())
    user.click(shown.control(name))


def _find_link_in_tabs(user, page):
    [name] = page.parts(r'the link "(.*)"')
    shown, closed = page, page.controls(role="tab", clue="collapsed")
    while not shown.controls(name):
        shown = user.click(closed.pop(0))
    user.click(shown.control(name))


@solver
def click_tab_2(user, page):
    _find_link_in_tabs(user, page)


@solver
def click_collapsible_2(user, page):
    _find_link_in_tabs(user, page)


@solver
def click_dialog_2(user, page):
    [label] = page.parts(r'labeled "(.*)"')
    user.click(page.control("Close" if label == "x" else label))


@solver
def click_menu(user, page):
    *parents, last = page.parts(r"Select (.*)")[0].split(">")
    for name in parents:
        page = user.act(step("hover", page.control(name)))
    user.click(page.control(last))


@solver
def click_pie(user, page):
    user.click(page.control("+"), page.control(*page.parts(r'labeled "(.*)"')))


@solver
def form_sequence_3(user, page):
    option, button = page.parts(r'Choose (.*) from the dropdown.* labeled "(.*)"')
    user.click(user.click(page.control(role="clickable")).control(option), page.control(button))


def _slide(user, page, handle, wanted):
    distance = int(wanted) - int(*page.after(rf"\[{handle.ref}\]").parts(r"^(-?\d+)$"))
    keys = ["ArrowRight" if distance > 0 else "ArrowLeft"] * abs(distance)
    for start in range(0, len(keys), 50):
        user.press(handle, *keys[start : start + 50])


@solver
def use_slider(user, page):
    _slide(user, page, page.control(clue="handle"), *page.parts(r"Select (-?\d+)"))
    submit(user, page)


@solver
def use_slider_2(user, page):
    """By pointer, with each drag correcting the one before."""
    for handle, wanted in zip(
        page.controls(clue="handle"), page.parts(r"\[(\d+),(\d+),(\d+)\]"), strict=True
    ):
        pixels_per_unit = 5
        for _ in range(10):
            if not (distance := int(wanted) - int(*page.after(rf"\[{handle.ref}\]").parts(r"^(\d+)$"))):
                break
            user.act(step("drag", handle, x=distance * pixels_per_unit))
            page = user.read()
    submit(user, page)


@solver
def use_spinner(user, page):
    wanted = int(*page.parts(r"Select (-?\d+)"))
    arrow = page.control(role="button", clue="-up" if wanted > 0 else "-down")
    submit(user, page, *[step("click", arrow)] * abs(wanted))


@solver
def terminal(user, page):
    [extension] = page.parts(r"with the extension (\S+)|no file extension")
    user.click(page.control(role="clickable"))
    [listing] = user.type(None, "ls\n").parts(r"\$ ls\W+(.*?)\W+user\$")
    names = [name for name in listing.split() if (name.endswith(extension) if extension else "." not in name)]
    user.type(None, f"rm {names[0]}\n")


@solver
def text_editor(user, page):
    editor = page.control(role="editor")
    word, style = page.parts(r"(?:the text (\S+)|everything) the (?:style|color) (\w+)")
    if word:
        start = f" {editor.value} ".index(f" {word} ")
        user.press(editor, "Control+Home", *["ArrowRight"] * start)
        user.press(editor, *["Shift+ArrowRight"] * len(word))
    else:
        user.press(editor, "Control+a")
    if button := {"bold": "bold", "italics": "italic", "underlined": "underline"}.get(style):
        user.click(page.control(clue=button))
    else:
        palette = user.click(page.control(clue="picker"))
        user.click(palette.control(clue=_COLOURS[style]))
    submit(user, page)


_COLOURS = {
    "red": "rgb(230, 0, 0)",
    "orange": "rgb(255, 153, 0)",
    "yellow": "rgb(255, 255, 0)",
    "green": "rgb(0, 138, 0)",
    "blue": "rgb(0, 102, 204)",
    "purple": "rgb(153, 51, 255)",
}
