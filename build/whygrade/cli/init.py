"""whygrade init"""

import argparse
import shlex
from pathlib import Path

from whygrade.catalog.scaffold import init_catalog


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "catalog",
        type=Path,
        nargs="?",
        default=Path(),
        metavar="CATALOG",
        help="its folder (default: this one)",
    )
    parser.add_argument("--title", help="the name of the published site")


def run(args: argparse.Namespace) -> int:
    init_catalog(args.catalog, args.title)
    print(f"Started a catalog in {args.catalog}. Add a claim:")
    print(f'  whygrade new {shlex.quote(str(args.catalog))} --intervention "…" --outcome "…" --better lower')
    return 0
