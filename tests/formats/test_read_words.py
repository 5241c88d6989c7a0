import io

import pytest

from fastgrid import ParseError
from fastgrid.formats import read_puzzles, read_words


@pytest.mark.parametrize(
    "text",
    [
        "owl\nblue jay\nwren\n",
        "owl, blue jay,wren,\n",
        "owl;blue jay\n\nwren",
        "owl\tblue jay\twren\n",
        "owl   blue jay   wren\n",
        '"owl"\n"blue jay"\n"wren"\n',
        "# Birds\n- owl\n- blue jay\n- wren\n",
        "Birds:\n1. owl\n2) blue jay\n3.wren\n",
        "Words: owl, blue jay, wren\n",
        'Clue,Word\nhoots,owl\n"loud, blue",blue jay\ntiny,wren\n',
    ],
)
def test_words(text):
    assert read_words(io.StringIO(text)) == ["owl", "blue jay", "wren"]


@pytest.mark.parametrize("title", ["word\n", "BIRDS\n\n", "Garden birds\n"])
def test_a_title_above_the_words_is_announced(title):
    with pytest.warns(UserWarning, match="line 1: reading .* as a title"):
        assert read_words(io.StringIO(f"{title}owl\nwren\n")) == ["owl", "wren"]
    with pytest.raises(ParseError, match="line 1: a word could be lost"):
        read_words(io.StringIO(f"{title}owl\nwren\n"), strict=True)


@pytest.mark.parametrize(
    "title", ["Word\n", "Word list\n", "birds\n-----\n", "# Birds\nWords\n", "2\n", "Words (2):\n"]
)
def test_a_marked_title_or_a_count_raises_no_doubt(title):
    assert read_words(io.StringIO(f"{title}owl\nwren\n"), strict=True) == ["owl", "wren"]


def test_a_title_above_one_line_of_words_is_announced():
    with pytest.warns(UserWarning, match="line 1: reading 'Week 3' as a title"):
        assert read_words(io.StringIO("Week 3\nOWL, JAY\n")) == ["OWL", "JAY"]


@pytest.mark.parametrize("words", [["owl", "jay", "", "wren"], ["Oslo", "owl", "Lima"], ["St. Ives", "T-Rex", "7"]])
def test_a_first_word_is_not_taken_for_a_title(words):
    assert read_words(io.StringIO("\n".join(words))) == [word for word in words if word]


def test_empty_rows_of_bars_are_no_table():
    with pytest.raises(ParseError, match="no words"):
        read_words(io.StringIO("||\n|\n"))


def test_an_empty_list_is_an_error():
    with pytest.raises(ParseError, match="no words"):
        read_words(io.StringIO("Words:\n\n"))


@pytest.mark.parametrize(
    "text", ['["owl","jay"]', '[\n "owl",\n "jay"\n]\n', "“owl”, “jay”\n", "Words,Clues\nowl,hoots\njay,is blue\n"]
)
def test_the_marks_around_words_are_dropped(text):
    assert read_words(io.StringIO(text)) == ["owl", "jay"]


@pytest.mark.parametrize(
    "form", ["*{}", "+ {}", "\u2013 {}", "◦ {}", "✓ {}", "a) {}", "{} ☐", "\uf0b7\t{}", "[x] {}", "{}\t120", "{},0.5"]
)
def test_bullets_and_counts_are_not_part_of_words(form):
    assert read_words(io.StringIO(f"{form.format('owl')}\n{form.format('jay')}\n")) == ["owl", "jay"]


def test_words_in_a_json_object():
    assert read_words(io.StringIO('{"words": ["owl", "blue jay"]}')) == ["owl", "blue jay"]
    with pytest.raises(ParseError, match="a list of strings"):
        read_words(io.StringIO('[{"word": "owl"}]'))


def test_a_mark_that_stays_on_a_word_is_warned_of():
    with pytest.warns(UserWarning, match="line 2: 'jay!' is found only where"):
        assert read_words(io.StringIO("owl\njay!\n")) == ["owl", "jay!"]


@pytest.mark.parametrize(
    "text",
    [
        '["caf\\u00e9", "owl"]',
        'words = [\n  "caf\\u00e9",\n  "owl"\n]\n',
        "WORDS = ['café', 'owl']\n",
        'word,clue\ncafé,"Opens\nat dawn"\nowl,Hunts\n',
        "Spring term\n\nword;clue\ncafé;Opens\nowl;Hunts\n",
        "word,start_row,start_col\ncafé,0,0\nowl,1,0\n",
        "| Word | Clue |\n|---|---|\n| café | Opens |\n| owl | Hunts |\n",
        "==<LIST>==\ncafé\nowl\n",
        'title,words\nNight,"café, owl"\n',
        "café;0,5;\nowl;1,5;\n",
    ],
)
def test_only_the_words_of_a_list_are_read(text):
    assert read_words(io.StringIO(text)) == ["café", "owl"]


