"""Load the user's price file."""

from __future__ import annotations

from turnlens.analysis.pricing.price_file import PriceRules, parse_price_file
from turnlens.settings import Settings
from turnlens.transcript import TurnlensError


def load_price_rules(settings: Settings) -> PriceRules:
    file = settings.price_file or settings.data_dir / "prices.toml"
    if settings.price_file is None and not file.exists():
        return ()
    try:
        return parse_price_file(file.read_text("utf-8-sig"), str(file))
    except (OSError, UnicodeDecodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise TurnlensError("BAD_PRICE_FILE", f"Cannot read the price file {file}: {reason}.") from None
