"""Is a text source code, and in which language? The names are those of Pygments' lexers."""

import re

_SUFFIXES = {
    "python": "py pyw pyi toml yaml yml gd",
    "javascript": "js mjs cjs json json5 jsonc",
    "jsx": "jsx",
    "typescript": "ts",
    "tsx": "tsx",
    "html": "html htm vue svelte",
    "kotlin": "kt kts",
    "java": "java",
    "scala": "scala",
    "groovy": "groovy",
    "csharp": "cs",
    "cpp": "c h cc cpp cxx hpp ino",
    "swift": "swift",
    "php": "php",
    "ruby": "rb",
    "perl": "pl pm",
    "go": "go",
    "rust": "rs",
    "lua": "lua",
    "dart": "dart",
    "sql": "sql",
    "splus": "r",
    "julia": "jl",
    "haskell": "hs",
    "powershell": "ps1",
    "vbnet": "vb",
}
_BY_SUFFIX = {f".{end}": name for name, ends in _SUFFIXES.items() for end in ends.split()}
_NEVER_SOURCE = (".csv", ".tsv", ".dic")

# For code with no suffix to go by, the first that matches. What matters is that the lexer knows
# the comments and the strings, so a near relative of the language does as well.
_SIGNS = {
    "python": r"^import [a-z_, ]+\s*$|^from \w+ import|^\s*def \w+\(.*\):|'''\s*$",
    "html": r"<script\b",
    "php": r"<\?php|^\s*\$\w+ *=",
    "sql": r"(?i:^\s*insert\b.*\binto\b)",
    "lua": r"^\s*(?:local \w+|-- ?\w)",
    "ruby": r"%w[\[({]|^\s*(?:puts|require) ",
    "perl": r"^\s*my [@%$]",
    "cpp": r"^\s*#\s*(?:include|define)\b",
    "rust": r"&(?:'static )?str\b|\bvec!|^\s*fn ",
    "csharp": r"^\s*using System|\bstring\[\] \w",
    "go": r"^package \w+\s*$|\]string\{|strings\.Fields",
    "dart": r"^import '(?:dart|package):|^\s*final \w+ *=|<String>(?:\[| \w+ *= *(?:const )?\[)",
    "java": r"\bString\[\] \w|^import java|<String> \w+ *=",
    "kotlin": r"^\s*(?:\w+ )?(?:val|fun) \w",
    "swift": r"^import (?:Foundation|UIKit|SwiftUI)|^\s*func |\[String\]",
    "javascript": r"^\s*(?:export|module|const|let|var|function)\b|^\s*/[/*]|[\"',;] *//",
}

_QUOTE = r"""[A-Za-z@]?["'`]"""
_SKIPPED = r"(?:\s|(?://|#|--|```).*+|/\*(?s:.*?)\*/)*+"  # white space and comments
_ASSIGNED = r"^[\w \t$@.,:;<>\[\]{}()*&?']{1,200}?(?:=|<-)\s*+"
_MAKER = r"[\w \t.:<>,\[\](){}&!@?]{0,80}?\s*+"  # `new String[]`, `listOf`, `vec!`
# A string that is an item or a key, or the value of one, perhaps inside further collections.
_ITEMS = rf"{_SKIPPED}(?:[\w. ]*+(?:=>|[\[({{:=,]){_SKIPPED}){{0,12}}?{_QUOTE}"
_COLLECTION = rf"""(?:[\[{{]{_ITEMS}|\({_ITEMS}[^"'`\n]*+["'`]\)*\s*(?:,|to\b))"""
_HOLDS_LIST = (
    rf"(?:{_ASSIGNED}|^[ \t]*(?:return|export default) ){_MAKER}{_COLLECTION}",
    rf"^words: *\[ *{_QUOTE}",
    rf"\bcase \d+: *return {_QUOTE}",
    r"^export default [\[{]",
    rf"\A{_SKIPPED}{_COLLECTION}",  # a list as a program prints it
    rf"^[ \t]*[\[({{] *{_QUOTE}.*[\])}}],[ \t]*\r?$",  # a row of one
    rf"^[\w \t:]*<[\w:]+> \w+ *{_COLLECTION}",  # C++
    rf"{_ASSIGNED}(?:%w|qw)[\[({{]",
    rf"""{_ASSIGNED}(?:"{{3}}|'{{3}}|`)""",  # words in one string, which may be split
    rf"{_ASSIGNED}\(?\s*{_QUOTE}(?s:.*?)\.(?:[sS]plit|lines|components)",
    rf"{_ASSIGNED}[\w.]*(?:[sS]plit|Fields|explode)\({_QUOTE}",
    rf"^[ \t]*(?:[\w$.]+\.(?:[aA]dd|append|push\w*|put)|strcpy)\(.*{_QUOTE}",  # one at a time
    rf"^[ \t]*\$?\w+\[\d*\] *= *{_QUOTE}",
    r"(?i:^[ \t]*insert\b.*\binto\b(?s:.{0,400}?)\bvalues\s*\()",
)
_HOLDS_STRING = rf"[\[({{=>]\s*(?:\w+\s*:\s*)?{_QUOTE}"
_SNIFFED = 2**15  # characters


def has_own_suffix(suffix: str) -> bool:
    return suffix in _BY_SUFFIX


def language_of(text: str, suffix: str) -> str | None:
    """None unless it is code. A plain list may have any name, such as words.pl for Polish."""
    head = text[:_SNIFFED]
    if suffix in _NEVER_SOURCE or not any(sign in head for sign in "[({="):
        return None
    language = _BY_SUFFIX.get(suffix)
    if language not in (None, "html") and re.search(_HOLDS_STRING, head):
        return language
    if not any(re.search(sign, head, re.MULTILINE) for sign in _HOLDS_LIST):
        return None
    guesses = (name for name, sign in _SIGNS.items() if re.search(sign, head, re.MULTILINE))
    return language or next(guesses, "python")
