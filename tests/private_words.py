"""Seeded lectures in which private passages are nested anywhere.

Each word that begins with SECRET must reach no class, and each that begins with SEEN must.
"""

import random
from itertools import count
from textwrap import indent

PRIVATE_DIVS = [
    *("notes", "{.notes}", "Notes", "speaker-notes", "answer", "{.answer #a}", "answers", "anwser"),
    *("solution", "{.exercise-solution}", "{#sol-one}", "hidden", "{.content-hidden}", "答案"),
    *("callout-solution", "参考答案", "{.teacherNotes}", "{.modelanswer}", "{#answer}"),
    '{.content-visible when-profile="teacher"}',
    "{.content-visible unless-profile='student'}",
    '{.callout-tip title="Solution" collapse="true"}',
]
PUBLIC_DIVS = ["fragment", "hint", "columns", "incremental", '{.callout-note title="Note"}']
PRIVATE_TAGS = [
    ('<aside class="notes">', "</aside>"),
    ("<div hidden>", "</div>"),
    ("<div style='display: none'>", "</div>"),
    ("<details><summary>The answer</summary>", "</details>"),
]
PRIVATE_WORDS = [
    *("[{}]{{.hidden}}", "[{}]{{.notes}}", "[*{}*]{{.answer}}", "<!-- {} -->", "\\note{{{}}}"),
    *("`{}`{{.hidden}}", "![{}](a.png){{.hidden}}", '<span class="notes">{}</span>'),
    '[{}]{{.content-visible when-profile="teacher"}}',
    "[a^[{}]]{{.hidden}}",
]
PUBLIC_WORDS = ["{}", "{}", "*{}*", "**{}**", "[{}](https://example.org)", "[{}]{{.positive}}"]
HIDDEN_CELLS = [
    "```{{r}}\n#| include: false\n{}\n```",
    "```{{python}}\n#| echo: false\n{}\n```",
    "```{{r name, echo=FALSE}}\n{}\n```",
    "```{{.python .hidden}}\n{}\n```",
]


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.numbers = count()

    def word(self, is_private):
        return f"{'SECRET' if is_private else 'SEEN'}{next(self.numbers)}x"

    def words(self, is_private, depth=2):
        parts = [self.word(is_private)]
        for _ in range(self.chance.randrange(3) if depth else 0):
            if self.chance.random() < 0.5:
                parts.append(self.chance.choice(PRIVATE_WORDS).format(self.word(True)))
            elif self.chance.random() < 0.3:
                parts.append(f"[{self.words(is_private, depth - 1)}]{{.positive}}")
            else:
                parts.append(self.chance.choice(PUBLIC_WORDS).format(self.word(is_private)))
        return " ".join(parts)

    def blocks(self, is_private, depth):
        return "\n\n".join(self.block(is_private, depth) for _ in range(self.chance.randint(1, 3)))

    def block(self, is_private, depth):
        chance = self.chance
        colons = ":" * chance.randint(3, 5)
        gap = chance.choice(["\n", "\n\n"])
        match chance.randrange(13 if depth else 5):
            case 0:
                return self.words(is_private)
            case 1:
                return f"| {self.words(is_private)} | a |\n|-|-|\n| b | {self.words(is_private)} |"
            case 2:
                return chance.choice(HIDDEN_CELLS).format(self.word(True))
            case 3:
                hidden = f"<!-- {self.word(True)}\n\n## {self.word(True)}\n:::\n-->"
                return f"{chance.choice(['', self.word(is_private)])} {hidden}".strip()
            case 4:
                return f"$$\nx % {self.word(True)}\n$$\n\n. . .\n\n### {self.words(is_private)}"
            case 5:
                marker = chance.choice(["- ", "1. "])
                items = (
                    f"{self.words(is_private)}\n\n{self.blocks(is_private, depth - 1)}"
                    for _ in "ab"
                )
                return "\n".join(
                    marker + indent(item, " " * len(marker)).lstrip() for item in items
                )
            case 6:
                return indent(self.blocks(is_private, depth - 1), "> ", lambda _: True)
            case 7:
                inside = self.blocks(is_private, depth - 1)
                return f"{colons} {chance.choice(PUBLIC_DIVS)}{gap}{inside}{gap}:::"
            case 8:
                opening, closing = chance.choice(PRIVATE_TAGS)
                return f"{opening}\n\n{self.blocks(True, depth - 1)}\n\n{closing}"
            case 9:
                hidden = f"#### {self.word(True)} {{.hidden}}\n\n{self.word(True)}"
                return f"{hidden}\n\n#### {self.word(is_private)}"
        inside = self.blocks(True, depth - 1)
        inside += chance.choice(["", f"\n\n## {self.word(True)}\n\n---\n\n{self.word(True)}"])
        opening, closing = (" " * chance.choice([0, 0, 2]) for _ in "ab")
        return f"{opening}{colons} {chance.choice(PRIVATE_DIVS)}{gap}{inside}{gap}{closing}:::"


def lecture_with_secrets(seed, scenes=2):
    writer = Writer(seed)
    parts = [f"---\n# {writer.word(True)}\ntitle: A\n---"]
    for _ in range(scenes):
        parts += [f"## {writer.words(False)}", writer.blocks(False, 3)]
    parts += [f'## {writer.word(True)} {{visibility="hidden"}}', writer.blocks(True, 1)]
    return "\n\n".join(parts) + "\n"
