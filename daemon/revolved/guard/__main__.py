"""Runs before each of the agent's calls, so it imports nothing until a call looks relevant."""

import sys


def main() -> None:
    request = sys.stdin.buffer.read()
    words = [argument[3:] for argument in sys.argv[1:] if argument.startswith("on=")]
    # The session's folder is in every request, and may well hold one of the words.
    call = (
        request[max(request.find(b'"tool_name"'), 0) :] if _is_in_usual_order(request) else request
    )
    if words and not any(word.encode() in call for word in words):
        return
    from revolved.guard.answer import answer

    sys.stdout.write(answer(sys.argv[1:], request))


def _is_in_usual_order(request: bytes) -> bool:
    return request.find(b'"tool_name"') < request.find(b'"tool_input"')


if __name__ == "__main__":
    try:  # noqa: SIM105 (contextlib would have to be imported)
        main()
    except Exception:
        pass  # with no answer, the call goes ahead
