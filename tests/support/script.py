"""A prompter that follows a script, so that a test can play the menu in its own process."""

from luckless.cli.table.prompter import Back, BarPrompt, KeyPrompt, ListPrompt, Prompter, TextPrompt
from luckless.errors import BadInput
from luckless.report.page import plain
from luckless.report.render.terminal import show

BACK = "<Esc>"


class Script(Prompter):
    """Each answer is the text to type, the key to press, or the beginning of the label of a step or an offer.

    A function among the answers is called while the prompt is open, as another window would act.
    """

    def __init__(self, *answers):
        super().__init__()
        self.left, self.asked, self.statuses, self.complaints = list(answers), [], [], []

    def ask(self, prompt):
        self.asked.append(prompt)
        self.statuses.append(" ".join(plain(line.text) for line in self.status))
        assert self.left, f"no answer is left for {prompt}"
        if isinstance(prompt, BarPrompt) and prompt.forms:
            show(prompt.forms[0])
        while callable(answer := self.left.pop(0)):
            answer()
        if answer == BACK:
            assert self.may_go_back
            raise Back
        match prompt:
            case KeyPrompt():
                return prompt.keys[answer]
            case TextPrompt():
                try:
                    prompt.check(answer)
                except BadInput as error:
                    self.complaints.append(error.why)
                    return self.ask(prompt)
                return answer
            case ListPrompt() if answer in (prompt.hotkeys or {}):
                return prompt.hotkeys[answer]
        choices = prompt.steps if isinstance(prompt, BarPrompt) else [o for o in prompt.offers if not o.barred]
        keys = [choice.key for choice in choices if choice.label.startswith(answer)]
        assert keys, f"{answer} is not among {[choice.label for choice in choices]}"
        return keys[0]
