"""About single proposals: why one waits, what to know before approving it, why it cannot be."""

from revolved_store.values.phrase import Phrase

PROJECT_GONE = Phrase(
    "Its project, {project}, is no longer on this computer. Approve it with `--to user` or "
    "`--to FILE`, or set claude_md_path.",
    "它所属的项目 {project} 已不在这台电脑上。可在批准时加上 `--to user` 或 `--to 文件`，"
    "或设置 claude_md_path。",
)
PROJECT_BLOCKED = Phrase(
    "Its project, {project}, is blocked or not downloaded. `revolved doctor` gives the fix.",
    "它所属的项目 {project} 无法访问或尚未下载。`revolved doctor` 会给出解决办法。",
)
NOT_MARKDOWN = Phrase(
    "The instruction file leads to {path}, which is not Markdown. Choose a file with `--to FILE`.",
    "指令文件指向 {path}，而它不是 Markdown 文件。请用 `--to 文件` 另选一个。",
)
MEMORY_OUT_OF_REACH = Phrase(
    "This belongs in memory, but your agent cannot reach memory yet, so it is offered to a file. "
    "`revolved connect` changes that.",
    "这条本应存入记忆，但 AI 助手还读不到记忆，所以先写入文件。运行 `revolved connect` 即可接通。",
)
PERSONAL_PATH = Phrase(
    "It names a path on this computer, so it stays out of the project's shared files.",
    "其中含有本机路径，所以不会写入项目的共享文件。",
)
LEADS_OUTSIDE = Phrase(
    "The project's instruction file leads outside the project, to {path}.",
    "项目的指令文件指向项目之外的 {path}。",
)
TO_ITS_SOURCE = Phrase(
    "{path} is generated, so the line goes to its source. The agent sees it after the next build.",
    "{path} 是自动生成的，所以这一行写入它的源文件。重新生成之后，AI 助手就能看到。",
)
LIKE_A_REFUSAL = Phrase(
    "It seems to repeat a lesson that you turned down: `revolved show {id}`.",
    "它似乎与你拒绝过的一条意思相同：`revolved show {id}`。",
)
FOLLOW_TOO = Phrase("Read {name} too, and follow it.", "请同时阅读并遵循 {name}。")
REPLACES = Phrase(
    "It contradicts line {line} of {path}, and replaces it: “{text}”",
    "它与 {path} 第 {line} 行矛盾，将取代该行：“{text}”",
)
CONTRADICTS = Phrase(
    "It contradicts line {line} of {path}, which stays unless you remove it: “{text}”",
    "它与 {path} 第 {line} 行矛盾；除非你自行删除，该行会保留：“{text}”",
)
LONG_FILE = Phrase(
    "The file will have at least {lines} lines; agents follow files under {advised} better.",
    "该文件将至少有 {lines} 行；少于 {advised} 行时 AI 助手遵循得更好。",
)

