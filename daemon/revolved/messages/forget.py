from revolved_store.values.phrase import Phrase

HELP = Phrase(
    "Remove all that is stored about a project, and read it no more.\n\n"
    "Your own files stay as they are.",
    "删除某个项目的全部已存数据，并且不再读取它。\n\n你自己的文件不受影响。",
)
READ_AGAIN = Phrase("Read a forgotten project again.", "重新读取一个已遗忘的项目。")
SURE = Phrase(
    "This removes what revolved has stored about {project}, with its proposals, and what was "
    "approved for it can no longer be undone. Your own files stay as they are. Forget it?",
    "这会删除 revolved 为 {project} 保存的数据和建议，已批准的修改也将无法再撤销。"
    "你自己的文件不受影响。要遗忘这个项目吗？",
)
KEPT = Phrase("Nothing was removed.", "没有删除任何内容。")
FORGOTTEN = Phrase(
    "Forgot {project}: {count:conversation/conversations} removed. It will not be read again.",
    "已遗忘 {project}：删除了 {count} 个会话，今后不再读取。",
)
WILL_READ = Phrase(
    "{project} will be read again at the next scan.", "下次扫描时会重新读取 {project}。"
)
AMBIGUOUS = Phrase(
    "Several projects are called {name}. Give the path of one:{known}",
    "有多个项目叫 {name}。请给出其中一个的路径：{known}",
)
UNKNOWN = Phrase(
    "No project {name} is known. Give the name or path of one that is:{known}",
    "没有名为 {name} 的项目。请给出已知项目的名称或路径：{known}",
)
