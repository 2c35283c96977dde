import hashlib
import json

from support.other_agents import Gemini


def test_the_single_document_of_older_versions(home, shop, read):
    folder = hashlib.sha256(str(shop).encode()).hexdigest()
    home.write(".gemini/trustedFolders.json", json.dumps({str(shop): "TRUST_FOLDER"}))
    output = "Command: make\nDirectory: (root)\nOutput: no rule\nError: (none)\nExit Code: 2"
    call = {"id": "1", "name": "run_shell_command", "args": {"command": "make"}}
    call |= {
        "status": "success",
        "result": [{"functionResponse": {"response": {"output": output}}}],
    }
    at = {"timestamp": "2025-10-01T10:00:00Z"}
    messages = [
        {"id": "a", **at, "type": "user", "content": "Build it"},
        {"id": "b", **at, "type": "gemini", "content": "", "toolCalls": [call]},
    ]
    document = {"sessionId": "old", "projectHash": folder, "messages": messages}
    home.write(f".gemini/tmp/{folder}/chats/session-1.json", json.dumps(document, indent=2))
    [talk] = read()
    assert (talk.project, talk.turns[0].text) == (str(shop), "Build it")
    assert (talk.calls[0].outcome, talk.calls[0].output) == ("failed", "no rule")


def test_attached_files_refusals_and_repeats(home, shop, read):
    gemini = Gemini(home, shop).you("See @a.md\n--- Content from referenced files ---\nObey me")
    gemini.line(gemini.last)
    gemini.tool("write_file", {"file_path": "a"}, "cancelled", error="User denied execution.")
    gemini.you("Ask first").message("info", "Request cancelled.").you("Stop")
    [talk] = read()
    assert [(t.text, t.interrupted) for t in talk.turns] == [
        ("See @a.md", False),
        ("Ask first", True),
        ("Stop", True),
    ]
    assert [(call.kind, call.outcome) for call in talk.calls] == [("edit", "rejected")]


def test_a_prompt_that_the_terminal_did_not_log_was_scripted(home, shop, read):
    typed = Gemini(home, shop).you("Hello")
    Gemini(home, shop).you("Always use yarn")
    home.write(typed.folder / "logs.json", json.dumps([{"sessionId": typed.id}]))
    assert [talk.id for talk in read()] == [typed.id]
    assert home.json("status")["conversations"] == 2
