import pytest

from tests.support.built import build_claims
from tests.support.fictional import every_verdict
from tests.support.server import free_port, is_listening, served, wait_until
from tests.support.site import GOOD
from whygrade.cli.main import main


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    claims = {GOOD: every_verdict()[GOOD]}
    return build_claims(claims, tmp_path_factory.mktemp("serve"), base_url="https://grades.example")


def test_a_second_server_on_a_port_is_refused_rather_than_sharing_it(snapshot, capsys):
    port = free_port()
    with served(snapshot, "--workers", 2, port=port) as server:
        assert "its permanent links name https://grades.example" in server.log()
        assert main(["serve", str(snapshot), "--port", str(port)]) == 2
        assert f"Port {port} is already in use. Stop what is using it" in capsys.readouterr().err
        server.process.kill()
        wait_until(lambda: not is_listening(port), "the workers of a killed server to stop")


@pytest.mark.parametrize(("content", "words"), [(None, "No such file"), (b"junk", "not a whygrade snapshot")])
def test_what_is_no_snapshot_is_named_before_anything_starts(tmp_path, capsys, content, words):
    if content:
        (tmp_path / "site.sqlite").write_bytes(content)
    assert main(["serve", str(tmp_path / "site.sqlite"), "--port", "0"]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("flags", [("--port", "70000"), ("--workers", "0"), ("--trusted-proxy", "the cdn")])
def test_a_bad_option_says_what_it_takes(snapshot, capsys, flags):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", str(snapshot), *flags])
    assert f"argument {flags[0]}: give " in capsys.readouterr().err
