from tests.support.replay import replay  # noqa: F401