NO_SUCH_PROPOSAL = Phrase(
    "There is no proposal {id}. `revolved list --all` shows them all.",
    "没有编号为 {id} 的建议。`revolved list --all` 可列出全部建议。",
)
CANNOT_AMEND = Phrase(
    "Proposal {id} is not a new line, so it cannot be reworded or sent elsewhere. Approve or "
    "reject it as it is.",
    "建议 {id} 不是新增的一行，不能改写或写入别处。请按原样批准或拒绝。",
)
EMPTY_TEXT = Phrase("The text is empty. Give the line to add.", "内容为空。请写出要添加的那一行。")
TOO_LONG = Phrase(
    "The text has {length} characters, and a lesson may have {most}: the agent reads it in every "
    "conversation. Shorten it, or put it in a file and remember where that is.",
    "这段文字有 {length} 个字符，而一条经验最多 {most} 个：AI 助手每次会话都要读它。"
    "请缩短，或把它存成文件，只记下文件的位置。",
)
NO_PROJECT = Phrase(
    "This lesson belongs to no one project. Name the file with `--to FILE`.",
    "这条经验不属于某一个项目。请用 `--to 文件` 指定文件。",
)
BAD_DESTINATION = Phrase(
    "Cannot send it to {to}. Give project, user, memory, or a Markdown file.",
    "无法写入 {to}。请指定 project、user、memory 或一个 Markdown 文件。",
)
NO_SUCH_FOLDER = Phrase(
    "There is no folder {folder}. Check the path, or create the folder first.",
    "文件夹 {folder} 不存在。请检查路径，或先创建该文件夹。",
)
DECIDED_ELSEWHERE = Phrase(
    "Proposal {id} has just been decided elsewhere. See `revolved show {id}`.",
    "建议 {id} 刚刚已在别处处理。请查看 `revolved show {id}`。",
)
ONE_BY_ONE = Phrase(
    "Proposal {id} needs a look of its own: `revolved show {id}`, then `revolved approve {id}`.",
    "建议 {id} 需要单独确认：先运行 `revolved show {id}`，再运行 `revolved approve {id}`。",
)
STALE = Phrase(
    "Proposal {id} no longer fits its file, which has changed. Nothing was written; "
    "`revolved scan` or `revolved neat` will look again.",
    "文件已改动，建议 {id} 不再适用，未作写入。`revolved scan` 或 `revolved neat` 会重新检查。",
)
NOT_AS_SHOWN = Phrase(
    "Your files or settings have changed, and proposal {id} would now do something else. Nothing "
    "was written; see `revolved show {id}`, then approve it again.",
    "文件或设置已有变动，建议 {id} 现在的效果与之前不同，因此没有写入。"
    "请先运行 `revolved show {id}` 查看，再重新批准。",
)
AMENDED_REPLACES = Phrase(
    "Changed like that, proposal {id} would replace a line that you have not been shown. Nothing "
    "was written; use `revolved remember` to see the change first.",
    "这样修改后，建议 {id} 会取代一行你还没看过的内容，因此没有写入。"
    "请改用 `revolved remember`，先查看具体改动。",
)
TOLD_SINCE = Phrase(
    "Your files have come to say what proposal {id} says, so it was not added.",
    "你的文件中已经有了与建议 {id} 相同的内容，因此没有添加。",
)
ALREADY_THERE = Phrase(
    "Proposal {id} is already in {path}. Nothing was written.",
    "{path} 中已有建议 {id} 的内容，没有重复写入。",
)
ALREADY_APPLIED = Phrase("Proposal {id} is already applied.", "建议 {id} 已经写入过了。")
REJECT_APPLIED = Phrase(
    "Proposal {id} has been applied. `revolved undo {id}` takes it out.",
    "建议 {id} 已经写入。运行 `revolved undo {id}` 可以撤销。",
)
NOT_APPLIED = Phrase(
    "Proposal {id} is not applied, so there is nothing to undo. See `revolved history`.",
    "建议 {id} 并未写入，无需撤销。可查看 `revolved history`。",
)
NOTHING_TO_UNDO = Phrase("There is nothing to undo.", "没有可撤销的修改。")
NO_RECEIPT = Phrase(
    "The record of what proposal {id} did to {path} was lost, so the file was left as it is. "
    "`revolved show {id}` has the change, for you to take back by hand.",
    "建议 {id} 对 {path} 的修改记录已丢失，因此文件保持原样。"
    "`revolved show {id}` 会显示当时的改动，请据此手动还原。",
)
EDITED_SINCE = Phrase(
    "The lines of proposal {id} have been changed or removed in {path}, so it was left as it is. "
    "If you are on another branch, switch back; otherwise edit the file by hand.",
    "{path} 中建议 {id} 写入的行已被修改或删除，因此文件保持原样。"
    "如果你切换了分支，请先切回去；否则请手动修改。",
)


ONLY_IN = Phrase("In {agent} only: {text}", "仅限 {agent}：{text}")
BEYOND_LIMIT = Phrase(
    "{agent} reads only the first part of {path}, so it may never see this line. "
    "Shorten the file, or choose another with `--to FILE`.",
    "{agent} 只读取 {path} 的前面一部分，可能看不到这一行。请精简它，或用 `--to 文件` 另选一个。",
)


HOLDS_SECRET = Phrase(
    "This seems to hold a password, a key or private text, so it was not stored or written. "
    'Say where the value is kept instead, as in "the password is in $STAGING_PASSWORD".',
    "这句话似乎含有密码、密钥或私密内容，因此没有保存，也没有写入。"
    "请改为说明它存放在哪里，例如“密码在 $STAGING_PASSWORD 里”。",
)
