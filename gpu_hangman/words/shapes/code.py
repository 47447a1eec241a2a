"""The collections that a program writes out, as Python lists and dicts.

No language is parsed in full. They all write a list as strings between brackets and commas, and a
key before a colon, an arrow or an equals sign; what fits no such pattern is passed over.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from gpu_hangman.words.shapes.labels import names_words
from gpu_hangman.words.shapes.tokens import JOINT, NOTHING, Kind, Token

Tokens = Sequence[Token]
Item = tuple[str | None, list[Any]]  # a key if there is one, and the values written after it

# Functions, by what they do with their arguments or with what stands before them.
_MAKES = re.compile(r"(?i).*(list|array|set|seq|vector|tuple|map|dict\w*|of|entries|addall)|c")
_ADDS = re.compile(r"(?i)add|append|push(_back)?|emplace_back|put|insert|strcpy")
_SPLITS = re.compile(r"(?i)(str|preg_)?split\w*|lines|fields|explode|components|gmatch")
_CONSULTS = re.compile(r"(?i)includes|contains|indexof|has|join|some")

_EXTENDS = ("extend", "update", "addAll", "AddRange")
_ASSIGNS = ("=", ":=", "<-", "+=")
_PAIRS = (":", "=>", "->")
_CONTROL = ("if", "for", "while", "def", "function", "fun", "func", "fn", "print", "return")
_STATEMENTS = (*_CONTROL, "switch", "let", "var", "val", "class", "object", "companion")


class Program:
    def __init__(self, tokens: Tokens) -> None:
        self.collections: dict[str, list[Any]] = {}  # by name; a name may be given several
        self.nameless: set[str] = set()  # those that are called after their line
        self.has_code = False  # besides its collections
        self._strings: dict[str, str] = {}  # by name, in case they are split later
        self._added: dict[str, list[Any]] = {}  # one item at a time
        self._declare(tokens)
        for name, items in self._added.items():
            self.collections.setdefault(name, []).append(items)
        for name, text in self._strings.items():
            if names_words(name) and name not in self.collections and len(text.split()) > 3:
                self.collections[name] = [_split(text, ["\n", ","])]

    def _declare(self, tokens: Tokens) -> None:
        """Take note of what some statements write out."""
        for statement in _separated(tokens, by_line=True):
            name, values = self._item(statement, in_code=True)
            if len(statement) > 2 and statement[1].is_mark(".") and statement[2].is_name(*_EXTENDS):
                name = statement[0].text
            if statement[0].is_name("case") and statement[-2:][0].is_name("return"):
                self._added.setdefault("case", []).append(values[-1] if values else None)
            line = next((token.line for token in statement if token.line), 0)
            for value in values:
                if _is_collection(value):
                    self.collections.setdefault(name or f"line {line}", []).append(value)
                    self.nameless |= set() if name else {f"line {line}"}
            if name and values and isinstance(values[0], str):
                self._assign_string(name, values[0], statement)

    def _assign_string(self, name: str, text: str, statement: Tokens) -> None:
        subscript = statement[1] if statement[1].is_group("[") else None
        if subscript is None:
            self._strings[name] = text
        elif subscript.inner and subscript.inner[0].kind is Kind.STRING:  # hints["cat"] = "a pet"
            self._added.setdefault(name, []).append([subscript.inner[0].text, text])
        else:  # words[0] = "cat"
            self._added.setdefault(name, []).append(text)

    def _item(self, tokens: Tokens, *, in_code: bool) -> Item:
        if len(tokens) == 1 and tokens[0].kind is Kind.STRING:  # nearly all of a long list
            return None, tokens[0].text.split(JOINT)
        self.has_code |= any(token.is_name(*_CONTROL) for token in tokens)
        assigns = [n for n, token in enumerate(tokens) if token.is_mark(*_ASSIGNS)]
        pairs = [n for n, t in enumerate(tokens) if n and (t.is_mark(*_PAIRS) or t.is_name("to"))]
        # In a statement, a colon may only begin a type or a block.
        marks = assigns[:1] or ([] if in_code else pairs[:1])
        if not marks:
            return None, self._values(tokens, in_code=in_code, is_bound=not in_code)
        self._values(tokens[: marks[0]], in_code=True, is_bound=False)
        key = _key(tokens[: min(marks + pairs[:1])])
        return key, self._values(tokens[marks[0] + 1 :], in_code=in_code, is_bound=True)

    def _values(self, tokens: Tokens, *, in_code: bool, is_bound: bool) -> list[Any]:
        """The strings, numbers and collections of one expression."""
        values: list[Any] = []
        padded = [NOTHING] * 3 + list(tokens)
        for receiver, dot, before, token in zip(*(padded[n:] for n in range(4)), strict=False):
            if token.kind is Kind.STRING and values and _continues(values[-1], before, token):
                values[-1] += token.text
            elif token.kind in (Kind.STRING, Kind.NUMBER):
                values.append(token.value)
            elif token.kind is Kind.NAME and _SPLITS.fullmatch(token.text) and token is tokens[-1]:
                self._split_call(token.text, NOTHING, dot, values)  # Ruby needs no brackets
            elif not token.is_group() or before.is_name("in") or _is_markup(token):
                continue
            elif token.text == "(" and before.kind is Kind.NAME and before.text != "return":
                owner = receiver if dot.is_mark(".", "->", "::", ":") else NOTHING
                self._call(before.text, token, owner, values, in_code=in_code)
            elif token.text == "{" and _is_block(token, before, is_bound=is_bound):
                self._declare(token.inner)
            elif token.text == "(" and not any(t.is_mark(",") for t in token.inner):
                values += self._collection(token, in_code=in_code) or []
            elif not _is_subscript(token, before):
                values.append(self._collection(token))
        return values

    def _call(
        self, name: str, arguments: Token, owner: Token, values: list[Any], *, in_code: bool
    ) -> None:
        """`values` are those of the expression so far, which the call may add to or change."""
        if _SPLITS.fullmatch(name):
            self._split_call(name, arguments, owner, values)
        elif _CONSULTS.fullmatch(name):
            values.clear()
        elif _ADDS.fullmatch(name) and not owner.is_name("classList"):
            target = owner if owner.text and not owner.is_name("table") else _first(arguments)
            receiver = target.text.lstrip("$@") if target.kind is Kind.NAME else name
            if item := self._collection(arguments):
                self._added.setdefault(receiver, []).append(_unwrapped(item))
        elif _MAKES.fullmatch(name) and not values:
            made = self._collection(arguments)
            if owner.is_name("Map") and name == "of" and isinstance(made, list):
                made = dict(zip(map(str, made[::2]), made[1::2], strict=False))
            values.append(inner if _is_collection(inner := _unwrapped(made)) else made)
        elif in_code or values:  # only a collection among its arguments matters
            for key, given in self._items(arguments, in_code=True):
                found = [value for value in given if _is_collection(value)]
                if key and found:
                    self.collections.setdefault(key, []).extend(found)
                else:
                    values += found
        else:  # a record, as in Word("cat", "a pet")
            values.append(_unwrapped(self._collection(arguments)))

    def _split_call(self, name: str, arguments: Token, owner: Token, values: list[Any]) -> None:
        given = [t.text if t.kind is Kind.STRING else self._known(t) for t in arguments.inner]
        given += self._values(arguments.inner, in_code=True, is_bound=True)  # "a b " + "c d"
        texts = sorted(dict.fromkeys(t for t in given if t and isinstance(t, str)), key=len)
        if values and isinstance(values[-1], str):
            text = values.pop()
        else:
            text = self._known(owner) or (texts.pop() if texts else "")
        values.append(_split(text, ["\n"] if "lines" in name.lower() else texts[:1]))

    def _known(self, token: Token) -> str | None:
        return self._strings.get(token.text.lstrip("$@")) if token.kind is Kind.NAME else None

    def _items(self, group: Token, *, in_code: bool) -> list[Item]:
        return [self._item(tokens, in_code=in_code) for tokens in _separated(group.inner)]

    def _collection(self, group: Token, *, in_code: bool = False) -> Any:
        """A dict if any item has a key, and otherwise a list."""
        items = self._items(group, in_code=in_code)
        if in_code or all(key is None for key, _ in items):
            return [value for _, values in items for value in values]
        return {
            str(n) if key is None else key: _joined(values)
            for n, (key, values) in enumerate(items, 1)
        }


def _separated(tokens: Tokens, *, by_line: bool = False) -> Iterator[list[Token]]:
    """Items or statements. A line's end parts statements, unless the next line plainly goes on."""
    item: list[Token] = []
    at_line_start = False
    for token in tokens:
        if token.is_mark("\n"):
            at_line_start = by_line
            continue
        is_separator = token.is_mark(",", ";")
        if item and (is_separator or (at_line_start and not _goes_on(item[-1], token))):
            yield item
            item = []
        item += [] if is_separator or token.is_mark("\\") else [token]
        at_line_start = False
    if item:
        yield item


