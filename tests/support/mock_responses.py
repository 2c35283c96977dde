"""A scripted stand-in for OpenAI's /v1/responses, which Codex speaks. See `mock_anthropic`."""

import json
import uuid
from dataclasses import dataclass

from support.mock_anthropic import LoopbackServer, Text

USAGE = {"input_tokens": 700, "output_tokens": 40, "total_tokens": 740}


@dataclass
class Script:
    """JavaScript for Codex's `exec` tool."""

    source: str


class MockResponses(LoopbackServer):
    """A step is a `Text` or a `Script`."""

    def answer(self, handler, body):
        step, name = self.step_for(handler, body), uuid.uuid4().hex[:20]
        if isinstance(step, Text):
            content = [{"type": "output_text", "text": step.text}]
            item = {"type": "message", "id": f"msg_{name}", "role": "assistant", "content": content}
        else:
            item = {"type": "custom_tool_call", "call_id": f"call_{name}", "name": "exec"}
            item["input"] = step.source
        events = [
            {"type": "response.created", "response": {"id": f"resp_{name}"}},
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {"type": "response.completed", "response": {"id": f"resp_{name}", "usage": USAGE}},
        ]
        stream = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
        handler.reply(200, stream, "text/event-stream")


def codex_settings(mock, project):
    return f"""model_provider = "mock"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"

[analytics]
enabled = false

[model_providers.mock]
name = "mock"
base_url = "{mock.url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"

[projects.{json.dumps(str(project))}]
trust_level = "trusted"
"""
