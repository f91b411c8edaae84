"""Small applications: mail, feeds, search and flight booking."""

import re

from tests.web.solvers.common import pick_date, solver, solver_of
from tests.web.visitor import step


@solver
def email_inbox(user, page):
    sender, job = page.parts(r"Find the email by (\S+) and (.*)")
    if icon := re.search("the (trash|star) icon", job):
        user.click(page.after(f"^{sender}$").control(clue=icon[1]))
        return
    mail = user.click(user.find(query=sender).control(sender))
    if reply := re.search('with the text "(.*)"', job):
        form, text = user.click(mail.control("Reply")), reply[1]
    else:
        form, text = user.click(mail.control("Forward")), job.split()[-1].removesuffix(".")
    user.act(step("fill", form.control(role="textbox"), text=text), step("click", form.control(clue="send")))


@solver
def social_media(user, page):
    author, label = page.parts(r'For the user (\S+), click on the "(.*)" button')
    post = page.after(rf" {author} \d+h ago")
    if label in ("Reply", "Retweet", "Like"):
        user.click(post.control(clue=label.lower()))
    else:
        user.click(user.click(post.control(clue="more")).control(re.compile(f"^{label}")))


@solver
def search_engine(user, page):
    text, place = page.parts(r'enter "(.*)" and press.* the (\d+)\w+ search result')
    user.act(step("fill", page.control(role="textbox"), text=text), step("click", page.control("Search")))
    number, row = divmod(int(place) - 1, 3)
    if number:
        user.click(user.read().control(str(number + 1)))
    user.click(user.read().controls(role="link")[row])


@solver
def phone_book(user, page):
    name, detail = page.parts(r"Find (\S+) in the contact book and click on their (\w+)")
    while f"## {name}\n" not in page:
        user.click(page.control(">"))
        page = user.read()
    user.click(page.after(f"^{detail.title()}:").control())


@solver
def order_food(user, page):
    if kind := re.search(r"Order (\d+) items that are (\S+)", page):
        wanted, more = [], page.after(f'image "{kind[2]}"').control("+")
        for _ in range(int(kind[1])):  # a row that shows a new quantity has new refs
            more = user.click(more).after('\\] clickable "-"').control("+")
    else:
        names = page.parts(r"Order one of each item: (.*)")[0].split(", ")
        wanted = [page.after(f"^{name.strip()}$").control("+") for name in names]
    user.click(*wanted, page.control("Order!"))


def _choose_airport(user, field, place):
    offered = user.act(step("type", field, text=place, replace=True)).controls(re.compile(re.escape(place)))
    whole_city = [each for each in offered if re.search(rf"All Airports| - {re.escape(place)}, ", each.name)]
    user.click((whole_city or offered)[0])


@solver
def book_flight(user, page):
    best, origin, destination, *date = page.parts(
        r"the (\w+) one-way flight from: (.*) to: (.*) on (\d+)/(\d+)"
    )
    _choose_airport(user, page.control("From:"), origin)
    _choose_airport(user, page.control("To:"), destination)
    pick_date(user, page.control(clue="readonly"), *date)
    results = user.click(page.control("Search"))
    minutes = [60 * int(h) + int(m) for h, m in re.findall(r"(\d+)h (\d+)m", results)]
    buttons = results.controls(re.compile(r"\$\d+"))
    prices = [int(each.name.split("$")[1]) for each in buttons]
    scores = minutes if best in ("shortest", "longest") else prices
    user.click(buttons[scores.index((min if best in ("shortest", "cheapest") else max)(scores))])


def _trip(page):
    return dict(re.findall(r"^(.*) \| (.*)$", page, re.MULTILINE))


@solver_of("flight/Alaska/wrapper")
def alaska_airlines(user, page):
    trip = _trip(page)
    for label, key in (("From", "Departure City"), ("To", "Destination City")):
        _choose_airport(user, page.control(label), trip[key].removesuffix(" DC"))
    for label, key in (("Depart", "Departure"), ("Return", "Returning")):
        pick_date(user, page.control(label), trip[f"{key} Month"], trip[f"{key} Day"])
        user.click(user.find(query="Done").control("Done"))
    user.click(page.control("Find Flights"))


@solver_of("flight/AA/wrapper")
def american_airlines(user, page):
    trip = _trip(page)
    for label, key in (("From", "Departure City"), ("To", "Destination City")):
        _choose_airport(user, page.control(label), trip[key].removesuffix(" DC"))
    for label, key in (("Depart", "Departure"), ("Return", "Returning")):
        pick_date(user, page.after(f'"{label}"').control(), trip[f"{key} Month"], trip[f"{key} Day"])
    user.click(page.control("Search"))
