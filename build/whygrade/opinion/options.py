"""Chooses a language model from the command line and the environment."""

import argparse
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from whygrade.collect.transport import Service, Transport
from whygrade.opinion.chat import AnthropicModel, ChatModel, OpenAIModel
from whygrade.scoring.problems import BadInput, Problem

_MAX_NAME_CHARACTERS = 200


@dataclass(frozen=True, slots=True)
class _Api:
    model: type[AnthropicModel | OpenAIModel]
    url: str
    key_header: str
    key_prefix: str = ""


_APIS = {
    "anthropic": _Api(AnthropicModel, "https://api.anthropic.com/v1", "x-api-key"),
    "openai": _Api(OpenAIModel, "https://api.openai.com/v1", "Authorization", "Bearer "),
}


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("language model")
    group.add_argument("--model", metavar="NAME", help="the model's name, as its server knows it")
    group.add_argument(
        "--model-api",
        choices=list(_APIS),
        help="the API's style, with its key in $ANTHROPIC_API_KEY or $OPENAI_API_KEY"
        " (default: openai, when --model-url is given)",
    )
    group.add_argument(
        "--model-url",
        metavar="URL",
        help="the API's base address, such as http://127.0.0.1:8080/v1"
        " (default: $WHYGRADE_ANTHROPIC_URL or $WHYGRADE_OPENAI_URL, else the maker's own)",
    )
    group.add_argument(
        "--model-timeout",
        type=float,
        default=600.0,
        metavar="SECONDS",
        help="how long to wait for one answer (default: %(default)g)",
    )


def chosen_model(args: argparse.Namespace) -> ChatModel | None:
    """The model to use in a `with` block, or None if none was asked for. Nothing is sent yet."""
    if args.model is None and not (args.model_api or args.model_url):
        return None
    name = (args.model or "").strip()
    style = args.model_api or ("openai" if args.model_url else None)
    problems = []
    if not (0 < len(name) <= _MAX_NAME_CHARACTERS and name.isprintable()):
        problems.append(Problem("The model has no usable name.", "Give --model NAME."))
    if not 0 < args.model_timeout <= 86_400:
        problems.append(Problem("--model-timeout is out of range.", "Give seconds above 0, at most 86400."))
    if style is None:
        remedy = "Give --model-api anthropic or openai, or --model-url for a server of your own."
        raise BadInput([*problems, Problem("It is not clear where the model runs.", remedy)])

    api, key_variable = _APIS[style], f"{style.upper()}_API_KEY"
    url = args.model_url or os.environ.get(f"WHYGRADE_{style.upper()}_URL", "").strip() or api.url
    key = os.environ.get(key_variable, "").strip()
    if not _is_base_address(url):
        remedy = "Write it like http://127.0.0.1:8080/v1, with no password or query."
        problems.append(Problem("The model's address is not a base address.", remedy))
    if url == api.url and not key:
        problems.append(Problem(f"{url} needs a key.", f"Set {key_variable}."))
    if not (key.isascii() and key.isprintable()):
        problems.append(Problem(f"{key_variable} holds characters that no key has.", "Copy the key again."))
    if problems:
        raise BadInput(problems)
    transport = Transport(
        Service(f"Model {name}", url),
        timeout=args.model_timeout,
        secret_headers={api.key_header: api.key_prefix + key} if key else None,
    )
    return api.model(name, transport)


def _is_base_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        located = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return located and not (parts.query or parts.fragment or "@" in parts.netloc)
