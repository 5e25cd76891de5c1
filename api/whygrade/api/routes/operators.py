"""What a load balancer and a monitor ask for."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from whygrade.api.metrics import exposition
from whygrade.api.routing import JSON, route
from whygrade.api.service import Service


class Health(Struct, frozen=True):
    """What this worker is serving."""

    status: Literal["ok"]
    snapshot: Annotated[str, Meta(description="The SHA-256 of /snapshot.json.")]
    built: str
    issuer: str


@route("/healthz", JSON, returns=Health, cost="stored", lifetime="never")
def health(service: Service) -> Health:
    """Says that the worker is up, and which snapshot it serves."""
    snapshot = service.snapshot
    return Health("ok", snapshot.digest, snapshot.site.built, snapshot.site.issuer)


@route("/metrics", "text/plain; version=0.0.4; charset=utf-8", cost="stored", lifetime="never")
def metrics(service: Service) -> bytes:
    """Prometheus metrics of the worker that answers."""
    return exposition()
