"""Settings from the environment, the names of repositories, and where the package's bundled files lie."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path

import msgspec
import platformdirs

from turnlens.transcript import TurnlensError

_SIZE_UNITS = {"": 1, "b": 1, "kb": 10**3, "mb": 10**6, "gb": 10**9, "tb": 10**12} | {
    prefix + suffix: 1024**power for power, prefix in enumerate("kmgt", 1) for suffix in ("", "ib")
}
_AGE_UNITS = {"h": 3_600_000, "d": 86_400_000, "w": 604_800_000}


@dataclass(frozen=True, slots=True)
class Budgets:
    """How much text a store may keep: bytes as stored, and milliseconds since a session ended. None is no limit."""

    max_total: int | None = None
    max_session: int | None = None
    max_age_ms: int | None = None

    def __bool__(self) -> bool:
        return (self.max_total, self.max_session, self.max_age_ms) != (None, None, None)


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Path
    database_url: str | None = None  # None is SQLite, in `data_dir`.
    price_file: Path | None = None  # None is prices.toml in `data_dir`, if there is one.
    budgets: Budgets = Budgets()
    price_list_url: str | None = None  # None is where genai-prices publishes its data.

    @classmethod
    def from_environment(cls) -> Settings:
        def setting(name: str) -> str | None:
            return os.environ.get(f"TURNLENS_{name}") or None

        price_file = setting("PRICE_FILE")
        return cls(
            data_dir=data_dir_from_environment(),
            database_url=setting("DATABASE_URL"),
            price_file=Path(price_file).expanduser() if price_file else None,
            price_list_url=setting("PRICE_LIST_URL"),
            budgets=Budgets(
                parse_size(setting("MAX_TOTAL"), "TURNLENS_MAX_TOTAL"),
                parse_size(setting("MAX_SESSION"), "TURNLENS_MAX_SESSION"),
                parse_age(setting("MAX_AGE"), "TURNLENS_MAX_AGE"),
            ),
        )


def named_repositories(settings: Settings) -> dict[str, list[str]]:
    """Each name in the person's repositories.toml, with its patterns."""
    file = settings.data_dir / "repositories.toml"
    if not file.exists():
        return {}
    try:
        named = msgspec.toml.decode(file.read_text("utf-8-sig"), type=dict[str, list[str]])
    except (OSError, ValueError) as error:
        example = 'shop = ["github.com/team/shop", "~/code/shop*"]'
        raise TurnlensError("BAD_SETTING", f"Cannot use {file}: {error}. Write each line like {example}.") from None
    return {
        name: [os.path.expanduser(each).replace("\\", "/").rstrip("/") for each in own] for name, own in named.items()
    }


def data_dir_from_environment() -> Path:
    folder = os.environ.get("TURNLENS_DATA_DIR") or platformdirs.user_data_dir("turnlens", appauthor=False)
    return Path(folder).expanduser().absolute()


def parse_size(text: str | None, name: str) -> int | None:
    return _parse_quantity(text, _SIZE_UNITS, f"{name} must be a size, such as 512MiB or 2GB")


def parse_age(text: str | None, name: str) -> int | None:
    return _parse_quantity(text, _AGE_UNITS, f"{name} must be an age, such as 12h, 30d or 8w")


def _parse_quantity(text: str | None, units: dict[str, int], expected: str) -> int | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) *([a-z]*)", text.strip().lower())
    if not match or match[2] not in units:
        raise TurnlensError("BAD_SETTING", f"{expected}, not {text!r}.")
    return int(float(match[1]) * units[match[2]])


def bundled(relative: str) -> Path:
    """A top-level folder of the project: inside the package once installed, else in the checkout."""
    package = Path(__file__).parent
    installed = package / "_bundled" / relative
    return installed if installed.exists() else package.parents[1] / relative
