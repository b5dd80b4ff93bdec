"""Fetch the newest price list, and keep it in the data folder for workers and later runs."""

from __future__ import annotations

import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import msgspec

from turnlens.analysis.pricing.price_list import PriceList, installed_list, installed_version, parse_price_list
from turnlens.settings import Settings
from turnlens.transcript import TurnlensError

_FILE_NAME = "price-list.json"
_TIMEOUT_S = 30


@dataclass(frozen=True, slots=True)
class FetchedList:
    file: Path
    modified_ns: int  # Tells one download from the next.


def find_fetched_list(settings: Settings) -> FetchedList | None:
    file = settings.data_dir / _FILE_NAME
    return FetchedList(file, file.stat().st_mtime_ns) if file.exists() else None


def load_price_lists(fetched: FetchedList | None) -> list[PriceList]:
    """The price lists, newest first. A genai-prices that was installed after the download counts as the newer."""
    if fetched is None:
        return [installed_list()]
    try:
        saved = msgspec.json.decode(fetched.file.read_bytes())
        lists = [parse_price_list(saved["list"], saved["fetchedAt"]), installed_list()]
        return lists if saved["installedVersion"] == installed_version() else lists[::-1]
    except (OSError, ValueError, LookupError, TypeError):
        message = f"Cannot use the price list {fetched.file}. Run `turnlens prices --update`, or delete the file."
        raise TurnlensError("BAD_PRICE_LIST", message) from None


async def fetch_price_list(settings: Settings) -> None:
    """Download and save the price list. A failure leaves the last download as it was."""
    import httpx
    from genai_prices.update_prices import DEFAULT_UPDATE_URL

    from turnlens.ingest.pricing.network import FAILURES, client_for

    url, now = settings.price_list_url or DEFAULT_UPDATE_URL, time.time_ns() // 10**6
    try:
        async with client_for(httpx.URL(url), timeout=_TIMEOUT_S, follow_redirects=True) as http:
            response = await http.get(url)
    except (*FAILURES, httpx.InvalidURL) as error:
        raise _not_updated(url, str(error).rstrip(".") or type(error).__name__) from None
    if not response.is_success:
        raise _not_updated(url, f"it answered {response.status_code} {response.reason_phrase}")
    try:
        published = msgspec.json.decode(response.content)
        parse_price_list(published, now)
    except ValueError:
        raise _not_updated(url, "its answer is not a price list that this version can read") from None

    saved = {"fetchedAt": now, "installedVersion": installed_version(), "list": published}
    file = settings.data_dir / _FILE_NAME
    unfinished = file.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        unfinished.write_bytes(msgspec.json.encode(saved))
        unfinished.replace(file)
    except OSError as error:
        raise _not_updated(url, f"cannot write {file} ({error.strerror})") from None
    finally:
        unfinished.unlink(missing_ok=True)


def _not_updated(url: str, reason: str) -> TurnlensError:
    message = f"Cannot update prices from {url}: {reason}. Try again later, or set TURNLENS_PRICE_LIST_URL."
    return TurnlensError("PRICE_UPDATE_FAILED", message)
