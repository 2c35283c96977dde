from revolved_store.values.phrase import Phrase


class UserError(Exception):
    """A failure that the person can act on. Its phrase names the cause and the next step."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase

    def __str__(self) -> str:
        return self.phrase.en
