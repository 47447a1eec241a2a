"""Source code to a tree of strings, names and brackets. Pygments tells strings from the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, takewhile
from typing import NamedTuple

from gpu_hangman.words import limits
from gpu_hangman.words.reading import Unreadable


class Kind(Enum):
    STRING = auto()  # its text is the string's value
    NUMBER = auto()
    NAME = auto()
    MARK = auto()  # an operator, a comma, or a line's end
    GROUP = auto()  # its text is the opening bracket


class Token(NamedTuple):
    kind: Kind
    text: str
    inner: tuple["Token", ...] = ()
    line: int = 0  # of a group

    @property
    def value(self) -> str | float:
        return float(self.text.replace("_", "")) if self.kind is Kind.NUMBER else self.text

    def is_mark(self, *texts: str) -> bool:
        return self.kind is Kind.MARK and self.text in texts

    def is_name(self, *texts: str) -> bool:
        return self.kind is Kind.NAME and self.text in texts

    def is_group(self, brackets: str = "[({") -> bool:
        return self.kind is Kind.GROUP and self.text in brackets


NOTHING = Token(Kind.MARK, "")
JOINT = "\ue000"  # between the items of a long run of strings, which are given as one token

_OPENING = {")": "(", "]": "[", "}": "{"}
_CODE = re.compile(
    r"(?P<NUMBER>-?\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?)[fFdDLu]?\b|(?P<NAME>[$@]*\w+)"
    r"|(?P<MARK>[=!<>+|]=+|=>|:=|::|<-|->|\n|\S)"
)
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)<[\w ,.:<>\[\]?&']*>")
_RUN = re.compile(r"""(?<=,)\s*+(["'])(?:(?:(?!\1)[^\\\n,])*+\1,\s*+\1){20,1000}[\w ]*+\1(?=,)""")
_CODE_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)  # as copied from a chat or a README
_OUTSIDE_SCRIPTS = re.compile(r"(?:\A|</script>).*?(?:<script\b[^>]*>|\Z)", re.DOTALL)
_LITERAL = re.compile(
    r"""(?P<prefix>[A-Za-z8@$]{0,3})(?P<fence>\#*)(?P<quote>"{3}|'{3}|["'`])(?P<body>.*)"""
    r"(?P=quote)(?P=fence)|\[=*\[(?P<long>.*)\]=*\]|(?:%[wW]|qw\s*)\W(?P<words>.*)\W",
    re.DOTALL,
)
_ESCAPE = re.compile(
    r"(?:\\x[\da-fA-F]{2})+|\\(?:u\{[\da-fA-F]{1,5}\}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|.)", re.S
)
_CONTROLS = {"n": "\n", "r": "\n", "t": "\t", "\n": "", "'": "'", '"': '"', "`": "`", "\\": "\\"}


def token_tree(text: str, language: str) -> tuple[Token, ...]:
    """Without comments. The code is only read, never run.

    A bracket without its partner is passed over, since Pygments takes those of JSX text for code.
    """
    groups: list[tuple[Token, list[Token]]] = [(NOTHING, [])]
    unclosed: Counter[str] = Counter()

    def close(*, is_paired: bool) -> None:
        group, inner = groups.pop()
        unclosed[group.text] -= 1
        if not is_paired and _opens_list(inner):
            raise Unreadable(
                f"it looks like source code, but the bracket on line {group.line:,} is never "
                "closed. Mend it, or give one word a line."
            )
        groups[-1][1].extend([group._replace(inner=tuple(inner))] if is_paired else inner)

    for token, line in _tokens(text, language):
        if token.is_mark(*_OPENING.values()):
            groups.append((Token(Kind.GROUP, token.text, line=line), []))
            unclosed[token.text] += 1
        elif token.is_mark(*_OPENING) and unclosed[_OPENING[token.text]]:
            while groups[-1][0].text != _OPENING[token.text]:
                close(is_paired=False)
            close(is_paired=True)
        else:
            groups[-1][1].append(token)
    while len(groups) > 1:
        close(is_paired=False)
    return tuple(groups[0][1])


