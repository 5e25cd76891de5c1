"""One JSON object a line, on standard error. No line holds a reader's address or question."""

import logging
from datetime import UTC, datetime
from typing import Any

import msgspec

LOG = logging.getLogger("whygrade")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {
            "time": time.replace("+00:00", "Z"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return msgspec.json.encode(line).decode()


def log(level: int, event: str, *, exc_info: bool = False, **fields: object) -> None:
    LOG.log(level, event, exc_info=exc_info, extra={"fields": fields})


def logging_configuration(*, quiet: bool) -> dict[str, Any]:
    """In the form that granian applies, in the parent and in each worker."""
    logger = {"handlers": ["console"], "level": "WARNING" if quiet else "INFO", "propagate": False}
    return {
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "json"}},
        "loggers": {name: dict(logger) for name in (LOG.name, "_granian", "granian.access")},
    }