def _goes_on(last: Token, following: Token) -> bool:
    is_more_text = last.kind is following.kind is Kind.STRING
    return (
        last.is_mark(*_ASSIGNS, "+", ".", "=>")
        or following.is_mark("+", ".", "=")
        or following.is_group("{")
        or is_more_text
    )


def _continues(value: Any, before: Token, string: Token) -> bool:
    """Is this more of the last string? With no space between them, a comma was forgotten."""
    if not isinstance(value, str):
        return False
    is_spaced = bool(re.search(r"[\s,]", value[-1:] + string.text[:1]))
    return before.is_mark("+", ".") or (before.kind is Kind.STRING and is_spaced)


def _key(tokens: Tokens) -> str | None:
    """The last name in `static String[] words`, or the string in Lua's `["cat"]`."""
    if len(tokens) == 1 and tokens[0].is_group():
        tokens = tokens[0].inner
    named = [token for token in tokens if token.kind not in (Kind.MARK, Kind.GROUP)]
    if len(named) > 2 and named[0].is_name("var", "Dim"):  # Go's `var words []string`
        return named[1].text
    return named[-1].text.lstrip("$@") if named else None


def _is_block(braces: Token, before: Token, *, is_bound: bool) -> bool:
    """Do these braces hold statements rather than items?"""
    inner = braces.inner
    for token, following in zip(inner, [*inner[1:], NOTHING], strict=False):
        is_key = following.is_mark(*_PAIRS, *_ASSIGNS, ",")
        if token.is_mark(";") or (token.is_name(*_STATEMENTS) and not is_key):
            return True
    starts_value = before is NOTHING or before.is_name("return", "default") or before.is_group("[")
    return not is_bound and not starts_value and any(t.is_mark(*_ASSIGNS) for t in inner)


