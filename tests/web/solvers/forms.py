"""Fields, lists and buttons."""

import re
from datetime import datetime

from tests.web.solvers.common import solver, submit
from tests.web.visitor import step


@solver
def click_button(user, page):
    user.click(page.control(*page.parts(r'Click on the "(.*)" button'), role="button"))


@solver
def unicode_test(user, page):
    click_button(user, page)


@solver
def click_link(user, page):
    user.click(page.control(*page.parts(r'the link "(.*)"')))


@solver
def click_checkboxes_large(user, page):
    names = page.parts(r"Select (.*) and click")[0].split(", ")
    submit(user, page, *(step("check", page.control(name)) for name in names))


@solver
def click_option(user, page):
    submit(user, page, step("check", page.control(*page.parts(r"Select (.*) and click"))))


@solver
def choose_list(user, page):
    [label] = page.parts(r"Select (.*) from the list")
    submit(user, page, step("select", page.control(role="select"), value=label))


@solver
def click_scroll_list(user, page):
    [labels] = page.parts(r"Select (.*) from the scroll list")
    submit(user, page, step("select", page.control(role="select"), value=labels.split(", ")))


@solver
def enter_text(user, page):
    submit(user, page, step("fill", page.control(role="textbox"), text=page.parts(r'Enter "(.*)" into')[0]))


@solver
def enter_password(user, page):
    [password] = page.parts(r'the password "(.*)" into')
    submit(user, page, *(step("fill", field, text=password) for field in page.controls(role="password")))


@solver
def enter_date(user, page):
    month, day, year = page.parts(r"Enter (\d+)/(\d+)/(\d+)")
    submit(user, page, step("fill", page.control(role="date"), text=f"{year}-{month}-{day}"))


@solver
def enter_time(user, page):
    time = datetime.strptime(*page.parts(r"Enter (.*) as the time"), "%I:%M %p")
    submit(user, page, step("fill", page.control(role="time"), text=f"{time:%H:%M}"))


@solver
def focus_text_2(user, page):
    user.click(page.controls(role="textbox")[int(*page.parts(r"into the (\d)")) - 1])


@solver
def login_user_popup(user, page):
    texts = page.parts(r'username "(.*)" and the password "(.*)" into')
    for field, text in zip([page.control(role="textbox"), page.control(role="password")], texts, strict=True):
        error, shown = user.attempt("browser_act", actions=[step("fill", field, text=text)])
        # A pop-up may take the field away as it gets the focus, and the reply must own up to that.
        assert bool(error) == ("Exit to home page?" in shown)
        if error:
            user.act(step("click", shown.control("Cancel")), step("fill", field, text=text))
    user.click(page.control("OK"))


@solver
def multi_orderings(user, page):
    texts = page.parts(r"Search for (.*) movies directed by (.*) from year (\d+)")
    fields = (page.after(f"^{label}").control() for label in ("Genre", "Director", "Year"))
    submit(user, page, *(step("fill", field, text=text) for field, text in zip(fields, texts, strict=True)))


@solver
def form_sequence_2(user, page):
    radio, text, box = page.parts(r'Check the (\d).* number "(.*)" into the (\d)')
    submit(
        user,
        page,
        step("check", page.controls(role="radio")[int(radio) - 1]),
        step("type", page.controls(role="textbox")[int(box) - 1], text=text),
    )


@solver
def read_table_2(user, page):
    table = dict(re.findall(r"^(.*) \| (.*)$", page, re.MULTILINE))
    labels = re.findall(r"^(.*):$", page, re.MULTILINE)
    fields = [(page.after(f"^{label}:").control(), label) for label in labels]
    submit(user, page, *(step("fill", field, text=table[label]) for field, label in fields))


@solver
def copy_paste(user, page):
    source, target = page.control(clue="#to-copy"), page.control(clue="#answer-input")
    submit(user, page, step("fill", target, text=source.value))


@solver
def scroll_text(user, page):
    source, target = page.controls(role="textbox")
    submit(user, page, step("fill", target, text=source.value.split()[-1].strip(".")))


@solver
def sign_agreement(user, page):
    if "Click the cancel button" in page:
        user.click(page.control("Cancel"))
        return
    name, button = page.parts(r'the name "(.*)" then press "(.*)"')
    enabled = user.act(step("scroll", page.control(role="textbox"), y=10_000))
    user.act(step("fill", enabled.control("Name"), text=name), step("click", page.control(button)))


@solver
def guess_number(user, page):
    left = range(10)
    while left:
        guess = left[len(left) // 2]
        shown = submit(user, page, step("fill", page.control(role="number"), text=str(guess)))
        if "START" in shown:
            return
        [hint] = shown.parts(rf"(higher|lower) than {guess}")
        left = range(guess + 1, left.stop) if hint == "higher" else range(left.start, guess)
