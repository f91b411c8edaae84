"""allowedSites and blockedSites. An entry is a host name, and covers its subdomains and every port."""

import re
from urllib.parse import urlsplit

import msgspec

EVERY_SITE = "*"


class SiteRules(msgspec.Struct, frozen=True):
    allowed: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()

    def permits_host(self, host: str) -> bool:
        """`host` must be as the engine spells it: lower case, Punycode, addresses in canonical form."""
        dotted = "." + host.rstrip(".")

        def listed(sites: tuple[str, ...]) -> bool:
            return any(site == EVERY_SITE or dotted.endswith("." + site) for site in sites)

        return not listed(self.blocked) and (not self.allowed or listed(self.allowed))


def normalise_site(entry: str) -> str:
    """Accepts a site as people write it: `Example.com`, `*.example.com`, `https://example.com/`."""
    if (entry := entry.strip()) == EVERY_SITE:
        return entry
    parts = urlsplit(entry if "://" in entry else f"//{entry}")
    host = (parts.hostname or "").removeprefix("*.").strip(".").encode("idna").decode()
    if not re.fullmatch(r"[\w.:-]+", host) or parts.port or parts.path.strip("/*") or parts.query:
        raise ValueError(
            f"{entry!r} is not a site: write a host name such as 'example.com', with no port or path"
        )
    return host
