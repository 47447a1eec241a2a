"""Which English words are forms of one word. It errs towards saying that they are."""

import re

_ENDING = re.compile(r"(?<=..)(?:s|es|ed|d|ing|er|r|est|st|ly|y|ness|en|n|ful|less|ment)$")
_IRREGULAR = """
    arise/arose awake/awoke bad/worse/worst be/am/is/are/was/were bear/bore/born begin/began/begun
    bend/bent bind/bound bite/bit bleed/bled blow/blew break/broke breed/bred bring/brought
    build/built burn/burnt buy/bought can/could catch/caught child/children choose/chose cling/clung
    come/came creep/crept deal/dealt die/dying dig/dug do/did/done draw/drew dream/dreamt
    drink/drank/drunk drive/drove dwell/dwelt eat/ate fall/fell far/farther/further feed/fed
    feel/felt fight/fought find/found flee/fled fling/flung fly/flew/flown foot/feet forbid/forbade
    forget/forgot forgive/forgave forsake/forsook freeze/froze get/got give/gave go/went/gone
    good/well/better/best goose/geese grind/ground grow/grew hang/hung have/has/had hear/heard
    hide/hid hold/held keep/kept kneel/knelt know/knew lay/laid lead/led leap/leapt leave/left
    lend/lent lie/lay/lain/lying light/lit lose/lost louse/lice make/made mean/meant meet/met
    mouse/mice pay/paid person/people ride/rode ring/rang/rung rise/rose run/ran say/said see/saw
    seek/sought sell/sold send/sent shake/shook shine/shone shoot/shot shrink/shrank/shrunk
    sing/sang/sung sink/sank/sunk sit/sat slay/slew/slain sleep/slept slide/slid sling/slung
    slink/slunk smell/smelt smite/smote speak/spoke speed/sped spell/spelt spend/spent spill/spilt
    spin/spun spit/spat spring/sprang/sprung stand/stood steal/stole stick/stuck sting/stung
    stink/stank/stunk stride/strode strike/struck string/strung strive/strove swear/swore/sworn
    sweep/swept swell/swollen swim/swam/swum swing/swung take/took teach/taught tear/tore/torn
    tell/told think/thought throw/threw tie/tying tooth/teeth tread/trod vie/vying wake/woke
    wear/wore/worn weave/wove weep/wept win/won wind/wound wring/wrung write/wrote"""
_PLAIN = {form: forms.split("/")[0] for forms in _IRREGULAR.split() for form in forms.split("/")}
_PREFIX = re.compile(r"^(?:be|for|fore|in|mis|out|over|re|un|under|up|with)")
_PLURALS = {
    "men$": "man",
    "ves$": "f",
    "ices$": "ex",
    "(?<=...)i$": "us",
    "(?<=...)a$": "um",
    "ses$": "sis",
}


def roots(word: str) -> set[str]:
    """Two words count as forms of one if they share a root: `runs`, `running` and `ran` do."""
    found = {word} | {re.sub(plural, singular, word) for plural, singular in _PLURALS.items()}
    for _ in range(2):  # `teachers`
        found |= {stem for form in found for stem in _stems(form)}
    for form in list(found):
        for start in {0, *(match.end() for match in [_PREFIX.match(form)] if match)}:
            if plain := _PLAIN.get(form[start:]):
                found.add(form[:start] + plain)
    return {_key(form) for form in found}


def _stems(word: str) -> list[str]:
    return [word[:cut] for cut in range(2, len(word)) if _ENDING.fullmatch(word, cut)]


def _key(stem: str) -> str:
    """Spelled so that an ending makes no difference: `hope` and `hop(ing)`, `happy` and `happi`."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=..)[eiy]+$", "", stem))
