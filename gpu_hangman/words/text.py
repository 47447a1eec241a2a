"""Text to a table: plain lines, rows of cells, an Anki export or a Hunspell dictionary.

Each line is read by itself, whatever the others say, unless all of them are rows of one table.
Only a title is known by its place.
"""

import codecs
import re
from dataclasses import replace

import polars as pl

from gpu_hangman.words import labels, limits, tables
from gpu_hangman.words.reading import Ambiguous, Reading, ReadOptions, Unreadable, listed, quote
from gpu_hangman.words.tables import ALL, WHOLE_LINES, WordTable, first_words, with_header

TABLE_SUFFIXES = (".csv", ".tsv")

_PIECE = 2**20  # characters
_ANY_MARK = r"""[\s,;|،:=—→<#*~“‘)\[]|^[-_%/`]|^["'].+["']$|\d\.|/[A-Z\d]"""  # of those below
_GAP = r"^(\|?[-=_*~:| ]{3,})?$"  # a blank line or a rule
_COMMENT = r"^((#+|;;;|%)(\s|$)|//|; \p{L}[^;]*$|```|sep=.$|#[a-z ]+:|#\p{L}[^,;|\t]*$)"
_TRAILING_COMMENT = r"\s+(#|//) .*"
_HEADING = r"^\**([^:\t]*\p{L}[^:\t]*?)\** ?:\**$|^\[([^\[\]]+)\]$"
_HASH_HEADING = r"^#+ *(\p{L}[\w'&-]*(?: [\w'&-]+){0,3}):?$"
_TAG = r"(?i)</?(?:b|i|u|s|a|em|strong|span|font|su[bp])(?:\s[^<>]*)?>"
_BREAK = r"(?i)</?(?:br|div|p|li|ul|ol)(?:[\s/][^<>]*)?>"
_QUOTED = r"""^(?:"([^"]*)"|'(.*)'|“([^”]*)”|‘(.*)’|\*\*(.*)\*\*)$"""
# A number or a bullet that no entry could begin with.
_MARKER = r"^(?:\(?(?:\d+|[a-z]|[ivx]+)\)|\d+\.?\t|#\d+\s|[-*+•·–]\s+(?:\[.\] )?|\d+\.(\s|\p{L}))"
# These number a list only if every line has one: `12 Angry Men`, `2001: A Space Odyssey`, `E. T.`
_DOUBTFUL_MARKER = r"^(?:0*(\d{1,9})(?:\.\s*|(?::|\s+[-–])?\s+)|([a-zA-Z]|[ivx]+|[IVX]+)[.)]\s+)"

_COMMA = r"\s*[,;|،\t]\s*"
_WORD = r"""["'“‘]?\p{L}[\p{L}\p{M}'’-]*["”]?"""
_SHORT_PHRASE = r"[^\s,;|،:]+(?: [^\s,;|،:]+){0,2}"
_ROW = rf"{_WORD}(?:{_COMMA}{_WORD})+"
_PHRASES = rf"{_SHORT_PHRASE}(?:{_COMMA}{_SHORT_PHRASE})"  # before a count of its commas
_HEADED_ROW = rf"^([^:]*\p{{L}}[^:]*?) ?:\s*({_ROW}|\p{{Ll}}{_PHRASES}{{2,}})$"
# A headword and what is said of it. The first pattern that matches cuts the line.
_PAIRS = (
    r"^([^\s:=,]+)\s+([(\[{</].*)$",  # jazz (n.) music
    r"^(\p{Lu}{2,})\s+((?:\p{Lu}?\p{Ll}\S*|\p{Lu}) .*\p{Ll}.*)$",  # JAZZ a kind of music
    r"^(.+?)(?:\s+[-–]+>?\s+|\s*(?:=>|[:=—→])\s*)(\S.*)$",  # jazz: music
    r"^([^,;|]+?)\s+([-+(]?\.?\d.*)$",  # jazz 4627
    r"^([^\s/]*\p{Ll})/([\p{Lu}\d]+)$",  # jazz/MS
)
_FIRST_WORD = r"^([^\s,;|]+)\s+(.*)$"  # which is cut off only on request

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
# A separator as a table has it: not inside a number, nor before a space and a word as in prose.
_BETWEEN_CELLS = r"\D[{0}](\S| \d+$)|[{0}]([^\d\s]| \")|^\d+[{0}] ?\D|\s[{0}]"
# Several lines make one cell only if they are not rows themselves.
_ROWS = r'{0}[^"\n]*+\n|[^"\n]*+\n(?:[^"\n{0}]*+{0}[^"\n]*+\n)++[^"\n]*+"'
_QUOTED_CELL = r'(?<![^\n{0}]) *+("(?!' + _ROWS + r')(?:[^"]|"")*+") *+(?![^\n{0}])'
_WIDEST = 200  # cells; a longer row is a run of words
_STRAY_QUOTE = "\ue000"

