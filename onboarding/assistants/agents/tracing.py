"""Whether a text says what a model claims that it says.

The test is strict, because a true claim that fails it costs a second look, while a false one that passes is believed.
"""

import re
import unicodedata

SENTENCE_END = re.compile(r"[\n。!]|(?<=\?)|\.(?!\d)")
CLAUSE_END = re.compile(r";|,(?!\d{3})")
DATE = re.compile(r"(\d{2,4}) ?[-/年] ?0?(\d\d?) ?[-/月] ?0?(\d\d?)(?: ?日)?")
# A number or a date, a Latin word, or one character of another script.
TOKEN = re.compile(r"\d+(?:[.,/]\d+)*|[a-z]+|[^\W\d_]|[?%]")
FILLERS = {*"的是為了", "a", "an", "the", "is", "are", "was", "were", "be", "of", "on"}
# Leaving out one of these turns a denial, a doubt or a condition into a fact.
QUALIFIERS = {
    *"不未無沒非否免缺待若如可或約預疑?",
    *("no", "not", "never", "none", "cannot", "without", "missing", "unless", "if"),
    *("may", "might", "could", "should", "perhaps", "maybe", "probably", "or"),
}


def is_traceable(claim: str, text: str) -> bool:
    """Each sentence of the claim must repeat one sentence of the text, clause by clause. It may leave words out."""
    claimed, sources = _sentences(claim), _sentences(text)
    return bool(claimed) and all(
        any(all(any(_repeats(clause, stated) for stated in source) for clause in sentence) for source in sources)
        for sentence in claimed
    )


def _repeats(clause: list[str], stated: list[str]) -> bool:
    remaining = iter(stated)
    in_order = all(token in remaining for token in clause)
    return in_order and _qualifiers(clause) == _qualifiers(stated)


def _qualifiers(clause: list[str]) -> list[str]:
    return [token for token in clause if token in QUALIFIERS]


def _sentences(text: str) -> list[list[list[str]]]:
    text = re.sub("n['’]t", " not", unicodedata.normalize("NFKC", text).casefold())
    text = DATE.sub(r"\1/\2/\3", text)
    sentences = (list(filter(None, map(_tokens, CLAUSE_END.split(part)))) for part in SENTENCE_END.split(text))
    return list(filter(None, sentences))


def _tokens(clause: str) -> list[str]:
    return [token for token in TOKEN.findall(clause) if token not in FILLERS]
