"""The version that the service reports."""

from importlib.metadata import PackageNotFoundError, version

try:
    RELEASE = version("whygrade")
except PackageNotFoundError:  # run from source folders that were never installed
    RELEASE = "0+unknown"