# A Hunspell dictionary is a count, then `stem/FLAGS` a line. Its .aff file explains the flags.
_COUNT = r"^\s*\d+\s*(#.*)?$"
_AFTER_STEM = r"(/|\t|\s+[a-z]{2}:|\s+#).*$"
# A rule that adds what it strips: its flag, and the flags that it passes on.
_EMPTY_AFFIX = re.compile(rb"^[PS]FX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\2(?:/(\S*))?(?!\S)", re.MULTILINE)
# One flag, for each value of FLAG. Otherwise it is a byte.
_FLAG = {b"long": b"..", b"num": rb"\d+", b"UTF-8": rb".[\x80-\xbf]*"}


def split_lines(text: str) -> pl.Series:
    if "\r" in text:
        text = re.sub(r"\r+\n?", "\n", text) if "\r\r\n" in text else text.replace("\r\n", "\n")
    for line_end in "\r\f\x85\u2028":
        text = text.replace(line_end, "\n")
    limits.check_lines(text)
    # A few lines at a time, since Polars reserves many times their size to split them.
    text, pieces, start = text.replace("\0", "").rstrip("\n\x1a"), list[pl.Series](), 0
    while not pieces or start < len(text):
        end = text.find("\n", start + _PIECE) % (len(text) + 1)
        pieces.append(pl.Series([text[start:end]]).str.split("\n").explode().shrink_to_fit())
        start = end + 1
    return pl.concat(pieces, rechunk=True)


def without_html(texts: pl.Series) -> pl.Series:
    """Flash cards and web pages leave tags and entities in their text."""
    if not texts.str.contains("[<&]").any():
        return texts
    import html

    texts = texts.str.replace_all(_BREAK, " ").str.replace_all(_TAG, "")
    entities = texts.str.extract_all(r"&#?\w{1,9};").explode().drop_nulls().unique()
    # A straight quote would end a quoted cell.
    signs = {entity: html.unescape(entity).replace('"', "”") for entity in entities}
    return texts.str.replace_many(signs) if signs else texts


def tidy_cells(cells: pl.Series) -> pl.Series:
    return _unquoted(_unmarked(cells.fill_null("").str.strip_chars()))


def _unmarked(texts: pl.Series) -> pl.Series:
    return texts.str.replace(_MARKER, "${1}").str.strip_chars_start()


def _unquoted(texts: pl.Series) -> pl.Series:
    return texts.str.replace(_QUOTED, "${1}${2}${3}${4}${5}").str.strip_chars()


def text_table(texts: pl.Series, suffix: str, affixes: bytes, reading: Reading) -> WordTable:
    """`texts` are the lines of a file."""
    if reading.options.column != WHOLE_LINES and _is_hunspell(texts, suffix):
        return WordTable({"1": _hunspell_stems(texts, affixes, reading)})
    is_named = not (reading.options.column or "0").isdecimal() and reading.options.column != ALL
    may_have_header = suffix in TABLE_SUFFIXES or is_named
    if texts[0] in ("word", "words") and not may_have_header:
        reading.notes.append(f"The first line, {quote(texts[0])}, was read as a word.")
        reading.choices[texts[0]] = first_words(texts.slice(1))
    may_have_title = "" in texts.head(3) or labels.mentions_words(texts[0])
    if not (may_have_title or texts.str.contains(_ANY_MARK).any()):
        table = WordTable({"1": texts}, unit="line")  # as a dictionary is, with nothing to take off
    elif reading.options.column == WHOLE_LINES:
        lines = _without_numbers(_content(texts, reading), reading.options)
        table, may_have_header = _table([lines["text"]], lines), False
    else:
        lines = _content(without_html(texts), reading)
        settings = dict(re.findall(r"(?m)^#([a-z ]+):(.+)", "\n".join(texts.head(10))))
        if "separator" in settings or "html" in settings:
            return _anki_table(lines, settings, reading)
        lines = _without_title(lines, reading)
        if grid := _agreed_grid(lines, suffix in TABLE_SUFFIXES, reading):
            return with_header(grid, reading)
        table = _line_by_line(_without_numbers(lines, reading.options), reading)
    return with_header(table, reading) if may_have_header and not table.words else table


