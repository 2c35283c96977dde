from revolved_store.values.phrase import Phrase

HELP = Phrase(
    "Keep a project's docs, instruction files and memory true.\n\n"
    "Compares them with the code and its history, and proposes edits. PATH is a project, or one of "
    "its folders or files. In your home folder, it looks at the files that every project shares.",
    "让项目的文档、指令文件和记忆与实际保持一致。\n\n"
    "对照代码及其历史，提出修改建议。PATH 可以是项目，也可以是其中的文件夹或文件。"
    "在主目录下运行时，检查所有项目共用的文件。",
)
CHECK = Phrase(
    "Only report: queue nothing, and exit with 1 if anything is found.",
    "只报告，不加入队列；有发现时退出码为 1。",
)
NO_SUCH_PATH = Phrase(
    "{path} does not exist. Give the folder of a project, or run `revolved neat` inside one.",
    "{path} 不存在。请给出项目所在的文件夹，或在项目里运行 `revolved neat`。",
)
NOT_A_PROJECT = Phrase(
    "{path} is not a project. Give the folder of one.", "{path} 不是项目。请给出项目所在的文件夹。"
)
NOT_MARKDOWN = Phrase(
    "{path} is not a Markdown file. Give a document, or a folder of the project.",
    "{path} 不是 Markdown 文件。请给出一份文档，或项目里的文件夹。",
)
EXCLUDED = Phrase(
    "{path} is never read, because `exclude` in the settings covers it. Remove it there first.",
    "设置里的 `exclude` 包含 {path}，因此不会读取它。请先从那里移除。",
)

LINK_TO = Phrase("a link to {file}", "指向 {file} 的链接")
LINK_OUT = Phrase("a link that leads out of the project", "指向项目之外的链接")
TOO_MUCH = Phrase(
    "too much for one run; give its folder as PATH",
    "内容太多，一次检查不完；可把所在文件夹作为 PATH",
)
MISSING = Phrase("not on the disk", "不在磁盘上")
NOT_UTF8 = Phrase("not saved as UTF-8", "不是 UTF-8 编码")
OVERWRITTEN = Phrase("its agent writes it afresh", "由 AI 助手自动生成并覆盖")
IN_VAULT = Phrase("the vault is only read", "笔记库只读")
APPEND_ONLY = Phrase("append-only", "只追加")

MORE_TO_ASK = Phrase(
    "The model has more to read. Run `revolved neat` again to go on.",
    "模型还没有读完。再运行一次 `revolved neat` 即可继续。",
)

LAYERS = {
    "docs": Phrase("Docs", "文档"),
    "instructions": Phrase("Instruction files", "指令文件"),
    "memory": Phrase("Memory", "记忆"),
}
INVENTORY = Phrase("1. Inventory", "1. 盘点")
LAYER_SIZE = Phrase("{layer}: {count:file/files}", "{layer}：{count} 个文件")
NO_DOCUMENTS = Phrase("No Markdown files.", "没有 Markdown 文件。")
SIZES = {
    "lines": Phrase("{size} lines", "{size} 行"),
    "bytes": Phrase("{size} bytes", "{size} 字节"),
    "characters": Phrase("{size} characters", "{size} 个字符"),
}
ONE_LINE = Phrase("1 line", "1 行")
OVER = Phrase("more than {agent} loads", "超出 {agent} 的加载上限")
OVER_ADVICE = Phrase("longer than {agent} advises", "超出 {agent} 推荐的长度")
ADVICE_ONLY = Phrase("advice only: {why}", "仅提示：{why}")
MORE = Phrase("and {count} more; --json lists them all", "另有 {count} 项，--json 会全部列出")
LEFT_ALONE = Phrase("Left alone ({why}): {files}", "不作改动（{why}）：{files}")
NOT_ENTERED = Phrase("Folders not entered: {files}", "未进入的文件夹：{files}")
NO_GIT = Phrase(
    "There is no git history, so fewer checks can be made.", "没有 git 历史，能做的检查较少。"
)
SHALLOW = Phrase(
    "This clone is shallow, so fewer checks can be made. `git fetch --unshallow` gets the rest.",
    "这是浅克隆，能做的检查较少。可用 `git fetch --unshallow` 获取完整历史。",
)

IMPACT = Phrase("2. Impact", "2. 影响")
SINCE = Phrase(
    "Since {since}: {commits:commit/commits}, {uncommitted:uncommitted file/uncommitted files}"
    " and {conversations:conversation/conversations}.",
    "自 {since} 以来：{commits} 次提交、{uncommitted} 个未提交的文件、{conversations} 个会话。",
)
NO_IMPACT = Phrase("No change touches a document.", "没有影响到文档的变更。")

EDITS = Phrase("3. Edits", "3. 修改")
NO_FINDINGS = Phrase("Nothing was found to be out of date.", "没有发现过时的内容。")
ADVICE = Phrase("advice", "仅提示")
PROPOSAL = Phrase("proposal {id}", "建议 {id}")
DISMISSED = Phrase(
    "{count:finding/findings} that you rejected before: not shown.",
    "有 {count} 处你已拒绝过，不再显示。",
)

SELF_CHECK = Phrase("4. Self-check", "4. 自检")
CHECKS = {
    "listed": Phrase("No list lacks a new variable or route", "清单里不缺新的变量和路由"),
    "dated": Phrase(
        "No fact in instructions or memory has a relative date", "指令和记忆里的事实没有用相对日期"
    ),
    "resolved": Phrase("No dead link, path or command is known", "没有已知的失效链接、路径或命令"),
    "settled": Phrase("A second run proposes nothing", "再次运行不会有新的修改"),
}
STILL_OPEN = Phrase("{check}: not yet, {count} left", "{check}：尚未满足，还有 {count} 处")
NOT_TICKED = Phrase("{check}: {why}", "{check}：{why}")
NONE_READ = Phrase("not checked, as no such file was read", "没有可检查的文件，未检查")
NONE_NEW = Phrase("not checked, as none is known to be new", "没有已知的新增项，未检查")
NOT_FOUND = Phrase(
    "cannot tell; {count} not found here, perhaps on purpose: {names}",
    "无法确定；有 {count} 处在这里找不到，也可能是有意为之：{names}",
)

SUMMARY = Phrase("5. Summary", "5. 总结")
COUNTS = {
    "applied": Phrase("{count} applied", "已写入 {count} 条"),
    "proposed": Phrase("{count} proposed", "待审 {count} 条"),
    "for_a_person": Phrase("{count} for a person to settle", "需人工处理 {count} 条"),
}
ALL_TRUE = Phrase("Nothing to change.", "无需修改。")
HOW_TO_SHORTEN = Phrase(
    "{file} is long. `revolved list --rules` shows what each rule costs, and how to remove one.",
    "{file} 偏长。用 `revolved list --rules` 可查看每条规则的开销，以及如何删除。",
)
HOW_TO_REVIEW = Phrase(
    "`revolved show ID` shows an edit and its evidence; `revolved approve ID` makes it.",
    "用 `revolved show 编号` 查看修改和依据，用 `revolved approve 编号` 写入。",
)
HOW_TO_FIX = Phrase(
    "Run `revolved neat` to review the edits.", "运行 `revolved neat` 来审阅这些修改。"
)
