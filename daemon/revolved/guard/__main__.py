"""Runs before each of the agent's calls, so it imports nothing until a call looks relevant."""

import gc
import os
import sys

_LETTERS_ONLY = bytes(code if chr(code).isalpha() else 32 for code in range(128)).ljust(256)


def main() -> None:
    gc.disable()  # collecting would take a tenth of this short life
    request = sys.stdin.buffer.read()
    if _may_matter(sys.argv[1:], request):
        from revolved.guard.answer import answer

        sys.stdout.write(answer(sys.argv[1:], request))
        sys.stdout.flush()


def _may_matter(arguments: list[str], request: bytes) -> bool:
    """`word=npm` asks for calls in which a word begins so; `text=dist` for any that hold it."""
    words = [argument[5:].encode() for argument in arguments if argument.startswith("word=")]
    texts = [argument[5:].encode() for argument in arguments if argument.startswith("text=")]
    call = request[max(request.find(b'"tool_input"'), 0) :]
    letters = call.replace(b"\\n", b" ").replace(b"\\t", b" ").translate(_LETTERS_ONLY)
    has_word = any(b" " + word.translate(_LETTERS_ONLY).strip() in letters for word in words)
    return has_word or any(text in call for text in texts) or not (words or texts)


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)  # also after any error: with no answer, the call goes ahead
