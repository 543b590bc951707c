"""Classes for words that a grammar has not met, by their shape and their last letters."""

ANY_WORD = "<unk>"


def classes_of(word: str) -> list[str]:
    """The classes that a word may belong to, the narrowest first. Grammar files depend on them."""
    marks = {
        "digit": any(letter.isdigit() for letter in word),
        "capital": word[:1].isupper(),
        "hyphen": "-" in word,
        "sign": not any(letter.isalnum() for letter in word),
    }
    shape = "-".join([mark for mark, applies in marks.items() if applies] or ["plain"])
    endings = [word[-size:].lower() for size in (3, 2, 1) if len(word) > size]
    by_ending = [f"<unk-{shape}:{ending}>" for ending in endings if ending.isalpha()]
    return [*by_ending, f"<unk-{shape}>", ANY_WORD]
