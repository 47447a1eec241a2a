"""The collections that a program writes out, as Python lists and dicts. Nothing is run.

A collection counts if it is given to a name, returned, or added to one item at a time. No language
is parsed in full: Pygments tells strings from comments and code, and every language writes a list
as items between brackets and commas.
"""

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from typing import Any, NamedTuple

from gpu_hangman.words import limits
from gpu_hangman.words.reading import Unreadable

_SUFFIXES = "py js jsx ts tsx java cs c cpp swift php rb pl go rs lua dart sql r scala toml"
_LEXERS = {f".{name}": name for name in _SUFFIXES.split()} | {".kt": "kotlin", ".h": "cpp"}
# For a file with no such suffix. A lexer need only know the comments and the strings.
_LEXER_SIGNS = {
    "sql": r"(?i)^\s*insert\b.*\binto\b",
    "rust": r"&(?:'static )?str\b",
    "csharp": r"^\s*using System",
    "go": r"^package \w+\s*$",
    "js": r"(^|[;,{]) *(//|/\*)|;\s*$|(^|[=(]) *`",
    "py": "",
}
_QUOTE = r"""[A-Za-z@]?["'`]"""
_GIVEN = r"^(?:[\w \t$@.,:;<>\[\]{}()*&?']{1,200}?(?:=|<-)|[ \t]*(?:return|export default)\b)"
_STRING_INSIDE = rf"(?:[\w\s.:=>,<&!@?\[\](){{}}]|(?://|#).*+){{0,200}}?{_QUOTE}"
_LOOKS_LIKE_CODE = (
    rf"{_GIVEN}[\w\s.:<>,\[\]()&!@?]{{0,80}}?(?:[\[{{]{_STRING_INSIDE}|\({_STRING_INSIDE}.*,)",
    rf"""{_GIVEN}\s*(?:`|%w|qw\(|.*(?i:split|fields|explode|components))""",
    r"^[^:\n]*\.(split|lines)\w*\(",  # at the end of a string of many lines
    rf"\A(?:\s|(?://|#|```).*+)*+[\[{{](?:[\s\[{{(]|//.*+|\w+:)*+{_QUOTE}",  # a bare list
    rf"^[ \t]*[\w$.]+\.(?:[aA]dd|append|push\w*|put)\(.*{_QUOTE}",
    r"(?i)^[ \t]*insert\b.*\binto\b(?s:.{0,400}?)\bvalues\s*\(",
)
_SNIFFED = 2**15  # characters

