"""whygrade keygen"""

import argparse
from pathlib import Path

from whygrade.records.keys import SigningKey, write_key


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "keyfile",
        type=Path,
        metavar="KEYFILE",
        help="where to write the private key, outside version control; its did:key is printed",
    )


def run(args: argparse.Namespace) -> int:
    key = SigningKey.generate()
    write_key(args.keyfile, key)
    print(key.did)
    return 0
