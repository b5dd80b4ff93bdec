"""The HTTP client for the little that turnlens sends, through the proxy that the environment names."""

from __future__ import annotations

import re
from ipaddress import ip_address
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from turnlens.transcript import TurnlensError

FAILURES = (httpx.HTTPError, SOCKSError)  # httpx lets the second through.


def is_on_this_computer(url: httpx.URL) -> bool:
    try:
        return ip_address(url.host).is_loopback
    except ValueError:
        return url.host == "localhost"


def client_for(url: httpx.URL, **options: Any) -> httpx.AsyncClient:
    """httpx's own choice of proxy would fail on one that it does not even need, and would use one for loopback."""
    try:
        transport = httpx.AsyncHTTPTransport(proxy=_proxy_for(url))
    except (ValueError, httpx.InvalidURL):  # Their messages can hold the proxy's password.
        names = f"{url.scheme.upper()}_PROXY or ALL_PROXY"
        message = f"Cannot use the proxy in {names}. Give it as http://, https:// or socks5://HOST:PORT."
        raise TurnlensError("BAD_SETTING", message) from None
    return httpx.AsyncClient(transport=transport, **options)


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or is_on_this_computer(url) or proxy_bypass(url.netloc.decode()):
        return None
    return re.sub("^socks://", "socks5://", proxy) if "://" in proxy else f"http://{proxy}"  # GNOME writes `socks`.