def _content(texts: pl.Series, reading: Reading) -> pl.DataFrame:
    """The lines that are no gap, comment or heading, each with its `place` and its `category`."""
    unmarked = _unmarked(bare := texts.str.strip_chars())
    is_comment, is_gap = bare.str.contains(_COMMENT), bare.str.contains(_GAP)
    before_colon, in_brackets = _groups(unmarked.set(is_comment, None), _HEADING)
    names, hashed = before_colon.fill_null(in_brackets), bare.str.extract(_HASH_HEADING)
    if hashed.count() > 1:  # one alone is only a comment
        names, is_comment = names.fill_null(hashed), is_comment & hashed.is_null()
    is_above_one = bare.shift(-1).str.contains(r"^1[.)]\D") & (unmarked == bare) & ~is_gap
    if is_above_one.sum() > 1:  # each group is numbered afresh under its name
        names = names.fill_null(bare.set(~is_above_one.fill_null(False) | is_comment, None))
    is_break = is_gap | names.is_not_null()
    lines = pl.DataFrame({"text": texts, "category": names.forward_fill()})
    lines = lines.with_columns(set_off=is_break.shift(-1, fill_value=False))
    lines = lines.with_row_index("place", 1).filter(~is_break & ~is_comment)
    limits.ENTRIES.check(len(lines) - 1)  # one may be a header
    is_hashtag = bare.str.contains(r"^#\p{L}[^:]*$")  # which may be meant as an entry
    is_unused = ~names.is_in(lines["category"].unique().implode()).fill_null(True)
    is_remark = is_comment | (is_unused & hashed.is_not_null())
    reading.skip("comment", bare.filter(is_remark & ~is_hashtag), routine=True)
    reading.skip("begins with #, as a comment does", bare.filter(is_remark & is_hashtag))
    reading.skip("a heading with nothing under it", bare.filter(is_unused & ~is_remark))
    if len(words := bare.filter(bare.str.contains(r"^\p{Ll}+:$") & ~is_unused)):
        reading.notes.append(f"Read {listed(words.to_list())} as headings, and not as words.")
    return lines


