from revolved_store.values.phrase import Phrase

HELP = Phrase(
    "See revolved at work on a sample, in a throwaway folder.",
    "在一个临时文件夹里，用示例看看 revolved 的效果。",
)
SCAN = Phrase(
    "1. `revolved scan` reads three sample conversations about a bakery's website:\n",
    "1. `revolved scan` 读取三个关于面包店网站的示例会话：\n",
)
SHOW = Phrase(
    "2. `revolved show ID` gives the evidence and the exact change:\n",
    "2. `revolved show 编号` 给出依据和具体改动：\n",
)
APPROVE = Phrase(
    "\n3. `revolved approve` writes the ones you pick; here, all of them:\n",
    "\n3. `revolved approve` 写入你选中的建议；这里全部批准：\n",
)
END = Phrase(
    "\nNone of your own files was touched. To try your own conversations: `revolved scan`.",
    "\n你自己的文件没有任何改动。想试试自己的会话，请运行 `revolved scan`。",
)
