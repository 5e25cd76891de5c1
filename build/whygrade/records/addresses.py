"""The permanent addresses that records name. A base URL has no trailing slash."""


def claim_url(base_url: str, slug: str) -> str:
    return f"{base_url}/claims/{slug}"


def latest_url(base_url: str, slug: str) -> str:
    return f"{base_url}/claims/{slug}.jsonld"


def record_url(base_url: str, slug: str, version: int) -> str:
    return f"{base_url}/records/{slug}/{version}.jsonld"


def policy_url(base_url: str, fingerprint: str) -> str:
    return f"{base_url}/policies/{fingerprint}.json"
