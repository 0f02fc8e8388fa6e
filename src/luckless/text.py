"""Text as people type and paste it."""

import unicodedata


def plain(text: str) -> str:
    """Return the text without the invisible and look-alike characters that pasting brings along."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return text.strip()
