"""Command-line values that several commands take, refused with a remedy when they are wrong."""

import argparse
from datetime import date


def whole_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) <= 15):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at most 15 digits")
    return int(text)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date: write it as 2025-01-31") from None


def add_date(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "--date", type=_day, default=date.today(), metavar="YYYY-MM-DD", help=f"{purpose} (default: today)"
    )
