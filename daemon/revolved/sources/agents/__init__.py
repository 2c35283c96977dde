"""One file per agent, each with an `AGENT`."""

from revolved.sources.agents import claude_code, codex

AGENTS = {agent.name: agent for agent in (claude_code.AGENT, codex.AGENT)}
