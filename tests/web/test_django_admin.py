"""Django's admin, judged by its database."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.web.visitor import step


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("bookshop") / "books.sqlite3"


@pytest.fixture(scope="module")
def admin_url(database, pytestconfig):
    command = [sys.executable, "-m", "tests.web.bookshop", database]
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, stdout=subprocess.PIPE) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/admin/"
        finally:
            server.terminate()


@pytest.fixture
def books(user, admin_url):
    """The list of books, as shown to a user who has just signed in."""
    form = user.open(admin_url)
    home = user.act(
        step("fill", form.control("Username:"), text="clerk"),
        step("fill", form.control("Password:"), text="open sesame"),
        step("press", key="Enter"),
    )
    return user.click(home.control("Books"))


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def test_adds_a_book_whose_author_is_made_in_a_pop_up(user, books, database):
    form = user.click(books.control(re.compile("^add book", re.IGNORECASE)))
    pop_up = user.act(
        step("fill", form.control("Title:"), text="奥の細道"),
        step("click", form.control(re.compile("^Add another author"))),
    )
    back = user.act(
        step("fill", pop_up.control("Name:"), text="Matsuo Bashō"), step("click", pop_up.control("Save"))
    )
    assert back.control("Author:").value == "Matsuo Bashō"
    saved = user.act(
        step("select", form.control(re.compile("^Available topics"), "select"), value=["Poetry", "Travel"]),
        step("click", form.control(re.compile("^Choose selected"))),
        step("fill", form.control("Published:"), text="1702-01-01"),
        step("check", form.control("In print")),
        step("click", form.control("Save")),
    )
    assert "was added successfully" in saved
    assert rows(
        database,
        """select author.name, published, in_print, topic.name from bookshop_book book
        join bookshop_author author on author.id = author_id
        join bookshop_book_topics on book_id = book.id join bookshop_topic topic on topic.id = topic_id
        where title = '奥の細道' order by topic.name""",
    ) == [("Matsuo Bashō", "1702-01-01", 1, topic) for topic in ("Poetry", "Travel")]


def test_filters_then_deletes_with_confirmation(user, books, database):
    def out_of_print():
        return rows(database, "select title from bookshop_book where not in_print order by title")

    filtered = user.click(books.control("No", "link"))
    assert filtered.controls("Sanditon") and not filtered.controls("Emma")
    question = user.act(
        step("check", filtered.control(re.compile("Sanditon"), "checkbox")),
        step("select", filtered.control(role="select"), value="Delete selected books"),
        step("click", filtered.control(re.compile("^Go"))),
    )
    assert "Are you sure" in question
    assert out_of_print() == [("Lady Susan",), ("Sanditon",)]
    assert "Successfully deleted 1 book" in user.click(question.control(re.compile("^Yes")))
    assert out_of_print() == [("Lady Susan",)]