@pytest.mark.parametrize(
    "text", ['[\n  {"id": "p1", "words": ["CAT"]},\n  {"id": "p2"}\n]\n', '[\n["CAT"],\n["OWL"]\n]']
)
def test_other_json_is_refused_however_it_is_laid_out(text):
    for form in (text, text.replace("\n", "")):
        with pytest.raises(ParseError, match="a list of strings"):
            read_words(io.StringIO(form))


def test_a_header_that_could_be_words():
    text = "word,German\nowl,Eule\n"
    with pytest.warns(UserWarning, match="put 'Words:' above"):
        assert read_words(io.StringIO(text)) == ["owl"]
    assert read_words(io.StringIO(f"Words:\n{text}")) == ["word", "German", "owl", "Eule"]


def test_a_quotation_mark_that_is_never_closed_does_not_swallow_words():
    with pytest.raises(ParseError, match="line 2: a quotation mark"):
        read_words(io.StringIO('word,clue\nowl,"Hunts\njay,Blue\n'))


def test_skip_and_cells_in_a_list():
    assert read_words(io.StringIO("birds\nOwl\njay\nwren\n"), skip=1) == ["Owl", "jay", "wren"]
    text = "Paris, France;New York\n"
    assert read_words(io.StringIO(text), cells="semicolon") == ["Paris, France", "New York"]
    assert read_words(io.StringIO(text), cells="packed") == [text.strip()]
    assert read_words(io.StringIO("owl jay\n"), cells="spaced") == ["owl", "jay"]


def test_a_header_alone_is_no_words():
    with pytest.raises(ParseError, match="no words"):
        read_words(io.StringIO("title,word,clue\n"))
    assert read_words(io.StringIO("word,note,owl\n")) == ["word", "note", "owl"]


def test_each_cell_under_word_is_one_entry():
    text = 'title,word\nA,Rio de Janeiro\nA,"Yes, sir, please"\n'
    assert read_words(io.StringIO(text)) == ["Rio de Janeiro", "Yes, sir, please"]


def test_a_list_that_is_one_quoted_cell():
    assert read_words(io.StringIO('"owl, jay"\n')) == ["owl", "jay"]
    assert read_words(io.StringIO('"owl, jay"\n'), phrases=True) == ["owl, jay"]


def test_the_titles_of_columns_do_not_join_a_single_list_in_silence():
    with pytest.raises(ParseError, match="line 1: this line could be a header, or words"):
        read_words(io.StringIO("Trees,Birds\noak,owl\nelm,jay\n"))
    assert read_words(io.StringIO("Trees,Birds:\noak,owl\nelm,jay\n")) == ["oak", "owl", "elm", "jay"]


def test_a_puzzles_list_may_have_two_columns_of_words():
    [puzzle] = read_puzzles(io.StringIO("O A K\nW S X\nL X H\n\nWord,Clue,Word,Clue\noak,Acorns,owl,Hoots\n"))
    assert list(puzzle.words) == ["oak", "owl"]


def test_numbered_words_are_a_header_only_beside_titles():
    assert read_words(io.StringIO("word1,word2\nword3,word4\n")) == ["word1", "word2", "word3", "word4"]


@pytest.mark.parametrize("line", ["Good luck!", "Name: Ana", "elm - a tall tree"])
def test_a_note_among_the_words_is_warned_of(line):
    with pytest.warns(UserWarning, match="line 3: .* delete what is no part of a word"):
        assert read_words(io.StringIO(f"oak\nash\n{line}\n")) == ["oak", "ash", line]


GLOSSARY = "Term,Definition\nnucleus,Holds the genes\nribosome,Makes proteins\n"


@pytest.mark.parametrize("text", [GLOSSARY, f"Cells\n{GLOSSARY}".replace(",", "\t"), "TERM\nnucleus\nribosome\n"])
def test_a_column_can_be_chosen(text):
    assert read_words(io.StringIO(text), column="Term", strict=True) == ["nucleus", "ribosome"]
    with pytest.raises(ParseError, match="no column is named 'Name'"):
        read_words(io.StringIO(text), column="Name")


def test_a_chosen_column_takes_the_place_of_the_word_column():
    assert read_words(io.StringIO("word,German\nowl,Eule\n"), column="german") == ["Eule"]


def test_a_small_and_among_capitals_divides():
    assert read_words(io.StringIO("OWL, WREN and JAY.\n")) == ["OWL", "WREN", "JAY"]
    assert read_words(io.StringIO("HAM, MAC AND CHEESE\n")) == ["HAM", "MAC AND CHEESE"]


