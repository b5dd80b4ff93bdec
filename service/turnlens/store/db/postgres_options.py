"""Read the options of a PostgreSQL URL.

asyncpg knows only some of libpq's options, and sends the others to the server, which refuses them. Those are taken out
of the URL here, and each is either honoured or refused by name.
"""

from __future__ import annotations

import os
import ssl
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from turnlens.transcript import TurnlensError

DEFAULT_CONNECT_TIMEOUT_S = 60

_TCP_OPTIONS = ("keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout")
# These change nothing: text always travels as UTF-8, uncompressed, by protocol 3.0.
_WITHOUT_EFFECT = ("client_encoding", "sslcompression", "max_protocol_version")
# Features that asyncpg lacks, each with the values that do not insist on it.
_MISSING_FEATURES: dict[str, tuple[str, ...]] = {
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "load_balance_hosts": ("disable",),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "no", "off"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslkeylogfile": (),
    "sslsni": ("1",),
}


@dataclass(frozen=True, slots=True)
class PostgresOptions:
    driver_url: str
    """The URL with only what asyncpg reads itself, and settings for the server."""
    connect_timeout_s: int | None
    keepalives: bool
    tcp: dict[str, int]
    """Settings of the socket, by libpq's names."""
    requires_channel_binding: bool

    @classmethod
    def of(cls, url: str) -> PostgresOptions:
        options = dict(parse_qsl(urlsplit(url).query))
        _drop_missing_features(options)
        timeout = _take_number(options, "connect_timeout", DEFAULT_CONNECT_TIMEOUT_S)
        keepalives = _take_number(options, "keepalives", 1) != 0
        tcp = {name: value for name in _TCP_OPTIONS if (value := _take_number(options, name, 0)) > 0}
        requires_channel_binding = _take_channel_binding(options) == "require"
        _settle_tls(options, must_verify=requires_channel_binding)
        options.setdefault("application_name", options.pop("fallback_application_name", "turnlens"))
        return cls(
            driver_url=f"{url.partition('?')[0]}?{urlencode(options)}",
            connect_timeout_s=timeout if timeout > 0 else None,
            keepalives=keepalives,
            tcp=tcp,
            requires_channel_binding=requires_channel_binding,
        )


def split_password(url: str) -> tuple[str, str | None]:
    """The URL without a password, and the password that turnlens itself connects with.

    A URL can have one after the user's name or as `?password=`. asyncpg prefers the first.
    """
    parts = urlsplit(url)
    url, password = split_option(url, "password")
    if parts.password is not None:
        url = url.replace(f":{parts.password}@", "@", 1)
    return url, unquote(parts.password) if parts.password else password


def split_option(url: str, name: str) -> tuple[str, str | None]:
    """The URL without one of its options, and that option's value."""
    address, query = url.partition("?")[0], urlsplit(url).query
    # The other options keep their spelling, because libpq does not decode them as Python does.
    kept = [option for option in query.split("&") if option and unquote(option.partition("=")[0]) != name]
    return f"{address}?{'&'.join(kept)}" if kept else address, dict(parse_qsl(query)).get(name)


def _drop_missing_features(options: dict[str, str]) -> None:
    for name in _WITHOUT_EFFECT:
        options.pop(name, None)
    for name, harmless_values in _MISSING_FEATURES.items():
        value = options.pop(name, None)
        if value is not None and value not in harmless_values:
            raise _bad_option(f"{name}={value}", "turnlens cannot do that. Remove the option.")


def _take_number(options: dict[str, str], name: str, default: int) -> int:
    value = options.pop(name, default)
    try:
        number = int(value)
    except ValueError:
        raise _bad_option(f"{name}={value}", "it must be a whole number.") from None
    if number >= 2**31:
        raise _bad_option(f"{name}={value}", "that number is too large.")
    return number


def _take_channel_binding(options: dict[str, str]) -> str:
    value = options.pop("channel_binding", "prefer")
    if value not in ("disable", "prefer", "require"):
        raise _bad_option(f"channel_binding={value}", "it must be disable, prefer or require.")
    return value


def _settle_tls(options: dict[str, str], *, must_verify: bool) -> None:
    """Leave `sslmode` and `sslrootcert` in forms that asyncpg knows.

    Channel binding stops a machine in the middle from posing as the server. asyncpg lacks it, so a URL that requires
    it gets the other defence against that: the server's certificate and name are verified.
    """
    for older_name, on, off in (("ssl", "true", "false"), ("requiressl", "1", "0")):
        value = options.pop(older_name, off)
        if value == on:
            options.setdefault("sslmode", "require")
        elif value != off:
            raise _bad_option(f"{older_name}={value}", "that value is unknown. Use sslmode instead.")
    roots = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if not must_verify and roots != "system":
        return
    if options.get("sslmode") == "disable":
        needs_tls = "channel_binding=require" if must_verify else "sslrootcert=system"
        raise _bad_option("sslmode=disable", f"{needs_tls} needs TLS. Remove one of the two.")
    options["sslmode"] = "verify-full"
    if roots in (None, "", "system"):
        options["sslrootcert"] = _public_authorities()


def _public_authorities() -> str:
    """A file of the usual certificate authorities. Python has none on Windows, and often none on macOS."""
    import certifi

    return ssl.get_default_verify_paths().cafile or certifi.where()


def _bad_option(option: str, problem: str) -> TurnlensError:
    return TurnlensError("BAD_SETTING", f"TURNLENS_DATABASE_URL has {option}, but {problem}")