def _opens_list(inner: list[Token]) -> bool:
    """Does its first item hold a string? If it is never closed, the list may be cut short."""
    first = takewhile(lambda token: not token.is_mark(",", ";", "<", "="), inner)
    return any(token.kind is Kind.STRING or _opens_list([*token.inner]) for token in first)


def _lexed(text: str, language: str) -> Iterator[tuple[bool, str]]:
    """The text in pieces, less its comments, and for each whether it is part of a string."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Other, String

    text = _CODE_FENCE.sub("", _with_runs_joined(text))
    if language == "sql" and "`" in text:
        language = "mysql"
    if language == "html":
        language, text = "javascript", _OUTSIDE_SCRIPTS.sub(lambda m: _blanked(m[0]), text)
    lexer = get_lexer_by_name(language, stripnl=False, startinline="<?" not in text)
    for count, (kind, value) in enumerate(lexer.get_tokens(text), 1):
        limits.check_tokens(count)
        yield kind[:2] == String, _blanked(value) if kind[:1] in (Comment, Other) else value


def _with_runs_joined(text: str) -> str:
    """`"a", "b", "c"` as one string. Pygments would take a minute over a whole dictionary."""
    limits.check_entries(text.count(","))
    rest = len(text)

    def joined(run: re.Match[str]) -> str:
        nonlocal rest
        line = text[max(run.start() - 1000, 0) : run.start(1)].rpartition("\n")[2]
        if re.search("#|//|--", line):  # it begins in a comment, and may end outside it
            return run[0]
        rest -= len(run[0])
        items = run[0].split(run[1])
        return items[0] + run[1] + JOINT.join(items[1::2]) + run[1]

    shorter = _RUN.sub(joined, text)
    limits.check_source(rest)
    return shorter


def _tokens(text: str, language: str) -> Iterator[tuple[Token, int]]:
    line = 1
    for is_string, run in groupby(_lexed(text, language), key=lambda pair: pair[0]):
        written = "".join(value for _, value in run)
        if is_string and not re.fullmatch(r":?\w+:?", written):  # which is a symbol of Ruby's
            yield _literal(written), line
            line += written.count("\n")
            continue
        for match in _CODE.finditer(_TYPE_ARGUMENTS.sub("", written)):
            kind = str(match.lastgroup)
            yield Token(Kind[kind], match[kind]), line
            line += match[0] == "\n"


def _blanked(text: str) -> str:
    return "\n" * text.count("\n")


def _literal(written: str) -> Token:
    match = _LITERAL.fullmatch(written.strip())
    if not match:  # a regular expression, or a piece of a template
        return Token(Kind.NAME, "")
    if match["words"] is not None:
        words = (Token(Kind.STRING, word) for word in match["words"].split())
        return Token(Kind.GROUP, "[", tuple(t for w in words for t in (w, Token(Kind.MARK, ","))))
    if match["long"] is not None:
        return Token(Kind.STRING, match["long"])
    body, quote = match["body"], match["quote"]
    if not re.search("[rR@]", match["prefix"]):
        body = _ESCAPE.sub(_unescaped, body)
    return Token(Kind.STRING, body.replace(quote * 2, quote))  # as SQL writes 'don''t'


def _unescaped(match: re.Match[str]) -> str:
    escape = match[0]
    if escape[1] == "x" and len(escape) > 2:  # bytes of UTF-8 in C and PHP, code points elsewhere
        data = bytes.fromhex(escape.replace("\\x", ""))
        return (
            data.decode("latin-1") if "\ufffd" in (text := data.decode(errors="replace")) else text
        )
    if len(escape) > 2:
        return chr(int(escape[2:].strip("{}"), 16))
    return _CONTROLS.get(escape[1], escape)
