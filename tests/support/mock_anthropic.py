"""A scripted stand-in for Anthropic's /v1/messages, on the loopback interface.

    with MockAnthropic([Tool("Bash", {"command": "ls"}), Text("Done.")]) as mock:
        ...  # point ANTHROPIC_BASE_URL at mock.url
    assert "a marker word" in mock.sent()

Each request takes the script's next step, and the last step repeats. A script may instead be a
function from a request's body to a step. Requests are kept in `requests`.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"input_tokens": 700, "output_tokens": 40}
ERROR_TYPES = {401: "authentication_error", 429: "rate_limit_error"}


@dataclass
class Text:
    text: str


@dataclass
class Tool:
    """A tool call. `Tool("StructuredOutput", answer)` answers a JSON schema."""

    name: str
    input: dict = field(default_factory=dict)


@dataclass
class Failure:
    status: int
    message: str = "The mock refuses."


@dataclass
class Hang:
    """No answer until the mock closes."""


class LoopbackServer:
    """Logs each POST and hands it to `answer`. `listener` is a socket made elsewhere."""

    def __init__(self, script, listener=None):
        self.script, self.requests, self.headers = script, [], []
        self.closing = threading.Event()
        self._listener, self._lock = listener, threading.Lock()

    def __enter__(self):
        handler = type("Handler", (_Handler,), {"mock": self})
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler, not self._listener)
        if self._listener:
            self._server.socket.close()
            self._server.socket = self._listener
        self.url = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def sent(self):
        """Every request as one text, to search for marker words."""
        return json.dumps(self.requests, ensure_ascii=False)

    def step_for(self, handler, body):
        with self._lock:
            self.requests.append(body)
            self.headers.append(dict(handler.headers))
            if callable(self.script):
                return self.script(body)
            return self.script[min(len(self.requests), len(self.script)) - 1]

    def answer(self, handler, body):
        raise NotImplementedError


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        self.mock.answer(self, body)

    def reply(self, status, content, kind="application/json", **headers):
        payload = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(payload)}.items():
            self.send_header(name, str(value))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass


class MockAnthropic(LoopbackServer):
    """A step is a `Text`, a `Tool`, a list of those, a `Failure` or a `Hang`."""

    def answer(self, handler, body):
        route = handler.path.partition("?")[0]
        if route.endswith("/count_tokens"):
            return handler.reply(200, {"input_tokens": USAGE["input_tokens"]})
        step = self.step_for(handler, body) if route.endswith("/v1/messages") else Failure(404)
        if isinstance(step, Hang):
            return self.closing.wait()
        if isinstance(step, Failure):
            error = {"type": ERROR_TYPES.get(step.status, "api_error"), "message": step.message}
            return handler.reply(step.status, {"type": "error", "error": error})
        message = _message(body, step if isinstance(step, list) else [step], len(self.requests))
        if not body.get("stream"):
            return handler.reply(200, message)
        events = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _events(message))
        return handler.reply(200, "".join(events), "text/event-stream")


def tool_names(body):
    return [tool.get("name") for tool in body.get("tools", [])]


def tool_results(body):
    """The results of tool calls that a request carries, oldest first."""
    contents = (m["content"] for m in body["messages"] if isinstance(m["content"], list))
    return [block for content in contents for block in content if block["type"] == "tool_result"]


def _message(body, steps, number):
    blocks = [
        {"type": "text", "text": step.text}
        if isinstance(step, Text)
        else {"type": "tool_use", "id": f"toolu_mock{number}x{at}", **vars(step)}
        for at, step in enumerate(steps)
    ]
    return {
        "id": f"msg_mock{number}",
        "type": "message",
        "role": "assistant",
        "model": body.get("model"),
        "content": blocks,
        "stop_reason": "tool_use" if any(isinstance(s, Tool) for s in steps) else "end_turn",
        "stop_sequence": None,
        "usage": USAGE,
    }


def _events(message):
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty = {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": USAGE}
    yield {"type": "message_stop"}
