"""Nested lists and dicts to tables: those of JSON, of a Python mapping, or of a program.

A program is never run. Its collection counts if it is given to a name, returned, or added to one
item at a time. No language is parsed in full: Pygments tells strings from comments and code, and
every language writes a list as items between brackets and commas.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, filterfalse, groupby, pairwise, zip_longest
from typing import Any, NamedTuple

import polars as pl

from gpu_hangman.words import labels, limits
from gpu_hangman.words.labels import TWO_LETTERS
from gpu_hangman.words.reading import Reading, ReadOptions, Unreadable
from gpu_hangman.words.spelling import text_series
from gpu_hangman.words.tables import KEYS, VALUES, WordTable, columns_of, header_row, with_header

Keys = tuple[str, ...]

_MOST_CATEGORIES = 100  # more keys, each with a list, are words with their synonyms or the like
_PARSED_BYTES = {"{": 200, "[": 90, '"': 30, ",": 32, "\n": 8}  # of Python objects, for each sign
_OPENING = re.compile(r"\s*+[\[{]")
_SURELY_JSON = re.compile(r'\s*+[\[{]\s*+["\[\]{}]')
# A comment, a single quote, a bare key or a last comma is at home in source code. Python's error
# points at that comma from 3.13, and at the bracket after it before.
_AS_IN_CODE = re.compile(r"""['/#(;`]|,?\s*+[\]}]|\w+\s*[:=]|(?:None|True|False)\b""")
_NOT_SPACE = re.compile(r"[^\s\x1a]")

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


def parse_json(text: str, suffix: str) -> list[Any]:
    """Its one value, or those of its lines. None at all if it is something else, such as code."""
    if not (_OPENING if "json" in suffix else _SURELY_JSON).match(text):
        return []
    size = len(text) + sum(text.count(sign) * cost for sign, cost in _PARSED_BYTES.items())
    limits.PARSED.check(size)
    decoder, values, position = json.JSONDecoder(parse_int=Decimal), [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        if _AS_IN_CODE.match(text, error.pos):
            return []
        raise Unreadable(f"it is not valid JSON. {error}.") from None
    return values


def nested_tables(
    roots: Sequence[tuple[Keys, Any]], reading: Reading, *, is_code: bool = False
) -> list[WordTable]:
    """A root is a whole document, or a value that a program gives to a name.

    Every list is read but those whose names mark them as hints or the like. A small mapping may be
    settings, so it is read only if there is no list. In a document, a key `words` beats them all.
    """
    tables = [table for path, root in roots for table in _tables(root, path, reading.options)]
    for n, table in enumerate(tables):
        if "2" in table.columns and header_row(pl.DataFrame(table.columns).head(2).rows()) == 0:
            tables[n] = with_header(table, reading)
    named = [t for t in tables if 3 in map(labels.word_rank, t.path) and not _is_aside(t)]
    wordy = [c.table for c in columns_of(*filterfalse(_is_aside, tables)) if c.holds(TWO_LETTERS)]
    lists = [t for t in wordy if t.unit != "key" or any(map(labels.mentions_words, t.path))]
    read = set((not is_code and named) or lists or wordy or filterfalse(_is_aside, tables[:1]))
    return [replace(table, is_spare=table not in read) for table in tables]


def _is_aside(table: WordTable) -> bool:
    """A plain list called `categories` only names them."""
    names = [*map(labels.is_aside, table.path), *map(labels.is_category, table.path[-1:])]
    return table.is_spare or (any(names) and max(map(labels.word_rank, ["", *table.columns])) < 2)


def _tables(value: Any, path: Keys, options: ReadOptions) -> Iterator[WordTable]:
    limits.ENTRIES.check(len(value))
    kinds = set(map(type, value))
    if isinstance(value, dict):
        yield from _of_object(value, path, options)
    elif kinds == {dict} and len(value) == sum(map(len, value)) == len(set().union(*value)) > 2:
        yield from _of_object(dict(chain(*map(dict.items, value))), path, options)  # one key each
    elif dict in kinds:
        records = [item if isinstance(item, dict) else {VALUES: item} for item in value]
        yield from _of_records(records, [], path, options)
    elif kinds != {list}:
        yield WordTable({VALUES: _cells(_leaves(value) if list in kinds else value)}, path)
    elif all(list(map(type, row)) == [str, list] for row in value):  # as C# writes a mapping
        yield from _of_object(dict(value), path, options)
    elif len(value) > _MOST_CATEGORIES or (len(value) > 1 and len(set(map(len, value))) == 1):
        limits.CELLS.check(len(value) * max(map(len, value)))
        columns = enumerate(zip_longest(*value), 1)
        yield WordTable({str(number): _cells(cells) for number, cells in columns}, path)
    else:  # Rows of different lengths are no table, but lists of their own.
        for number, row in enumerate(value, 1):
            yield from _tables(row, (*path, str(number)), options)


def _of_object(value: dict[str, Any], path: Keys, options: ReadOptions) -> Iterator[WordTable]:
    """Records by their keys, a table by its columns, a mapping, or only the way to other tables."""
    inner = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    objects = [item for item in inner.values() if isinstance(item, dict)]
    # Lists with no single word in them are no categories of words, but definitions.
    is_defined = len(value) > 1 and not objects and all(" " in str(v) for v in _leaves(inner))
    is_defined &= any(inner.values()) and not all(map(labels.is_label, value))
    is_defined &= not (options.phrases or options.split_phrases)
    is_long = len(value) > _MOST_CATEGORIES
    if len(objects) == len(value) > 1 and _share_a_key(objects):
        yield from _of_records(objects, list(value), path, options)
    elif not (is_long or is_defined) and _are_columns(value):
        yield WordTable({key: _cells(column) for key, column in value.items()}, path)
    elif not inner or is_long or is_defined or options.column == KEYS:
        columns = {KEYS: _cells(value), VALUES: _cells(value.values())}
        yield WordTable(columns, path, unit="item" if is_long else "key")
        yield WordTable({VALUES: _cells(_leaves(inner))}, (*path, "lists"), is_spare=True)
    else:
        remarks = {key: item for key, item in value.items() if key not in inner}
        yield WordTable(_fields([remarks]), path, is_spare=True)
        for key, item in inner.items():
            yield from _tables(item, (*path, key), options)


def _are_columns(value: dict[str, Any]) -> bool:
    """As in {"word": [...], "count": [...]}. Categories too may be of one length, by chance."""
    columns = [item for item in value.values() if isinstance(item, list) and item]
    if len(columns) < max(len(value), 2) or len(set(map(len, columns))) > 1:
        return False
    firsts = [type(column[0]) for column in columns]
    texts = sum(issubclass(kind, str) for kind in firsts)
    return not {list, dict} & set(firsts) and ("word" in value or texts == 1)


def _of_records(
    records: list[dict[str, Any]], keys: list[str], path: Keys, options: ReadOptions
) -> Iterator[WordTable]:
    """Each is a word with what is known of it, or a category that holds lists of words."""
    columns = ({KEYS: _cells(keys)} if keys else {}) | _fields(records)
    fields = {key: 0 for record in records for key in record if isinstance(record[key], list)}
    lists = {key: _cells(_leaves([record.get(key) for record in records])) for key in fields}
    of_words = [key for key in lists if lists[key].str.contains(TWO_LETTERS).any()]
    has_words = any(labels.word_rank(name) > 1 for name in columns)
    if has_words or all(map(labels.is_aside, of_words)) or len(records) > _MOST_CATEGORIES:
        yield WordTable(columns, path)
        yield from (WordTable({VALUES: lists[key]}, (*path, key), is_spare=True) for key in lists)
        return
    naming = [name for name in columns if columns[name].str.contains(r"\p{L}").all()]
    naming.sort(key=lambda name: not (name in (KEYS, "name", "title") or labels.is_category(name)))
    names = columns.pop(naming[0]) if naming else range(1, len(records) + 1)
    yield WordTable(columns, path, is_spare=True)
    for name, record in zip(map(str, names), records, strict=True):
        for key in (key for key in lists if isinstance(record.get(key), list)):
            tables = _tables(record[key], (*path, name, key), options)
            yield from (replace(table, category=name) for table in tables)


def _fields(records: list[dict[str, Any]]) -> dict[str, pl.Series]:
    """A column for each key, and for each key of the records inside them. Lists are left out."""
    keys, columns = {key: 0 for record in records for key in record}, dict[str, pl.Series]()
    limits.CELLS.check(len(keys) * len(records))
    for key in keys:
        values = [record.get(key) for record in records]
        kinds = set(map(type, values)) - {type(None)}
        if dict in kinds:
            inner = _fields([value if isinstance(value, dict) else {} for value in values])
            columns |= {f"{key}.{name}": cells for name, cells in inner.items()}
        if not kinds or kinds - {dict, list}:
            columns[key] = _cells(values)
    return columns


def _share_a_key(objects: list[dict[str, Any]]) -> bool:
    return any(all(key in other for other in objects) for key in objects[0])


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _cells(values: Iterable[Any]) -> pl.Series:
    """`true` and `null` are no words here, as they would be between quotes."""
    texts = ["" if v is None or type(v) in (bool, list, dict) else str(v) for v in values]
    return text_series(texts).str.head(limits.LONGEST_ENTRY).str.strip_chars()


def collections_in(text: str, suffix: str) -> list[tuple[tuple[str], Any]]:
    """Each with its name. None at all unless it is code: words.pl may be a list in Polish."""
    head = text[:_SNIFFED]
    signs = [rf"[\[({{=>]\s*{_QUOTE}"] * (suffix in _LEXERS) + [*_LOOKS_LIKE_CODE]
    has_brackets = any(sign in text for sign in "[({=")  # a plain list need not wait
    if not (has_brackets and any(re.search(sign, head, re.MULTILINE) for sign in signs)):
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

    limits.ENTRIES.check(text.count(","))
    text = _NOT_CODE.sub("", _RUN.sub(_joined, text))
    limits.SOURCE.check(len(text) - 9 * text.count(_JOINT))
    lexer = get_lexer_by_name(language, startinline="<?" not in text)
    pieces = enumerate(lexer.get_tokens(text), 1)
    for is_string, run in groupby(pieces, key=lambda piece: piece[1][0][:2] == String):
        written = ""
        for count, (kind, piece) in run:
            limits.TOKENS.check(count)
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
        at = next((n for n, token in enumerate(statement) if token in _GIVES), len(statement) - 1)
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
