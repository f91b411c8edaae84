"""Dragging, sorting and resizing."""

import re

from tests.web.solvers.common import solver, submit
from tests.web.visitor import step


@solver
def drag_box(user, page):
    submit(user, page, step("drag", page.control("s"), to=page.control("L").ref))


@solver
def drag_shapes(user, page):
    [kind] = page.parts(r"Drag all (\w+)")
    tag = {"rectangles": "rect", "circles": "circle", "triangles": "polygon"}[kind]
    box = user.find(selector="svg *").control(clue="container")
    submit(user, page, *(step("drag", shape, to=box.ref) for shape in page.controls(clue=tag)))


def _items(page):
    return [each for each in page.controls(re.compile(r"^\S+$")) if each.role not in ("button", "canvas")]


def _move(user, page, place_for):
    name, where = page.parts(r"^Drag (\S+) (.*)\.$")
    items = _items(page)
    place = place_for(where, items.index(page.control(name)))
    user.act(step("drag", page.control(name), to=items[place].ref))


@solver
def drag_items(user, page):
    def place_for(where, now):
        places = {"top": 0, "bottom": 4, "up": now - 1, "down": now + 1}
        [word] = re.findall(r"top|bottom|up|down|\d", where)
        return places[word] if word in places else int(word) - 1

    _move(user, page, place_for)


@solver
def drag_items_grid(user, page):
    def place_for(where, now):
        if where.endswith("by one"):
            return now + {"up": -3, "down": 3, "left": -1, "right": 1}[where.split()[0]]
        return 4 + sum(
            {"top": -3, "bottom": 3, "left": -1, "right": 1}.get(word, 0) for word in where.split()
        )

    _move(user, page, place_for)


@solver
def drag_sort_numbers(user, page):
    for place in range(len(_items(page)) - 1):
        unsorted = _items(page)[place:]
        least = min(unsorted, key=lambda item: int(item.name))
        if least is not unsorted[0]:
            user.act(step("drag", least, to=unsorted[0].ref))
            page = user.read()
    submit(user, page)


@solver
def resize_textarea(user, page):
    side, change = page.parts(r"the (width|height) is (smaller|larger)")
    distance = {"x" if side == "width" else "y": 15 if change == "larger" else -15}
    submit(user, page, step("drag", page.control(clue="-se"), **distance))
