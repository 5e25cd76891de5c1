"""The least that any build must do: parse each claim's files, sign a record, and insert it."""

import csv
import json
import sqlite3
import sys
import tomllib
from hashlib import sha256
from pathlib import Path

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


def main(folder, way):
    encode = rfc8785.dumps if way == "rfc8785" else lambda data: json.dumps(data, sort_keys=True).encode()
    record, key = json.loads((folder / "record.json").read_bytes()), Ed25519PrivateKey.generate()
    db = sqlite3.connect(folder / f"minimal-{way}.sqlite")
    with db:
        db.execute("CREATE TABLE records (slug TEXT PRIMARY KEY, body BLOB, signature BLOB)")
        for claim in sorted((folder / "catalog" / "claims").iterdir()):
            settings = tomllib.loads((claim / "claim.toml").read_text())
            with (claim / "studies.csv").open(newline="") as table:
                studies = list(csv.DictReader(table))
            record["id"] = f"{settings['intervention']}/{len(studies)}"
            body = encode(record)
            db.execute(
                "INSERT INTO records VALUES (?, ?, ?)", (claim.name, body, key.sign(sha256(body).digest()))
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