def test_a_title_in_its_own_case_above_a_line_of_entries():
    with pytest.warns(UserWarning, match="reading 'Birds' as a title"):
        assert read_words(io.StringIO("Birds\nowl, jay, hen\n")) == ["owl", "jay", "hen"]


def test_a_numbered_title_above_phrases():
    with pytest.warns(UserWarning, match="reading 'Week 3' as a title"):
        assert read_words(io.StringIO("Week 3\nowl\nblue jay\n")) == ["owl", "blue jay"]


@pytest.mark.parametrize("text", ["BIRDS\nOwl\nJay\n", "MY ZOO\nsnowy owl\njay\n", "Garden Birds\n\nOwl\nJay\n"])
def test_a_line_in_capitals_or_a_phrase_that_stands_apart_is_a_title(text):
    with pytest.warns(UserWarning, match="as a title"):
        assert read_words(io.StringIO(text)) == text.splitlines()[-2:]
    with pytest.raises(ParseError, match="a word could be lost"):
        read_words(io.StringIO(text), strict=True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("birds\n1. owl\n2. jay\n", ["owl", "jay"]),
        ("birds\n- OWL\n- JAY\n", ["OWL", "JAY"]),
        ("Owl     Jay\nHen     Snowy Owl\n", ["Owl", "Jay", "Hen", "Snowy Owl"]),
        ("word_1,word_2,notes\nowl,jay,loud\n", ["owl", "jay"]),
    ],
)
def test_a_first_line_with_only_one_likely_reading(text, words):
    assert read_words(io.StringIO(text)) == words


def test_skip_is_not_advised_where_the_next_line_is_in_doubt_too():
    with pytest.raises(ParseError, match=r"word; delete any title, and put 'Words:' above the first word$"):
        read_words(io.StringIO("Birds\nwords\nowl\n"))
    assert read_words(io.StringIO("Words:\nwords\nowl\n")) == ["words", "owl"]


def test_any_other_and_divides_nothing():
    assert read_words(io.StringIO("ham, eggs, mac and cheese\n")) == ["ham", "eggs", "mac and cheese"]
    assert read_words(io.StringIO("ham, mac and cheese, and eggs.\n")) == ["ham", "mac and cheese", "eggs"]
    assert read_words(io.StringIO("ham, eggs, mac and cheese.\n")) == ["ham", "eggs", "mac and cheese"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Oak\n\nAsh\n\nElm\n", "Oak|Ash|Elm"),
        ("Oak   Ash\nElm   Yew\nFir   Box\n", "Oak|Ash|Elm|Yew|Fir|Box"),
        ("USA\nCanada\nPeru\n", "USA|Canada|Peru"),
        ("1984\nDune\nEmma\n", "1984|Dune|Emma"),
        ("- words\n- pages\n", "words|pages"),
        ("owl\nword\njay\nhen\n", "owl|word|jay|hen"),
        ("Birds\nWord\nowl\njay\n", "owl|jay"),
        ("birds\nword\nOwl\nJay\n", "Owl|Jay"),
        ("1. New York\n2. San Jose\n", "New York|San Jose"),
        ("Owl, Word, Jay,\nSea Lion, Hen\n", "Owl|Word|Jay|Sea Lion|Hen"),
        ("cat dog hen pig\ncow ram ewe elk\nfox\n", "cat|dog|hen|pig|cow|ram|ewe|elk|fox"),
    ],
)
def test_lists_that_could_mislead(text, words):
    assert read_words(io.StringIO(text), strict=True) == words.split("|")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\nowl\njay\n", "line 1: this line counts 3 words, but the list has 2"),
        ("oak\n#N/A\nelm\n", "line 2: '#N/A' is a spreadsheet's error"),
        ("oak - a tree\nowl - a bird\n", "line 1: .* delete what is no part of a word"),
    ],
)
def test_a_damaged_list(text, cause):
    with pytest.raises(ParseError, match=cause):
        read_words(io.StringIO(text))


@pytest.mark.parametrize("levels", [100, 101, 500])
def test_the_limit_on_nesting(levels):
    text = f'{{"words": ["owl"], "more": {"[" * (levels - 1)}{"]" * (levels - 1)}, "wide": {[[]] * 200}}}'
    if levels == 100:
        assert read_words(io.StringIO(text)) == ["owl"]
    else:
        with pytest.raises(ParseError, match="the limit is 100 levels"):
            read_words(io.StringIO(text))


def test_a_stray_space_does_not_make_a_header_a_typed_list():
    assert read_words(io.StringIO("word,note, \nowl,loud, \n")) == ["owl"]
    with pytest.warns(UserWarning, match="only the column under 'Word'"):
        assert read_words(io.StringIO("Word,Spanish, \ndog,perro, \n")) == ["dog"]
