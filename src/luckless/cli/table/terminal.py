"""The prompter that asks at the terminal."""

from luckless.cli.table.bar import ask_step
from luckless.cli.table.prompter import BarPrompt, KeyPrompt, ListPrompt, Prompt, Prompter, TextPrompt
from luckless.cli.table.prompts import ask_choice, ask_key, ask_text


class TerminalPrompter(Prompter):
    def ask(self, prompt: Prompt) -> str:
        match prompt:
            case TextPrompt():
                return ask_text(self, prompt)
            case ListPrompt():
                return ask_choice(self, prompt)
            case KeyPrompt():
                return ask_key(self, prompt)
            case BarPrompt():
                return ask_step(self, prompt)