_JOINT = "\ue000"  # between the items of a long run of strings, which Pygments is given as one
_RUN = re.compile(r"""(?<=,)\s*+(["'])(?:(?:(?!\1)[^\\\n,])*+\1,\s*+\1){20,1000}[\w ]*+\1(?=,)""")
_NOT_CODE = re.compile(r"(?ms)^```\w*\r?$|(?:\A\s*<[!h]|</script>).*?(?:<script\b[^>]*>|\Z)")
_CODE = re.compile(r"-?\d[\d.]*(?:[eE][-+]?\d+)?|\w+|[=!<>+|]=+|=>|:=|::|<-|->|\n|\S")
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)<[\w ,.:<>\[\]?&']*>")
_LITERAL = re.compile(r"""(?s)([A-Za-z8@$]{0,3})(\#*)("{3}|'{3}|["'`])(.*)\3\2|(?:%w|qw)\W(.*)\W""")
_ESCAPE = re.compile(
    r"\\(?:x([\da-fA-F]{2})|u\{?([\da-fA-F]{2,4})\}?|U000([\da-fA-F]{5})|([nrt]|\W))"
)

_GIVES = ("=", ":=", "<-", "+=", "return", "default")
_KEYWORDS = re.compile(r"if|in|range|input|fun|func|function|fn|def|class|=>|/")  # `/` ends JSX
_MAKES = re.compile(r"(?i)\W*|.*(list|array|set|seq|vector|tuple|map|dict\w*|of)|c")
_ADDS = re.compile(r"(?i)add|append|push(_back)?|put|extend|addall|addrange")
_SPLITS = re.compile(r"(?i)(str|preg_)?split\w*|lines|fields|explode|components")


class Quoted(NamedTuple):
    text: str


class Brackets(NamedTuple):
    opening: str
    tokens: list["Token"]


Token = str | Quoted | Brackets  # a plain string is a name, a number or a sign


def collections_in(text: str, suffix: str) -> list[tuple[tuple[str], Any]]:
    """Each with its name. None at all unless it is code: words.pl may be a list in Polish."""
    head = text[:_SNIFFED]
    signs = [rf"[\[({{=>]\s*{_QUOTE}"] * (suffix in _LEXERS) + [*_LOOKS_LIKE_CODE]
    if not any(re.search(sign, head, re.MULTILINE) for sign in signs):
        return []
    guesses = (name for name, sign in _LEXER_SIGNS.items() if re.search(sign, head, re.MULTILINE))
    lexer = _LEXERS.get(suffix) or next(guesses)
    tokens = _tree(_tokens(text, "mysql" if lexer == "sql" and "`" in head else lexer))
    to_split = re.findall(r"\b(\w++)\.split", text)  # names of strings that are lists
    added: dict[str, list[Any]] = {}
    found = _inserted(tokens) if lexer == "sql" else [*_given(tokens, added, to_split)]
    if not found and not added:
        raise Unreadable("it is source code with no list of strings. Give the file of its words.")
    return [((name,), collection) for name, collection in (*found, *added.items())]


def _tokens(text: str, language: str) -> Iterator[Token]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Other, String

    limits.check_entries(text.count(","))
    text = _NOT_CODE.sub("", _RUN.sub(_joined, text))
    limits.check(len(text) - 9 * text.count(_JOINT), limits.MAX_SOURCE, "MB of source code")
    lexer = get_lexer_by_name(language, startinline="<?" not in text)
    pieces = enumerate(lexer.get_tokens(text), 1)
    for is_string, run in groupby(pieces, key=lambda piece: piece[1][0][:2] == String):
        written = ""
        for count, (kind, piece) in run:
            limits.check(count, limits.MAX_TOKENS, "names, strings and signs of source code")
            written += "\n" * piece.count("\n") if kind[:1] in (Comment, Other) else piece
        if not is_string or re.fullmatch(r":?\w+:?", written):  # which is a symbol of Ruby's
            yield from _CODE.findall(_TYPE_ARGUMENTS.sub("", written))
        elif (literal := _LITERAL.fullmatch(written.strip())) and literal[5]:  # %w[cat dog]
            yield Brackets("[", list(map(Quoted, literal[5].split())))
        elif literal and literal[3]:
            body = literal[4].replace(literal[3] * 2, literal[3])  # as SQL writes 'don''t'
            body = body if re.search("[rR@]", literal[1]) else _ESCAPE.sub(_unescaped, body)
            yield from map(Quoted, body.split(_JOINT))


def _joined(run: re.Match[str]) -> str:
    """`"a", "b", "c"` as one string. Pygments would take a minute over a whole dictionary."""
    line = run.string[max(run.start() - 1000, 0) : run.start(1)].rpartition("\n")[2]
    if re.search("#|//|--", line):  # it begins in a comment, and may end outside it
        return run[0]
    return run[1] + _JOINT.join(run[0].split(run[1])[1::2]) + run[1]


def _unescaped(escape: re.Match[str]) -> str:
    if sign := escape[4]:
        return {"n": "\n", "r": "\n", "t": "\t", "\n": ""}.get(sign, sign)
    return chr(int(escape[1] or escape[2] or escape[3], 16))


def _tree(tokens: Iterator[Token]) -> list[Token]:
    """A bracket without its partner does no harm, since Pygments takes JSX's text for code."""
    stack: list[list[Token]] = [[]]
    for token in tokens:
        if token in (")", "]", "}") and len(stack) > 1:
            stack.pop()
        elif token in ("(", "[", "{"):
            stack[-1].append(group := Brackets(str(token), []))
            stack.append(group.tokens)
        else:
            stack[-1].append(token)
    if len(stack) > 1 and any(isinstance(token, Quoted) for token in stack[-1][:2]):
        raise Unreadable("it is source code with a list that is never closed. Mend it.")
    return stack[0]


def _parts(tokens: list[Token], *, by_line: bool = False) -> Iterator[list[Token]]:
    """Items, or statements. A line that begins with a name or with [ begins a statement."""
    part: list[Token] = []
    for before, token in pairwise([";", *tokens, ";"]):
        is_new_line = by_line and before == "\n" and (_is_name(token) or token[:1] == ("[",))
        if part and (token in (",", ";") or (is_new_line and part[-1] not in _GIVES)):
            yield part
            part = []
        part += [] if token in (",", ";", "\n", "\\") else [token]


def _given(
    tokens: list[Token], added: dict[str, list[Any]], to_split: list[str]
) -> Iterator[tuple[str, Any]]:
    for statement in _parts(tokens, by_line=True):
        at = next((n for n, token in enumerate(statement) if token in _GIVES), len(statement))
        name, right = _name(statement[:at]) or "list", statement[at + 1 :]
        if not right and isinstance(last := statement[-1], Brackets) and last.opening != "(":
            # It stands alone, as Ruby returns it, or after its name, as in C++'s words{"cat"}.
            is_list = {token for token in last.tokens if isinstance(token, str)} - {"\n"} == {","}
            right = [last] if is_list or len(statement) == 1 else []
        values = _values([*right, "split"] if name in to_split else right)
        if collections := [value for value in values if isinstance(value, list | dict)]:
            yield from ((name, collection) for collection in collections)
            continue
        for n, group in enumerate(statement):
            if isinstance(group, Brackets) and n > 2 and _ADDS.fullmatch(str(statement[n - 1])):
                if statement[n - 3] != "classList" and (item := _collection(group)):
                    added.setdefault(_name(statement[: n - 2]), []).append(_only(item))
            elif isinstance(group, Brackets):
                yield from _given(group.tokens, added, to_split)


def _is_name(token: Token) -> bool:
    return isinstance(token, str) and bool(re.match(r"[\w$@]", token))


def _name(tokens: list[Token]) -> str:
    """The last name in `static String[] words: List`, or the string in Lua's `["cat"]`."""
    tokens = tokens[: tokens.index(":", 1)] if ":" in tokens[1:] else tokens
    names = [str(token) for token in tokens if _is_name(token)] or _strings(tokens)[:1] or [""]
    return names[1 if len(names) > 2 and names[0] == "var" else -1]


def _strings(tokens: list[Token]) -> list[str]:
    inner = (t if isinstance(t, Quoted) else _strings(t[1]) for t in tokens if isinstance(t, tuple))
    return list(chain.from_iterable(inner))


def _values(tokens: list[Token], *, is_item: bool = False) -> list[Any]:
    """The strings, numbers and collections of one expression. A function or a test has none."""
    if any(_KEYWORDS.fullmatch(token) for token in tokens if isinstance(token, str)):
        return []
    if splits := [token for token in tokens if isinstance(token, str) and _SPLITS.fullmatch(token)]:
        # The long strings are the text, and a short one is the separator.
        texts = _strings(tokens) + ["\n"] * ("lines" in splits[0].lower())
        text = "".join(text for text in texts if len(text) > 2)
        marks = (mark for mark in texts if len(mark) <= 2 and mark.strip(" ") and mark in text)
        if len(words := text.split(next(marks, None))) > 1:
            return [words]
    values: list[Any] = []
    for before, token in pairwise(["", *tokens]):
        if isinstance(token, Quoted):
            values.append(token.text)
        elif isinstance(token, str):
            values += [token] if is_item and re.match(r"-?\d", token) else []
        elif token.opening == "(" and not is_item and not _MAKES.fullmatch(str(before)):
            # A call, where only a collection among the arguments matters.
            values += [value for value in _collection(token) if isinstance(value, list | dict)]
        elif token.opening == "[" and len(token.tokens) < 2 and before not in ("", "+", ":"):
            continue  # a subscript
        elif made := _collection(token):
            values.append(made if token.opening == "[" else _only(made))
    return values


def _collection(group: Brackets) -> Any:
    """A dict if its items have keys, and otherwise a list."""
    items: list[Any] = []
    keyed: dict[str, Any] = {}
    for part in _parts(group.tokens):
        at = next((n for n, t in enumerate(part) if n and t in (":", "=>", "to", "=")), None)
        if at is None:
            items += _values(part, is_item=True)
        else:
            keyed[_name(part[:at])] = _only(_values(part[at + 1 :], is_item=True) or [None])
    return keyed | {str(n): item for n, item in enumerate(items, 1)} if keyed else items


def _only(values: Any) -> Any:
    return values[0] if isinstance(values, list) and len(values) == 1 else values


def _inserted(tokens: list[Token]) -> list[tuple[str, Any]]:
    """The rows of SQL's `INSERT INTO table (names) VALUES (row), (row)`, as records."""
    tables: dict[str, list[dict[str, Any]]] = {}
    clause, table, header = "", "", list[str]()
    for token in tokens:
        keyword = token.lower() if isinstance(token, str) else ""
        if keyword in ("into", "values", ";") or (clause == "values" and keyword.isalpha()):
            clause, header = keyword, header if keyword == "values" else []
        elif clause == "into" and isinstance(token, Brackets) and token.opening == "(":
            header = [_name(part) for part in _parts(token.tokens)]
        elif clause == "into":
            table = _name([token]) or table
        elif clause == "values" and isinstance(token, Brackets):
            row = [(_values(part, is_item=True) or [None])[0] for part in _parts(token.tokens)]
            names = header or map(str, range(1, len(row) + 1))
            tables.setdefault(table, []).append(dict(zip(names, row, strict=False)))
    return list(tables.items())
