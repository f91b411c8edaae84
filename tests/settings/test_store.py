import pytest
from hypothesis import given
from hypothesis import strategies as st

from shell_bridge.base.errors import BridgeError
from shell_bridge.settings.schema import Settings, without_loosening
from shell_bridge.settings.sites import SiteRules
from shell_bridge.settings.store import SettingsStore


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


def store_with(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return SettingsStore(path)


def test_a_file_as_people_type_it(path):
    store = store_with(
        path,
        '\ufeff# mine\r\nbrowserPolicy = "allow"\r\nblockedSites = '
        '["https://Ads.Example.com/", "*.bücher.de"]\r\n',
    )
    assert store.problem is None
    assert (store.current.browser_policy, store.current.blocked_sites) == (
        "allow",
        ("ads.example.com", "xn--bcher-kva.de"),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("browserPolicy = allow", "line 1"),
        ('browserPolicy = "yes"', "browserPolicy"),
        ('browser_policy = "allow"', "unknown field `browser_policy`"),
        ("idleTtlMinutes = 0", ">= 1"),
        ("version = 2", "version"),
        ('allowedSites = ["example.com/admin"]', "no port or path"),
        ('browserPolicy = "allow"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_broken_file_is_named_never_loosens_and_is_never_overwritten(path, text, cause):
    store = store_with(path, text)
    written = path.read_bytes()
    assert cause in store.problem
    assert store.current.browser_policy == "ask"
    with pytest.raises(BridgeError, match="mended"):
        store.change("theme", "dark")
    assert path.read_bytes() == written


def test_site_lists_in_a_broken_file_block_everything_until_it_is_mended(path):
    store = store_with(path, 'blockedSites = ["bank.test"')
    assert not store.current.sites.permits_host("bank.test")
    path.write_text('blockedSites = ["bank.test"]')
    store.reload()
    store.answer_loosening({"blockedSites": ["bank.test"]}, accept=True)
    assert store.current.sites.permits_host("other.test")


def test_a_loosening_waits_for_the_window_while_the_rest_applies(path):
    store = store_with(path, "allowScripts = true")
    path.write_text('browserPolicy = "allow"\ntheme = "dark"')
    store.reload()
    assert (store.current.browser_policy, store.current.allow_scripts, store.current.theme) == (
        "ask",
        False,
        "dark",
    )
    shown = store.loosening
    path.write_text('browserPolicy = "allow"\nkeepLogins = true')
    store.reload()
    store.answer_loosening(shown, accept=True)
    assert store.current.browser_policy == "ask"
    store.answer_loosening(store.loosening, accept=True)
    assert (store.current.browser_policy, store.loosening) == ("allow", {})


def test_a_change_keeps_the_users_text_and_confirms_nothing_else(path):
    store = store_with(path, "# mine\n")
    path.write_text("# mine\nallowScripts = true\n")
    store.change("features.side", False)
    store.change("keepLogins", True, from_window=True)
    assert path.read_text().startswith("# mine\nallowScripts = true\n")
    assert (store.current.features.side, store.current.keep_logins, store.current.allow_scripts) == (
        False,
        True,
        False,
    )
    for key, value in [
        ("browserPolicy", "allow"),
        ("theme", "pink"),
        ("theme.x", 1),
        ("features", None),
        ("", 1),
    ]:
        with pytest.raises(BridgeError):
            store.change(key, value)


HOSTS = ["a.test", "www.a.test", "b.test", "test"]
LISTS = st.lists(st.sampled_from([*HOSTS, "*"]), max_size=3, unique=True).map(sorted).map(tuple)
SETTINGS = st.builds(
    Settings,
    browser_policy=st.sampled_from(["ask", "allow"]),
    allow_scripts=st.booleans(),
    keep_logins=st.booleans(),
    allowed_sites=LISTS,
    blocked_sites=LISTS,
)


def powers(settings):
    flags = {
        "unasked": settings.browser_policy == "allow",
        "scripts": settings.allow_scripts,
        "logins": settings.keep_logins,
    }
    return {name for name, on in flags.items() if on} | set(
        filter(settings.sites.permits_host, [*HOSTS, "other"])
    )


@given(SETTINGS, SETTINGS)
def test_a_reload_gives_no_power_that_either_version_withholds(wanted, current):
    shared, result = powers(wanted) & powers(current), powers(without_loosening(wanted, current))
    # Two allowed lists with no site in common cannot be written as one, so the current one stays.
    disjoint = not any(
        all(SiteRules(each.allowed_sites).permits_host(host) for each in (wanted, current)) for host in HOSTS
    )
    assert shared <= result <= powers(current)
    assert result == shared or disjoint
    assert without_loosening(current, current) == current
