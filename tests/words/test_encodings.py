import random

import pytest

LANGUAGES = {
    "french": "été côte garçon noël élève fenêtre maison château frère naïf où forêt mère bébé",
    "german": "straße äpfel größe über haus mädchen schön tür fuß käse grün löwe bär",
    "spanish": "niño árbol corazón mañana azúcar pingüino día café casa señor lápiz",
    "swedish": "älg björn små räv kött sjö blåbär fågel hus smörgås",
    "english": "café naïve jalapeño über jazz rock façade smörgåsbord",
    "polish": "żółć gęś jaźń książka łódź pięć świat mąka śnieg dziękuję źródło część",
    "czech": "příliš žluťoučký kůň úpěl ďábelské ódy řeka město člověk děkuji čaj šest",
    "turkish": "ağaç akıl ışık kapı şeker çocuk güneş öğretmen yıldız balık dağ",
    "russian": "съешь ещё этих мягких французских булок да выпей же чаю молоко собака",
    "ukrainian": "їжак ґанок україна місто пісня європа річка вітер яблуко сонце",
    "greek": "λόγος θάλασσα ήλιος άνθρωπος νερό σπίτι βιβλίο δρόμος παιδί ψυχή",
}
ENCODINGS = [
    *[(name, "latin-1") for name in ("french", "german", "spanish", "swedish", "english")],
    ("german", "cp850"),
    ("french", "mac-roman"),
    ("polish", "iso-8859-2"),
    ("polish", "cp1250"),
    ("czech", "iso-8859-2"),
    ("czech", "cp1250"),
    ("turkish", "cp1254"),
    ("russian", "cp1251"),
    ("russian", "koi8-r"),
    ("russian", "cp866"),
    ("ukrainian", "cp1251"),
    ("ukrainian", "koi8-u"),
    ("greek", "iso-8859-7"),
    ("greek", "cp1253"),
]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["jazz rock", LANGUAGES["french"], LANGUAGES["russian"]])
def test_unicode_needs_no_option_and_no_notice(read, caplog, text, encoding, mark):
    assert read((mark + text.replace(" ", "\n")).encode(encoding)) == sorted(text.split())
    assert not caplog.text


@pytest.mark.parametrize(("language", "encoding"), ENCODINGS)
def test_older_encodings_are_recognised_with_a_notice(read, caplog, language, encoding):
    words = LANGUAGES[language].split()
    content = "\r\n".join(words).encode(encoding)
    assert read(content, encoding=encoding) == sorted(words)
    assert not caplog.text
    assert read(content) == sorted(words)
    assert "--encoding" in caplog.text


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_a_few_cyrillic_words_never_come_out_as_latin(read, encoding):
    chance = random.Random(0)
    for size in (1, 1, 2, 2, 3, 3, 5):
        words = chance.sample(LANGUAGES["russian"].split(), size)
        assert read("\n".join(words).encode(encoding)) == sorted(words)


@pytest.mark.parametrize("language", ["french", "german", "swedish", "polish", "czech"])
def test_a_list_in_capitals(read, language):
    words = LANGUAGES[language].replace("ß", "ss").split()
    encoding = "cp1250" if language in ("polish", "czech") else "cp1252"
    assert read("\n".join(words).upper().encode(encoding)) == sorted(words)


def test_a_first_word_is_not_the_signature_of_a_picture(read):
    assert read("BMW\nFiat\nMégane\nRenault\n".encode("cp1252"))[:3] == ["bmw", "fiat", "mégane"]


def test_a_refusal_after_a_wrong_guess_names_the_guess(read, refusal):
    content = "ねこ\nいぬ\nさかな\nとり\n".encode("shift-jis")
    assert "--encoding" in refusal(content)
    assert "ねこ" in read(content, encoding="shift-jis")


def test_one_accent_far_down_a_list_is_found(read):
    assert read(b"jazz\n" * 50_000 + b"caf\xe9\n") == ["café", "jazz"]


def test_a_stray_nul_does_not_hide_utf_8(read):
    assert read('word,hint\nété,"hot\0"\n') == ["été"]


def test_a_last_byte_that_could_begin_a_utf_8_letter(read):
    assert read(b"jazz\ncaf\xe9") == ["café", "jazz"]


def test_the_notice_leads_to_a_bad_byte_in_utf_8(read, refusal, caplog):
    content = "quiz\nété\ncôte\n".encode() + b"caf\xe9\njazz\nrock\n"
    read(content)
    assert "--encoding utf-8" in caplog.text
    assert "line 4 is not valid utf-8" in refusal(content, encoding="utf-8")


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16-LE", "UTF-16-BE", "UTF-32-LE", "UTF-32-BE"])
def test_a_damaged_file_with_a_mark_is_refused_by_line(refusal, encoding):
    start = "\ufeffċertu\ncafé"  # in UTF-16 and 32, one byte of ċ is a line feed's
    spoiled = f"{start}\ud800\njazz\n".encode(encoding, "surrogatepass")
    for content in (spoiled, start.encode(encoding)[:-1]):
        assert f"line 2 is not valid {encoding}" in refusal(content)


def test_a_wrong_encoding_option(refusal):
    assert "line 2 is not valid utf-8" in refusal(b"jazz\ncaf\xe9\n", encoding="utf-8")
    for name in ("klingon", "base64", ""):
        assert "is not an encoding" in refusal("jazz", encoding=name)


def test_hunspell_states_its_encoding_in_the_affix_file(read, write, caplog):
    write("SET ISO8859-2\n", "cs.aff")
    assert read("1\nčaj/S\n".encode("iso-8859-2"), "cs.dic") == ["čaj"]
    assert "--encoding" not in caplog.text
