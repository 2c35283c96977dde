"""The `command` and `openai` back ends, when things go wrong."""

import subprocess
import sys
import time

import pytest

from revolved.model.ask import ModelError, ask
from revolved.model.status import model_status
from support.answers import modelled
from support.home import REVOLVED
from support.mock_anthropic import Failure, Hang, Text
from support.mock_openai import Drip, MockOpenAI, Redirect

SCHEMA = {"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]}
ANSWER = {"word": "hello"}
NEVER_ENDS = 'trap "" TERM; sleep 600 & echo $$ $! > ~/new; mv ~/new ~/pids; wait'


def asked(home):
    with home.workspace() as workspace:
        return ask(workspace, "Be brief.", "Say hello", SCHEMA)


def use_script(home, script, **settings):
    home.configure(model="command", model_command=["sh", "-c", script], **settings)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def all_ended(home):
    """A zombie has ended; whether it is collected is up to the system's first process."""
    pids = ",".join((home.path / "pids").read_text().split())
    states = subprocess.run(["ps", "-o", "stat=", "-p", pids], capture_output=True, text=True)
    return all(state.startswith("Z") for state in states.stdout.split())


def test_a_command_gets_the_request_on_stdin_in_an_empty_folder(home):
    use_script(home, """cat > ~/given; ls -A > ~/seen; printf '\\357\\273\\277{"word": "hello"}'""")
    assert asked(home) == ANSWER
    given = (home.path / "given").read_text()
    assert given.startswith("Be brief.")
    assert given.endswith('"required":["word"]}\n\nSay hello\n')
    assert (home.path / "seen").read_text() == ""


def test_a_command_that_never_exits_is_ended_with_its_children(home):
    use_script(home, NEVER_ENDS, model_timeout="1s")
    with pytest.raises(ModelError, match="within 1 seconds"):
        asked(home)
    eventually(lambda: all_ended(home))


def test_what_a_finished_command_leaves_behind_is_ended(home):
    use_script(home, """sleep 600 & echo $! > ~/pids; echo '{"word": "hello"}'""")
    assert asked(home) == ANSWER
    eventually(lambda: all_ended(home))


def test_the_command_does_not_outlive_a_killed_scan(home):
    home.transcript().you("Add a footer")
    use_script(home, NEVER_ENDS)
    with subprocess.Popen([*REVOLVED, "scan"], env=home.env | {"TMPDIR": str(home.path)}) as scan:
        try:
            eventually((home.path / "pids").exists)
            assert not all_ended(home)
        finally:
            scan.kill()
    eventually(lambda: all_ended(home))
    with home.workspace() as workspace:
        assert model_status(workspace)["tokens_today"] > 0


def test_two_scans_at_once_make_one_call(home):
    home.transcript().you("Add a footer")
    use_script(home, """echo call >> ~/calls; sleep 1; echo '{"lessons": []}'""")
    scans = [subprocess.Popen([*REVOLVED, "scan"], env=home.env) for _ in range(2)]
    assert [scan.wait() for scan in scans] == [0, 0]
    assert (home.path / "calls").read_text() == "call\n"


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("echo out of memory >&2; exit 3", r"status 3 \(out of memory\)"),
        ("echo Sure, happy to help", "did not answer in the JSON"),
        (f"""{sys.executable} -c 'print("y" * 5_000_000)'; sleep 600""", "did not end"),
    ],
    ids=["exit", "prose", "endless"],
)
def test_a_commands_failure_is_named(home, script, complaint):
    use_script(home, script)
    with pytest.raises(ModelError, match=complaint):
        asked(home)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({}, "No model is set"),
        ({"model": "claude"}, "Install Claude Code"),
        ({"model": "command"}, "needs `model_command`"),
        ({"model": "command", "model_command": "~/absent"}, "~/absent was not found"),
        ({"model": "openai"}, "needs `model_url`"),
        ({"model": "openai", "model_url": "my server"}, "must be an http"),
        ({"model": "openai", "model_url": "http://[oops"}, "must be an http"),
    ],
)
def test_settings_that_cannot_work_cost_nothing(home, settings, complaint):
    home.env["PATH"] = str(home.path / "empty")
    home.configure(**settings)
    with pytest.raises(ModelError, match=complaint):
        asked(home)
    with home.workspace() as workspace:
        assert model_status(workspace)["calls_today"] == 0


def test_asking_for_a_model_that_is_not_set_up_is_an_error(home):
    assert "needs `model_url`" in home.said("scan", "--model", "openai", code=1)


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_written_in_any_usual_way(home, ending):
    home.env["MY_KEY"] = "made-up\n"
    with MockOpenAI([ANSWER]) as mock:
        home.configure(
            model="openai", model_url=mock.url + ending, model_name="m", model_key_variable="MY_KEY"
        )
        assert asked(home) == ANSWER
    assert (mock.requests[0]["model"], mock.headers[0]["Authorization"]) == ("m", "Bearer made-up")


def test_a_key_written_in_place_of_its_variable_is_not_repeated(home):
    with modelled(home, [ANSWER], model_key_variable="sk-made-up") as mock:
        said = home.said("scan", "--model", code=1)
    assert "must name an environment variable" in said
    assert "sk-made-up" not in said
    assert not mock.requests


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (Failure(401), "refused the key"),
        (Failure(429), "rate limit"),
        (Failure(404, "no such model"), "HTTP 404.*no such model"),
        (Failure(400, "exceeds the available context size"), "too long"),
        (Text("Hello!"), "did not answer in the JSON"),
        (Hang(), "did not answer within"),
        (Drip(), "did not answer within"),
    ],
    ids=["401", "429", "404", "context", "prose", "hang", "drip"],
)
def test_a_servers_failure_is_named(home, step, complaint):
    timeout = "0.5s" if isinstance(step, Hang | Drip) else "1m"
    with modelled(home, [step], model_timeout=timeout), pytest.raises(ModelError, match=complaint):
        asked(home)


def test_a_redirect_is_not_followed(home):
    with MockOpenAI([ANSWER]) as other:
        moved = Redirect(f"{other.url}/v1/chat/completions")
        with modelled(home, [moved]), pytest.raises(ModelError, match="HTTP 307"):
            asked(home)
    assert not other.requests


def test_options_that_a_server_refuses_are_dropped(home):
    refusals = ["use max_completion_tokens, not max_tokens", "json_schema is unavailable"]
    with modelled(home, [*(Failure(400, text) for text in refusals), ANSWER]) as mock:
        assert asked(home) == ANSWER
    assert set(mock.requests[-1]) == {"messages", "temperature", "max_completion_tokens"}
