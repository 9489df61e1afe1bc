"""Words that SoNaR-1 has escaped once too often."""

import re
import unicodedata

_PLAIN = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"}
_PLAIN |= {"\\[": "[", "\\]": "]"}
_ESCAPE = re.compile("|".join(map(re.escape, _PLAIN)))


def unescape(word: str) -> str:
    if "&" in word or "\\" in word:
        word = _ESCAPE.sub(lambda escape: _PLAIN[escape[0]], word)
    return unicodedata.normalize("NFC", word.strip())
