"""Tells a comment from words where no weight ends the rule, as in `0.5 NP --> swifts % birds`.

Signs such as #, %, ; and -- are words too. What follows a sign, up to the next one, says which
it is: known symbols, or prose. Where that is unclear, the file's other rules decide, or none does.
"""

import re
from enum import Enum, auto
from itertools import groupby, takewhile

from gardenpath.grammars.files.assembly import Warn
from gardenpath.grammars.files.lexing import LINE_BREAK, comment_sign, is_quoted
from gardenpath.grammars.files.notations import Notation, RawRule, unclear_comment

_OPEN_ENDED: tuple[Notation, ...] = ("weight-first", "tab-weight-first", "unweighted")
_ALSO_PUNCTUATION = (";", "--")


class _Looks(Enum):
    WORD = auto()  # it is a whole right side
    LIKE_A_RULE = auto()  # symbols follow, or nothing
    UNCLEAR = auto()
    COMMENT = auto()


def without_comments(
    raw: list[RawRule], notation: Notation, is_guessed: bool, warn: Warn
) -> list[RawRule]:
    """Cut the comments off. Unless the notation was named, an unclear one is refused."""
    may_hide_weights = notation == "weight-last" and is_guessed
    signed = [rule for rule in raw if any(map(comment_sign, rule.rhs))]
    if signed and (notation in _OPEN_ENDED or may_hide_weights):
        signs = _Signs(raw, signed, notation, is_guessed)
        if may_hide_weights:
            signs.refuse_comments(signed)
        else:
            raw = list(map(signs.cut, raw))
            if signs.doubtful_hash:
                line, reading = signs.doubtful_hash
                warn(f"read # as {reading}; quote the words to leave no doubt", line, [])
    return [_on_one_line(rule) if LINE_BREAK in rule.rhs else rule for rule in raw]


class _Signs:
    """What one file shows of its signs."""

    def __init__(
        self, raw: list[RawRule], signed: list[RawRule], notation: Notation, is_guessed: bool
    ) -> None:
        self.notation, self.is_guessed = notation, is_guessed
        self.defined = {rule.lhs for rule in raw}
        self.known = set(self.defined)
        for rule in raw:
            for line in _lines(rule):
                self.known.update(line[: _first_sign(line)])
        self.is_quoted = any(is_quoted(token) for token in self.known - self.defined)
        self.doubtful_hash: tuple[int, str] | None = None
        self.words: set[str | None] = set(self.defined)  # the signs that some rule has as words
        self.comments: set[str | None] = set()  # those that start a clear comment
        for line in (line for rule in signed for line in _lines(rule)):
            if (index := _first_sign(line)) is not None:
                looks = self._looks(line, index)
                if looks is _Looks.WORD:
                    self.words.add(line[index])
                elif looks is _Looks.COMMENT:
                    self.comments.add(comment_sign(line[index]))

    def cut(self, rule: RawRule) -> RawRule:
        kept: list[str] = []
        has_comment = rule.has_comment
        for line in _lines(rule):
            signs = (index for index, token in enumerate(line) if comment_sign(token))
            end = next((at for at in signs if self._starts_comment(line, at, rule.line)), None)
            kept += line[:end]
            has_comment = has_comment or end is not None
        return rule._replace(rhs=kept, has_comment=has_comment)

    def refuse_comments(self, rules: list[RawRule]) -> None:
        """In `S -> NP VP % see page 3`, the last number is hardly a weight."""
        for rule in rules:
            index = _first_sign(rule.rhs)
            if index is not None and self._looks(rule.rhs, index) is _Looks.COMMENT:
                raise unclear_comment(rule.rhs[index:], rule.line, self.notation)

    def _starts_comment(self, line: list[str], index: int, number: int) -> bool:
        token, looks = line[index], self._looks(line, index)
        is_word, is_comment = token in self.words, comment_sign(token) in self.comments
        if looks in (_Looks.WORD, _Looks.COMMENT):
            starts = looks is _Looks.COMMENT
        elif looks is _Looks.LIKE_A_RULE and (is_word or not is_comment):
            starts = False
        elif is_comment and not is_word and looks is _Looks.UNCLEAR:
            starts = True
        elif is_word and not is_comment and self.known.intersection(line[index + 1 :]):
            starts = False
        elif self.is_guessed:
            raise unclear_comment(line[index:], number, self.notation)
        else:
            starts = False
        is_brief = not starts or len(line) <= index + 2
        if token[0] == "#" and is_brief and not self.is_quoted and token not in self.defined:
            self.doubtful_hash = self.doubtful_hash or (number, "a comment" if starts else "a word")
        return starts

    def _looks(self, line: list[str], index: int) -> _Looks:
        token, sign = line[index], comment_sign(line[index])
        following = _up_to_a_sign(line[index + 1 :])
        is_first = index == 0 or line[index - 1] == "|"
        is_symbol = token in self.defined
        if is_first and not following and (is_symbol or not self.is_quoted):
            return _Looks.WORD
        if self.is_quoted and not is_symbol and sign == "#":
            return _Looks.COMMENT
        if token != sign and not is_symbol:  # as in %birds
            following = [token, *following]
        symbols = sum(map(self._is_part_of_a_rule, following))
        strange = sum(
            part not in self.known and not is_quoted(part) and bool(re.search(r"\w", part))
            for part in following
        )
        if not following:
            is_alone = index + 1 == len(line) or line[index + 1] == "|" or token in self.words
            return _Looks.LIKE_A_RULE if is_alone else _Looks.UNCLEAR
        if self.is_quoted and strange:
            return _Looks.COMMENT
        if self.is_quoted and not is_symbol:
            return _Looks.UNCLEAR
        if not strange:
            is_punctuation = not any(re.search(r"\w", part) for part in following)
            return _Looks.LIKE_A_RULE if symbols or is_punctuation else _Looks.UNCLEAR
        if sign not in ("%", *_ALSO_PUNCTUATION):
            return _Looks.COMMENT
        # As in: S -> he came ; she left
        before = list(takewhile(lambda part: part != "|", reversed(line[:index])))
        follows_words = len(before) > 1 and self.defined.isdisjoint(before)
        if sign in _ALSO_PUNCTUATION and follows_words:
            return _Looks.UNCLEAR
        is_prose = strange > symbols and len(following) - symbols > 1
        return _Looks.COMMENT if is_prose else _Looks.UNCLEAR

    def _is_part_of_a_rule(self, token: str) -> bool:
        is_tag = token in self.known and token.isupper()  # a word, in a grammar of tags
        return token in self.defined or is_quoted(token) or is_tag


def _first_sign(tokens: list[str]) -> int | None:
    return next((index for index, token in enumerate(tokens) if comment_sign(token)), None)


def _up_to_a_sign(tokens: list[str]) -> list[str]:
    ends = (index for index, token in enumerate(tokens) if token == "|" or comment_sign(token))
    return tokens[: next(ends, None)]


def _lines(rule: RawRule) -> list[list[str]]:
    """The right side's tokens on each line of the file that has some."""
    runs = groupby(rule.rhs, lambda token: token == LINE_BREAK)
    return [list(run) for is_break, run in runs if not is_break]


def _on_one_line(rule: RawRule) -> RawRule:
    return rule._replace(rhs=[token for token in rule.rhs if token != LINE_BREAK])
