"""Runs the little scripts in which rules' docstrings give their samples.

    you: TEXT            a human turn         (stop: TEXT is one that follows an interrupt)
    agent: TEXT          the agent's words
    $ COMMAND            a shell call         ! OUTPUT   the call above failed with this
    edit PATH            read PATH            skill NAME            mcp TOOL JSON
    note PATH: TEXT      a list item in a vault note
    installed NAME       an installed skill
    ---                  the next conversation
    x3                   the conversation above happened three times
    => TEXT              a proposal that must result

A blank line separates scripts. A line indented further continues the one above.
"""

import re
import textwrap
from dataclasses import replace

from revolved_rules.lessons.detector import Context
from revolved_store.values.phrase import language_of
from revolved_store.values.signals import Call, Conversation, Note, Passage, Turn

PROJECT = "/home/ann/shop"
START = 1_790_000_000.0
TOOLS = {"$": ("shell", "Bash"), "edit": ("edit", "Edit"), "read": ("read", "Read")}
TOOLS["skill"] = ("skill", "Skill")


def scripts_under(heading, docstring):
    block = re.search(rf"^{heading}:\n((?:(?: {{4}}.*)?\n)+)", docstring + "\n", re.M)
    return textwrap.dedent(block[1]).strip().split("\n\n") if block else []


class Script:
    def __init__(self, text):
        self.conversations, self.passages, self.skills, self.expected = [], {}, [], []
        self.language = language_of(" ".join(re.findall(r"^(?:you:|=>) (.*)", text, re.M)))
        for part in re.sub(r"\n +", " ", textwrap.dedent(text).strip()).split("\n---\n"):
            repeat = re.search(r"^x(\d+)$", part, re.M)
            for _ in range(int(repeat[1]) if repeat else 1):
                self._play([line for line in part.split("\n") if not re.fullmatch(r"x\d+", line)])
        self.expected = list(dict.fromkeys(self.expected))
        self.notes = [Note(path, tuple(passages)) for path, passages in self.passages.items()]

    def _play(self, lines):
        name = f"c{len(self.conversations)}"
        start = START + 3600 * len(self.conversations)
        talk = Conversation(name, "claude-code", PROJECT, PROJECT, False, start, start + len(lines))
        said = ""
        for position, line in enumerate(lines):
            word, _, rest = line.partition(" ")
            place = (f"{name}-{position}", name, start + position, position)
            if word in ("you:", "stop:"):
                talk.turns.append(Turn(*place, rest, before=said, interrupted=word == "stop:"))
                said = ""
            elif word == "agent:":
                said = rest
                if talk.turns and not talk.turns[-1].after:
                    talk.turns[-1].after = rest
            elif word in TOOLS:
                talk.calls.append(Call(*place, *TOOLS[word], rest, PROJECT, outcome="ok"))
            elif word == "mcp":
                talk.calls.append(Call(*place, "mcp", *rest.split(" ", 1), PROJECT, outcome="ok"))
            elif word == "!":
                talk.calls[-1] = replace(talk.calls[-1], outcome="failed", output=rest)
            else:
                self._set_up(word, rest)
        self.conversations.append(talk)

    def _set_up(self, word, rest):
        if word == "note":
            path, text = rest.split(": ", 1)
            self.passages.setdefault(path, []).append(Passage(text, START, form="item"))
        else:
            {"installed": self.skills, "=>": self.expected}[word].append(rest)

    def notes_with(self, words):
        def holds_all(note):
            text = " ".join(passage.text for passage in note.passages).lower()
            return all(word.lower() in text for word in words)

        return [note for note in self.notes if holds_all(note)]

    def findings(self, rule):
        clues = [clue for talk in self.conversations for clue in rule.observe(talk)]
        clues += [clue for note in self.notes for clue in rule.observe_note(note)]
        calls = [call for talk in self.conversations for call in talk.calls]
        context = Context(
            self.language,
            {PROJECT: len(self.conversations)},
            self.skills,
            frozenset(call.subject.split()[0] for call in calls if call.kind == "shell"),
            self.notes_with,
        )
        return list(rule.conclude(clues, context))

    def proposed(self, rule):
        return [finding.text for finding in self.findings(rule) if not finding.near]
