"""Claude Code: one JSON Lines file per conversation, and one per subagent."""

from functools import partial

from revolved.sources.agent import Agent
from revolved.sources.agents.claude_code.reader import NAME, ClaudeCodeReader
from revolved.sources.tail import read_step

AGENT = Agent(
    NAME,
    folders=lambda places: [places.claude / "projects"],
    is_history=lambda path: path.lower().endswith(".jsonl") and not path.endswith("/journal.jsonl"),
    read_step=partial(read_step, ClaudeCodeReader),
)