def _is_markup(group: Token) -> bool:
    """As React's components return it."""
    visible = (token for token in group.inner if not token.is_mark("\n"))
    return group.text == "(" and next(visible, NOTHING).is_mark("<")


def _is_subscript(group: Token, before: Token) -> bool:
    """As in `words[0]`, `String[]` and Go's `[3]string`."""
    if group.text != "[" or len(group.inner) > 1:
        return False
    is_indexed = before.kind in (Kind.NAME, Kind.GROUP) and not before.is_name("return", "default")
    return is_indexed or _first(group).kind not in (Kind.STRING, Kind.GROUP)


def _split(text: str, separators: list[str]) -> list[str]:
    """At the first of the separators that it holds, or else at white space."""
    separator = next((s for s in separators if s.strip(" ") and s in text.strip()), None)
    return [part.strip() for part in text.split(separator) if part.strip()]


def _first(group: Token) -> Token:
    return group.inner[0] if group.inner else NOTHING


def _unwrapped(made: Any) -> Any:
    return made[0] if isinstance(made, list) and len(made) == 1 else made


def _joined(values: list[Any]) -> Any:
    """The one value of a key. Lists that are added together make one."""
    collections = [value for value in values if _is_collection(value)]
    if collections and all(isinstance(value, list) for value in collections):
        return [item for value in collections for item in value]
    return next(iter(collections or values), None)


def _is_collection(value: Any) -> bool:
    return isinstance(value, list | dict) and bool(value)
