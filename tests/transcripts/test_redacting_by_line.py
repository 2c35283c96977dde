from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from revolved.transcripts.recorder import MAX_CONTEXT, MAX_REPLY, Recorder
from revolved_rules.safety import redact
from revolved_rules.safety.secret_patterns import ISSUED_KEYS, LABELLED_SECRETS, MARK, compiled

PATTERNS = ISSUED_KEYS + LABELLED_SECRETS
EXAMPLES = [pattern.example for pattern in PATTERNS]
PARTED = [example.replace(" ", "\n", count) for example in EXAMPLES for count in (1, -1)]
PIECES = [*EXAMPLES, *PARTED, *"\n\n\n\n\"'=: İ", "\r\n", "password: letmein", "some words"]


def replacement(pattern, match):
    start, end = (place - match.start() for place in match.span("secret"))
    return match[0][:start] + MARK + match[0][end:] if pattern.accepts(match) else match[0]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10), st.sampled_from(["", "\n"]))
def test_searching_only_some_lines_equals_searching_the_whole_text(pieces, joiner):
    text = whole = joiner.join(pieces)
    for pattern in PATTERNS:
        whole = compiled(pattern.regex).sub(partial(replacement, pattern), whole)
    assert redact._remove(PATTERNS, text) == whole


@given(st.sampled_from(EXAMPLES), st.integers(0, 120), st.sampled_from(["\n", " "]))
def test_a_cut_through_a_secret_keeps_none_of_it(example, overlap, gap):
    recorder = Recorder("agent", None)
    recorder.at("talk", "/p", 1.0)
    recorder.agent_said(f"Here{gap}{example}{gap}" + "." * (MAX_CONTEXT - overlap))
    recorder.human("turn", "Thanks")
    recorder.agent_said("." * (MAX_REPLY - overlap) + f"{gap}{example}{gap}there")
    turn = recorder.batch.turns["turn"]
    assert "fake" not in (turn.before + turn.after).lower()
