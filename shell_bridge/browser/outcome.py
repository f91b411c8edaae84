"""What a navigation or an action led to, besides the page's text."""

from shell_bridge.base.urls import site_of
from shell_bridge.browser.answers import PageError
from shell_bridge.browser.driver import Driver

DOWNLOAD_START_SECONDS = 3
DOWNLOAD_SECONDS = 10
MAX_DIALOG_CHARS = 2000
_NETWORK_ADVICE = {
    "CONNECTION_REFUSED": "Nothing listens there. Is the server running, and on that port?",
    "NAME_NOT_RESOLVED": "No such host was found.",
    "TOO_MANY_REDIRECTS": "The site redirects in a loop.",
    "UNSAFE_PORT": "Browsers refuse that port. Serve on another.",
    "SSL_PROTOCOL_ERROR": "The server does not speak https. Try http.",
    "CERT_": "The site's certificate is not trusted.",
}


def check_load(driver: Driver, attempts_before: int) -> None:
    """Raises if a navigation since then failed. It tells only a network error, so it needs no grant."""
    page, loading = driver.page, driver.page.loading
    blocked, page.blocked = page.blocked, []
    if refused := [url for url, main_frame in blocked if main_frame]:
        cause = (
            "allowedSites or blockedSites forbids that site"
            if refused[-1].startswith("http")
            else "its scheme is not http or https"
        )
        raise PageError("blocked", f"The navigation was blocked: {cause}.", site_of(refused[-1]))
    if blocked and driver.may_see(driver.main.url):
        driver.reply.say("A frame was blocked by the user's site lists.")
    if loading.attempts != attempts_before and not loading.aborted:
        check_failure(driver)


def check_failure(driver: Driver) -> None:
    if failure := driver.page.loading.failure:
        advice = next((text for name, text in _NETWORK_ADVICE.items() if name in failure), "")
        raise PageError("load_failed", f"The page did not load: {failure}. {advice}".strip())


def http_error(driver: Driver, attempts_before: int) -> str | None:
    loading = driver.page.loading
    failed = loading.attempts != attempts_before and loading.status >= 400
    return f"The server answered HTTP {loading.status}." if failed else None


async def tell_downloads(driver: Driver, *, expected: bool = False) -> bool:
    """Returns whether there were any."""
    page = driver.page
    if expected or (page.loading.aborted and page.loading.status == 200):
        await page.until(lambda: page.downloads, DOWNLOAD_START_SECONDS)
    if expected and not page.downloads:
        driver.reply.say(
            "The page asked for a download, but none has started. Browsers drop those that come in a burst."
        )
    await page.until(lambda: all(each.finished for each in page.downloads.values()), DOWNLOAD_SECONDS)
    downloads, page.downloads = page.downloads, {}
    for download in downloads.values():
        if download.failure:
            raise PageError("download_failed", f"The download failed: {download.failure}.")
        driver.reply.say("A file was downloaded." if download.finished else "A file is still downloading.")
        driver.reply.quote(f"Saved as {download.path}")
    return bool(downloads)


def tell_dialog(driver: Driver) -> None:
    dialog = driver.page.tab.dialog
    if dialog is None:
        return
    if not driver.may_see(dialog.url if site_of(dialog.url) else driver.main.url):
        driver.reply.say("The page waits on a dialog, which the user can answer.")
        return
    driver.reply.say(
        f"The page waits on a dialog ({dialog.kind}). "
        f'Answer it with {{"type":"dialog","accept":true or false}}.'
    )
    message = dialog.message or (
        "Leave the page? Changes may not be saved." if dialog.kind == "beforeunload" else ""
    )
    driver.reply.quote(message[:MAX_DIALOG_CHARS] + "…" * (len(message) > MAX_DIALOG_CHARS))


def tell_problems(driver: Driver) -> None:
    journal = driver.page.journal
    for entries, noun, view in (
        (journal.console, "console error", "console"),
        (journal.requests.values(), "failed request", "network"),
    ):
        new = [
            each for each in entries if each.is_problem and not each.told and driver.may_see(each.page_url)
        ]
        for entry in new:
            entry.told = True
        if new:
            more = f"s (the first is quoted; browser_read view {view} has all)" * (len(new) > 1)
            driver.reply.say_last(f"{len(new)} new {noun}{more}.")
            driver.reply.quote(f"({noun}) {new[0].text.removeprefix('error: ')}")
