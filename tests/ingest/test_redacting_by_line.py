from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from revolved.sources import redact
from revolved.sources.secret_patterns import ISSUED_KEYS, LABELLED_SECRETS, compiled

PATTERNS = ISSUED_KEYS + LABELLED_SECRETS
EXAMPLES = [pattern.example for pattern in PATTERNS]
PARTED = [example.replace(" ", "\n", count) for example in EXAMPLES for count in (1, -1)]
PIECES = [*EXAMPLES, *PARTED, *"\n\n\n\n\"'=: İ", "\r\n", "password: letmein", "some words"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10), st.sampled_from(["", "\n"]))
def test_searching_only_some_lines_equals_searching_the_whole_text(pieces, joiner):
    text = whole = joiner.join(pieces)
    for pattern in PATTERNS:
        whole = compiled(pattern.regex).sub(partial(redact._replacement, pattern), whole)
    assert redact._remove(PATTERNS, text) == whole
