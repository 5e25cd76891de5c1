"""The least that an ASGI app can do: one record, from memory, whatever is asked."""

import os
from pathlib import Path

BODY = Path(os.environ["RECORD_FILE"]).read_bytes()
HEADERS = [(b"content-type", b"application/ld+json")]


async def app(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    await send({"type": "http.response.body", "body": BODY})
