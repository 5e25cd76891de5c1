"""Builds whygrade/widget/dist. It runs in the build environment and is not part of the wheel."""
