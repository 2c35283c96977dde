from revolved_store.values.phrase import Phrase

ONLY_IN = Phrase("In {agent} only: {text}", "仅限 {agent}：{text}")
BEYOND_LIMIT = Phrase(
    "{agent} reads only the first part of {path}, so it may never see this line. "
    "`revolved neat` helps to shorten the file.",
    "{agent} 只读取 {path} 的前面一部分，可能看不到这一行。可以用 `revolved neat` 精简这个文件。",
)