def _without_title(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """A title stands above a numbered list, or a gap sets it off, or it speaks of words."""
    texts, under = lines["text"].str.strip_chars(), lines["category"]
    if len(lines) < 3 or under[0] or re.search(r"\t|\||\S[,;]\S|,.*,", texts[0]):
        return lines
    has_one = texts.head(4).str.contains(r"^1:? ").any()
    is_marked = texts.str.contains(rf"{_MARKER}|^\d+:? " if has_one else _MARKER)
    count = is_marked.arg_max() or 0
    if not (count <= 3 and len(lines) > count + 1 and is_marked.slice(count).all()):
        gaps, capitals = lines["set_off"], [text != text.lower() for text in texts[:2]]
        speaks = labels.mentions_words(texts[0]) and not re.search("[:=,;]", texts[0])
        # Where the next line has a gap after it too, the list may only be double-spaced.
        is_title = speaks or (gaps[0] and (under[1] or not gaps[1]))
        has_subtitle = speaks and capitals[1] and gaps[1] and not gaps[0]
        count = (1 + has_subtitle) if is_title and capitals[0] and not is_marked[0] else 0
    reading.set_aside("title", texts.head(count).to_list())
    return lines.slice(count)


def _table(cells: list[pl.Series], lines: pl.DataFrame) -> WordTable:
    columns = {str(n): column for n, column in enumerate(cells, 1)}
    category = lines["category"] if lines["category"].count() else None
    return WordTable(columns, category=category, places=lines["place"], unit="line")


def _agreed_grid(lines: pl.DataFrame, is_table_file: bool, reading: Reading) -> WordTable | None:
    """None unless the lines are the rows of a table."""
    texts = lines["text"].str.head(limits.LONGEST_ENTRY).str.strip_chars()
    rows = _unmarked(texts).str.replace(_TRAILING_COMMENT, "").str.replace_all(r'"[^"]*"', '"x"')

    def every(pattern: str) -> bool:
        return len(rows) > 1 and rows.str.contains(pattern).all()

    # A header tells the separator. So does any tab, since no entry holds one.
    top = {mark: texts.head(30).str.split(mark).to_list() for mark in _SEPARATORS}
    marks = [mark for mark in top if tables.header_row(top[mark]) is not None]
    marks += ["\t"] if rows.str.contains("\t").any() else []
    marks += [mark for mark in ",;" if every(f"^{labels.LEVEL}{mark}")]
    are_words = every(rf"^{_ROW}[,;]?$") and rows.str.contains("[,;|].+[,;|].|[,;] ").any()
    if is_table_file or not (are_words or texts.str.contains(_MARKER).any()):
        marks += [mark for mark in ";|," if every(_BETWEEN_CELLS.format(mark))]
    if is_table_file or reading.options.weight_column:
        marks += [mark for mark in ",;|" if rows.str.contains(_BETWEEN_CELLS.format(mark)).any()]
    if marks:
        reading.shape = f"table, separated by {_SEPARATORS[marks[0]]}"
        return _grid(lines, marks[0])
    # Single spaces part only a word from its numbers. Among secrets, `Shrek 2` is a title.
    is_even = rows.str.count_matches(r"\s+").n_unique() == 1 and not reading.options.phrases
    are_counts = is_even and rows.slice(1).str.contains(r"^\d\S*\s|\p{L}\s+[-.]?\d").all()
    are_pairs = rows.str.contains(r"[:=(—→]|\s[-–]+>?\s").any()
    if are_pairs or not (every(r"\S  +\S") or (are_counts and every(" "))):
        return None
    reading.shape = "table, separated by spaces"
    spaced = texts.str.replace(r"^[-*•]\s+", "").str.replace_all(
        r"\s+" if are_counts else r"\s\s+", "\t"
    )
    return _grid(lines.with_columns(text=spaced), "\t")


def _grid(lines: pl.DataFrame, separator: str) -> WordTable | None:
    """Polars parses the rows. None if one is too long to be a row of a table."""
    text = lines["text"].str.join("\n").item()
    if '"' in text:  # A quote that encloses no cell would swallow the rows that follow it.
        cell = _QUOTED_CELL.format(re.escape(separator))
        text = re.sub(f'{cell}|"', lambda found: found[1] or _STRAY_QUOTE, text)
    rows = pl.Series([re.sub('"[^"]*"', "", text)]).str.split("\n").explode()
    width = int(rows.str.count_matches(separator, literal=True).to_numpy().max()) + 1
    if width > _WIDEST:
        return None
    limits.CELLS.check(width * len(rows))
    # Under a header as wide as the widest row, Polars fills up those that are shorter.
    header = separator.join(map(str, range(1, width + 1)))
    frame = pl.read_csv(f"{header}\n{text}\n".encode(), separator=separator, infer_schema=False)
    # A cell may hold line breaks, and its row then has the place of its first line.
    breaks = frame.select(pl.sum_horizontal(pl.all().str.count_matches("\n"))).to_series()
    columns = [tidy_cells(cells.str.replace_all(_STRAY_QUOTE, '"')) for cells in frame]
    return _table(columns, lines[(breaks + 1).cum_sum() - breaks - 1]) if len(lines) else None


def _anki_table(lines: pl.DataFrame, settings: dict[str, str], reading: Reading) -> WordTable:
    """An export's first lines give its separator, and the columns that are no fields of a note."""
    marks = {"semicolon": ";", "pipe": "|", "comma": ",", "colon": ":", "space": " "}
    lines = lines.with_columns(pl.col("text").str.replace_all(r"\[sound:.*?\]|<img[^<>]*>", ""))
    if not (grid := _grid(lines, marks.get(settings.get("separator", "").strip().lower(), "\t"))):
        raise Unreadable("it is an Anki export with no usable note.")
    roles = {n.strip(): key.split()[0] for key, n in settings.items() if key.endswith(" column")}
    columns = {roles.get(n, n): cells for n, cells in grid.columns.items()}
    reading.shape, decks = "Anki export", columns.pop("deck", None)
    front = next(filter(str.isdecimal, columns), None)
    return replace(grid, columns=columns, category=decks, words=front)


def _without_numbers(lines: pl.DataFrame, options: ReadOptions) -> pl.DataFrame:
    """Adds each line's `number`, and whether it was `marked` with one or with a bullet."""
    written = lines["text"].str.strip_chars().str.replace(_TRAILING_COMMENT, "")
    digits, letters = _groups(written, _DOUBTFUL_MARKER)
    numbers = set(digits.fill_null(letters).str.to_lowercase().unique())
    least = min((int(number) for number in numbers if str(number).isdecimal()), default=-9)
    if None not in numbers and {"b", "ii", str(least + 1)} & numbers:
        texts = written.str.replace(_DOUBTFUL_MARKER, "")
    else:  # No word begins with a number, though a title may.
        texts = _unmarked(written if options.phrases else written.str.replace(r"^\d\S*\s+", ""))
    number = written.str.extract(r"^\D?(\d(?:[\d.,]*\d)?)")
    return lines.with_columns(text=texts, marked=texts != written, number=number)


def _line_by_line(lines: pl.DataFrame, reading: Reading) -> WordTable:
    """A line is a row of words, a headword with something after it, or one entry."""
    options = reading.options
    written = lines["text"].str.strip_chars_end(",;| ")
    # `I, Robot` is a title. So is whatever is in quotes, and `4. Eat, Pray, Love` among secrets.
    is_title = lines["marked"] & ~written.str.contains(r"^\p{Ll}|:\s*\p{Ll}\w*[,;|]")
    is_title = (is_title & options.phrases) | written.str.contains(r'^\p{Lu}, \p{Lu}\w*$|^"[^"]*"$')
    heading, row = _groups(written.set(is_title | (options.column == "1"), None), _HEADED_ROW)
    texts = row.fill_null(written)
    head, rest = _halves(written.set(row.is_not_null(), None), options)
    # Phrases between commas are a row only where there are too many of them for a title.
    too_many = rf"^(\p{{Ll}}{_PHRASES}{{2,}}|{_PHRASES}{{3,}})$"
    of_phrases = texts.str.contains(too_many if options.phrases else f"^{_PHRASES}+$")
    is_row = texts.str.contains(_COMMA if options.column == ALL else f"^{_ROW}$")
    is_row = (is_row | row.is_not_null() | (of_phrases & head.is_null())) & ~is_title
    if options.column is None and options.phrases:
        if len(cut := texts.filter(is_row & texts.str.contains(r", \p{Lu}|\w \w"))):  # a title?
            reading.notes.append(f"Read {listed(cut.to_list())} as several entries.")
            reading.choices[WHOLE_LINES] = first_words(cut)
        # A title has capitals in both its halves, as `Mission: Impossible` has.
        is_hinted = head.str.contains(r"^\p{Ll}") | rest.str.contains(r"^\p{Ll}")
        if head.count() > 1 and is_hinted.fill_null(row.is_not_null()).all():
            choices = {"1": first_words(head), "2": first_words(rest), "0": first_words(written)}
            raise Ambiguous("each line may be a word and a hint, or one entry.", choices)
    elif options.column is None and len(both := heading.str.contains(r"^\S+$").arg_true()):
        choices = {"1": first_words(heading[both]), ALL: first_words(row[both])}
        raise Ambiguous(f"{quote(written[both[0]])} may define a word, or head a row.", choices)
    is_pair = head.is_not_null() & ~is_row & (not options.phrases or options.column in ("1", "2"))
    if is_pair.any() and not is_pair.all() and not (options.weight_column or options.column == "2"):
        reading.notes.append(
            f"Read only the start of lines like {quote(texts.filter(is_pair)[0])}."
        )
    # Thirty words with nothing but spaces between them are no phrase.
    is_run = texts.str.contains(r"^(\S+ ){30}") & ~texts.str.contains("[,;|.:]")
    texts = texts.str.replace_all(" ", "\n").zip_with(is_run, head.zip_with(is_pair, texts))
    texts = texts.str.replace_all(_COMMA, "\n").zip_with(is_row, texts)
    limits.ENTRIES.check(int(texts.str.count_matches("\n").sum()))
    lines = lines.with_columns(
        text=texts.str.split("\n"),
        rest=rest.set(~is_pair, None).fill_null("").str.strip_chars("()"),
        category=heading.fill_null(lines["category"]),
    ).explode("text")
    reading.shape = "pairs" if is_pair.any() else "words in rows" if is_row.any() else reading.shape
    is_counted = bool(options.weight_column) and 0 < lines["number"].count() == len(lines)
    before, after = [lines["number"]] * is_counted, [lines["rest"]] * is_pair.any()
    table = _table([*before, _unquoted(lines["text"]), *after], lines)
    return replace(table, words=str(len(before) + 1)) if before or after else table


def _groups(texts: pl.Series, pattern: str) -> tuple[pl.Series, pl.Series]:
    """What the pattern's two groups match. Few lines match at all, and that is quicker to tell."""
    is_match = texts.str.contains(pattern).fill_null(False)
    found = texts.set(~is_match, None).str.extract_groups(pattern).struct
    return found[0], found[1]


def _halves(texts: pl.Series, options: ReadOptions) -> tuple[pl.Series, pl.Series]:
    """Each line's headword and the rest. Both are null where it is no pair."""
    is_asked = not options.phrases and (options.column == "1" or options.weight_column is not None)
    head = rest = texts.clear(len(texts))
    for pattern in (*_PAIRS, _FIRST_WORD) if is_asked else _PAIRS:
        found = _groups(texts.set(head.is_not_null(), None), pattern)
        head, rest = head.fill_null(found[0]), rest.fill_null(found[1])
    return head, rest


def _is_hunspell(lines: pl.Series, suffix: str) -> bool:
    if not re.match(_COUNT, lines[0]):
        return False
    return suffix == ".dic" or bool(lines.str.contains(r"^[^\s/]+/\S*[^\s\p{Ll}]").any())


def declared_encoding(affixes: bytes) -> str | None:
    names = (name.decode("latin-1") for name in _settings(affixes, "SET"))
    return next((name.removeprefix("microsoft-") for name in names), None)


def _hunspell_stems(lines: pl.Series, affixes: bytes, reading: Reading) -> pl.Series:
    reading.shape = "Hunspell dictionary"
    reading.notes.append("Only Hunspell's stems are read, not the forms that its affixes make.")
    if not affixes:
        reading.notes.append("With no .aff file beside it, stems that are not words stay in.")
    lines = lines.slice(1)
    is_remark = lines.str.contains(r"^[\t/#]|^\s+\S+\s")
    reading.skip("comment", lines.filter(is_remark).str.strip_chars(), routine=True)
    lines = lines.filter(~is_remark)
    # An escaped slash is part of the stem, and leaves a backslash that makes it no word.
    stems = lines.str.replace(_AFTER_STEM, "")
    written = lines.str.extract(r"^[^/\t]*/(\S+)").fill_null("")
    is_marked = written.is_in(_marked(written.unique(), affixes, reading.found_encoding or "utf-8"))
    reading.skip("marked as no word by itself", stems.filter(is_marked))
    return stems.filter(~is_marked)


def _marked(written: pl.Series, affixes: bytes, encoding: str) -> list[str]:
    """The texts after a slash that forbid a stem, or make it need an affix or a compound."""
    one_flag = re.compile(_FLAG.get(b"".join(_settings(affixes, "FLAG")[:1]), b"."))
    # AF lines number the sets of flags from 1, after a first that only counts them.
    aliases = {b"%d" % number: text for number, text in enumerate(_settings(affixes, "AF"))}

    def flags_of(text: bytes) -> set[bytes]:
        return set(one_flag.findall(aliases.get(text, text)))

    never = set(_settings(affixes, "FORBIDDENWORD|ONLYINCOMPOUND"))
    needy = set(_settings(affixes, "NEEDAFFIX|PSEUDOROOT"))
    # French marks most stems as needing an affix, and then gives them one that changes nothing.
    rules = _EMPTY_AFFIX.findall(affixes)
    empty = {flag for flag, _, passed in rules if not flags_of(passed) & (never | needy)}
    held = {text: flags_of(text.encode(encoding, "replace")) for text in written}
    return [text for text, has in held.items() if has & never or (has & needy and not has & empty)]


def _settings(affixes: bytes, name: str) -> list[bytes]:
    pattern = rf"^[ \t]*(?:{name})[ \t]+(\S+)".encode()
    return re.findall(pattern, affixes.removeprefix(codecs.BOM_UTF8), re.MULTILINE)
