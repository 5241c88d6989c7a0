import io

import pytest

from fastgrid import ParseError
from fastgrid.formats import read_pairs, read_puzzles, read_words
from fastgrid.formats._word_lists import read_lists


def pairs(text, **options):
    return [cells.tolist() for cells in read_pairs(io.StringIO(text), **options)]


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2,3\n4,5,6,7\n",
        "0 1 2 3\n\n4.0\t5.0\t6.0\t7.0\n",
        "(0, 1) (2, 3)\n4,5 6,7\n",
        "Deliveries\n\nr1;c1;r2;c2\n0;1;2;3;\n4;5;6;7;\n",
        "0.0e+00 1.0e+00 2.0e+00 3.0e+00\n4E+00 5 6 7\n",
        "2\n0 1 2 3\n4 5 6 7\n",
        "Max trips on Monday\n0 1 2 3\n4 5 6 7\n",
        "# x1 y1 x2 y2\n1,0,3,2\n5,4,7,6\n",
        "a,b,c,d\n0,1,2,3\n4,5,6,7\n",
        "x1,y1,x2,y2\n1,0,3,2\n5,4,7,6\n",
        "| x1 | y1 | x2 | y2 |\n|---|---|---|---|\n| 1 | 0 | 3 | 2 |\n| 5 | 4 | 7 | 6 |\n",
        "# x1 y1 x2 y2\n# ground floor\n1 0 3 2\n# first floor\n5 4 7 6\n",
        "(0, 1) -> (2, 3)\n4,5 to 6,7\n",
        "x0 y0 x1 y1\n1 0 3 2\n5 4 7 6\n",
        "Goal X,Goal Y,Start X,Start Y\n3,2,1,0\n7,6,5,4\n",
        'id,start_row,start_col,end_row,end_col,note\n9,0,1,2,3,"a, b"\n8,4,5,6,7,\n',
        "version 1\n0\tm.map\t9\t8\t1\t0\t3\t2\t2.8\n0\tm.map\t9\t8\t5\t4\t7\t6\t2.8\n",
        "version 1.0\n0 my m.map 9 8 1 0 3 2 2.8\n0 my m.map 9 8 5 4 7 6 2.8\n",
        "0\tm.map\t9\t8\t1\t0\t3\t2\t2.8\n0\tm.map\t9\t8\t5\t4\t7\t6\t2.8\n",
    ],
)
def test_pairs(text):
    assert pairs(text, shape=(8, 9)) == [[[0, 1], [4, 5]], [[2, 3], [6, 7]]]


def test_a_header_alone_is_no_pairs():
    assert pairs("row1,col1,row2,col2\n") == [[], []]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "no pairs"),
        ("0,1,2\n0,1,2,3\n", 1, "3 cells, but a pair is the start's row"),
        ("0,1,x,3\n0,1,2,3\n", 1, "whole number"),
        ("O,1,2,3\n0,1,2,3\n", 1, "whole number"),
        ("0,1,2,3,4\n", 1, "need a header"),
        ("0,1,2,3\n0,1.5,2,3\n", 2, "whole number"),
        ("0,1,2,3\n0,1,-1,3\n", 2, "row -1, column 3 is off the map"),
        ("0,9,2,3\n", 1, "row 0, column 9 is off the map"),
        ("robot_x,robot_y,dock_x,dock_y\n0,1,2,3\n", 1, "cannot tell the columns apart"),
        ("robotX,robotY,dockX,dockY\n0,1,2,3\n", 1, "cannot tell the columns apart"),
        ("version 1\n0\tm.map\t8\t9\t1\t0\t3\t2\t2.8\n", 2, "9 rows and 8 columns"),
        ("version 1\n0\tm.map\t9\t8\t1\t0\n", 2, "9 fields"),
    ],
)
def test_bad_pairs(text, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        pairs(text, shape=(8, 9))
    assert caught.value.line == line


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


@pytest.mark.parametrize("title", ["word\n", "Word list\n", "BIRDS\n\n", "Garden birds\n", "birds\n-----\n"])
def test_a_title_above_the_words_is_announced(title):
    with pytest.warns(UserWarning, match="line 1: reading .* as a title"):
        assert read_words(io.StringIO(f"{title}owl\nwren\n")) == ["owl", "wren"]


def test_a_title_above_one_line_of_words_is_announced():
    with pytest.warns(UserWarning, match="line 1: reading 'Week 3' as a title"):
        assert read_words(io.StringIO("Week 3\nOWL, JAY\n")) == ["OWL", "JAY"]
    with pytest.warns(UserWarning, match="line 1: reading 'Birds' as part of the list"):
        assert read_words(io.StringIO("Birds\nOwl, Jay\n")) == ["Birds", "Owl", "Jay"]


@pytest.mark.parametrize("words", [["owl", "", "jay", "wren"], ["Oslo", "owl", "Lima"], ["St. Ives", "T-Rex", "7"]])
def test_a_first_word_is_not_taken_for_a_title(words):
    assert read_words(io.StringIO("\n".join(words))) == [word for word in words if word]


def test_an_empty_list_is_an_error():
    with pytest.raises(ParseError, match="no words"):
        read_words(io.StringIO("Words:\n\n"))


def test_a_title_that_puts_x_first_is_not_ignored():
    with pytest.raises(ParseError, match="line 1: cannot tell the columns apart"):
        pairs("Trips as (x, y)\n1,0,3,2\n")


@pytest.mark.parametrize(
    "text", ['["owl","jay"]', '[\n "owl",\n "jay"\n]\n', "“owl”, “jay”\n", "Words,Clues\nowl,hoots\njay,is blue\n"]
)
def test_the_marks_around_words_are_dropped(text):
    assert read_words(io.StringIO(text)) == ["owl", "jay"]


@pytest.mark.parametrize("text", ["0,1,2,3\n#N/A,5,6,7\n", "#N/A,#N/A,2,3\n4,5,6,7\n"])
def test_a_spreadsheets_error_is_not_a_comment_or_a_header(text):
    with pytest.raises(ParseError, match="expected a whole number, found '#N/A'"):
        pairs(text)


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


@pytest.mark.parametrize("between", ["\n", ", "])
def test_one_capitalised_word_above_small_ones_is_kept_with_a_warning(between):
    with pytest.warns(UserWarning, match="end it with a colon"):
        assert read_words(io.StringIO(f"Birds\nowl{between}jay\n")) == ["Birds", "owl", "jay"]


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


def test_a_scenario_for_another_map_is_warned_of():
    text = "version 1\n0\tmaps/dao/den.map\t9\t8\t1\t0\t3\t2\t2.8\n"
    with pytest.warns(UserWarning, match=r"line 2: this scenario names the map 'maps/dao/den\.map', not 'lair\.map'"):
        assert pairs(text, map_name="lair.map") == pairs(text, map_name="copies/Den.txt")


def test_a_first_pair_may_count_up():
    assert pairs("0,1,2,3\n0,1,1,0\n")[1] == [[2, 3], [1, 0]]


def test_a_header_alone_is_no_words():
    with pytest.raises(ParseError, match="no words"):
        read_words(io.StringIO("title,word,clue\n"))
    assert read_words(io.StringIO("word,note,owl\n")) == ["word", "note", "owl"]


def test_a_slip_below_a_header_gets_no_advice_to_skip_the_header():
    with pytest.raises(ParseError, match=r"found 'n/a'$"):
        pairs("x1,y1,x2,y2\nn/a,0,3,2\n")


def test_each_cell_under_word_is_one_entry():
    text = 'title,word\nA,Rio de Janeiro\nA,"Yes, sir, please"\n'
    assert read_words(io.StringIO(text)) == ["Rio de Janeiro", "Yes, sir, please"]


def test_a_list_that_is_one_quoted_cell():
    with pytest.warns(UserWarning, match="--phrases keeps it whole"):
        assert read_words(io.StringIO('"owl, jay"\n')) == ["owl", "jay"]
    assert read_words(io.StringIO('"owl, jay"\n'), phrases=True) == ["owl, jay"]


THEMES = [("Trees", ["oak", "silver birch"]), ("Birds", ["owl"])]


def lists(text, **options):
    return read_lists(io.StringIO(text), **options)


@pytest.mark.parametrize("name", ["Title", "Theme", "topics", "Category"])
def test_a_column_of_titles_divides_the_lists(name):
    assert lists(f"{name},Word\nTrees,oak\nBirds,owl\nTrees,silver birch\n") == THEMES


@pytest.mark.parametrize("again", ["TREES", "trees ", "Trees:", "Trees.", "\uff34rees"])
def test_a_title_in_two_spellings_is_one_list(again):
    assert lists(f"title,word\nTrees,oak\nBirds,owl\n{again},silver birch\n") == THEMES


@pytest.mark.parametrize("clue", ["", ",clue"])
def test_a_column_that_may_hold_titles_is_warned_of(clue):
    text = f"Unit,Word{clue}\nTrees,oak{clue}\nTrees,silver birch{clue}\nBirds,owl{clue}\n"
    with pytest.warns(UserWarning, match="line 1: .*if a column gives titles, name it 'title'"):
        assert lists(text) == [("", ["oak", "silver birch", "owl"])]
    assert lists(text.replace("Unit", "title")) == THEMES


@pytest.mark.parametrize("above", ["", "Spring term,\n,\n"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_list_in_each_column(above, delimiter):
    text = f"{above}Trees,Birds\noak,owl\nsilver birch,\n".replace(",", delimiter)
    with pytest.warns(UserWarning, match="the titles of a list in each column; for a list in each column"):
        assert lists(text) == THEMES
    assert lists(text.replace("Trees", "Trees:").replace("Birds", "Birds:")) == THEMES


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("gap", [" ", ","], ids=["typed", "in a cell"])
def test_a_list_in_each_row(gap, delimiter):
    text = f"Trees:{gap}oak,silver birch\nBirds:{gap}owl,\n".replace(",", delimiter if gap == "," else ",")
    assert lists(text) == THEMES
    assert read_words(io.StringIO(text), phrases=True) == ["oak", "silver birch", "owl"]


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("title", ["Trees", "Mother's Day", "Sci-fi & fantasy"])
def test_the_title_of_a_row_may_be_quoted_or_punctuated(title, quote):
    rows = [[f"{title}:", "oak", "silver birch"], ["Birds:", "owl", ""]]
    text = "".join(",".join(quote + cell + quote for cell in row) + "\n" for row in rows)
    assert lists(text) == [(title, ["oak", "silver birch"]), ("Birds", ["owl"])]
    assert read_words(io.StringIO(text), phrases=True) == ["oak", "silver birch", "owl"]


TABLES = {
    "rows": "Trees:,oak,silver birch\nBirds:,owl,\n",
    "columns": "Trees:,Birds:\noak,owl\nsilver birch,\n",
    "column of titles": "Theme,Word\nTrees,oak\nTrees,silver birch\nBirds,owl\n",
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("title", ["Autumn\n", "WORD SEARCH\n", "Autumn,,\n,,\n", "# Autumn term\nWeek 2\n------\n"])
def test_a_line_above_a_table_is_its_title(title, table):
    assert lists(title + TABLES[table]) == THEMES


@pytest.mark.parametrize("table", TABLES)
def test_words_above_a_table_are_not_dropped_in_silence(table):
    text = f"cat\ndog\n\n{TABLES[table]}"
    with pytest.warns(UserWarning, match="line 1: reading the lines from 'cat' down to the table .* --skip 3"):
        assert lists(text) == THEMES
    assert lists(text, skip=3) == THEMES


def test_a_long_list_above_divided_lines_is_no_title():
    words = ["cat", "dog", "cow", "hen", "pig", "ram", "ewe"]
    assert lists("\n".join([*words, "Oak,Owl", "elm,jay"])) == [("", [*words, "Oak", "Owl", "elm", "jay"])]


def test_a_heading_that_announces_words_makes_one_list():
    assert lists(f"Words:\nAutumn\n{TABLES['rows']}") == [("", ["Autumn", "oak", "silver birch", "owl"])]


@pytest.mark.parametrize("row", ["Mother's Day: oak, ash", "Mother's Day: ,oak ,ash", '"Mother\'s Day: ","oak","ash"'])
def test_a_label_is_the_same_typed_or_in_a_cell(row):
    assert lists(f"{row}\nBirds:,owl,\n") == [("Mother's Day", ["oak", "ash"]), ("Birds", ["owl"])]


@pytest.mark.parametrize("text", ["word,clue\n<b>owl</b>,Hunts\n", "Birds:,Trees:\n<b>owl</b>,oak\n"])
def test_a_mark_that_stays_on_a_cell_is_warned_of(text):
    with pytest.warns(UserWarning, match="line 2: '<b>owl</b>' is found only where"):
        lists(text)
    assert lists(text, phrases=True)[0][1] == ["<b>owl</b>"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("table", TABLES)
def test_skip_leaves_no_other_title_above_a_table(table):
    assert lists(f"Autumn\n{TABLES[table]}", skip=1) == THEMES
    [(title, words)] = lists(f"Autumn\n{TABLES[table]}", skip=0)
    assert (title, words[0]) == ("", "Autumn")


def test_a_list_may_run_on_below_the_others():
    assert lists("Trees:, Birds:\noak, owl\nash\nelm\nfir\n")[0] == ("Trees", ["oak", "ash", "elm", "fir"])


def test_a_table_whose_titles_look_like_its_words_is_warned_of():
    text = "Trees,Birds\nOak,Owl\n"
    with pytest.warns(UserWarning, match="line 1: reading this table as one list; .* a colon.* 'Words:' above"):
        assert lists(text) == [("", ["Trees", "Birds", "Oak", "Owl"])]
    assert lists(f"Words:\n{text}") == [("", ["Trees", "Birds", "Oak", "Owl"])]
    assert lists("Trees:,Birds:\nOak,Owl\n") == [("Trees", ["Oak"]), ("Birds", ["Owl"])]


def test_the_titles_of_columns_do_not_join_a_single_list_in_silence():
    with pytest.warns(UserWarning, match="line 1: .*end it with a colon"):
        assert read_words(io.StringIO("Trees,Birds\noak,owl\nelm,jay\n"))[:2] == ["Trees", "Birds"]
    assert read_words(io.StringIO("Trees,Birds:\noak,owl\nelm,jay\n")) == ["oak", "owl", "elm", "jay"]


def test_a_second_heading_does_not_merge_two_lists_in_silence():
    with pytest.warns(UserWarning, match="line 3: reading on past this heading as one list"):
        assert lists("Trees:\noak\nBirds:\nowl\n") == [("Trees", ["oak", "owl"])]


@pytest.mark.parametrize(
    "text",
    [
        "Theme,Words\nTrees,oak,silver birch\nBirds,owl\n",
        "Theme,Words,\nTrees,oak,silver birch\nBirds,owl,\n",
        "Theme,Word,Word\nTrees,oak,silver birch\nBirds,owl\n",
        "Title,Word 1,Word 2\nTrees,oak,silver birch\nBirds,,owl\n",
        "Theme,Word,Clue,,Word,Clue\nTrees,oak,Acorns,,silver birch,Bark\nBirds,owl,Hoots\n",
        'Puzzle Title,Word List\nTrees,"oak, silver birch"\nBirds,owl\n',
        "Categories,Words\nTrees,oak\nTrees,silver birch\nBirds,owl\n",
        "Theme,Word\nTrees,oak\nTrees,silver birch\nTheme,Word\nBirds,owl\n",
        "#,Trees:,Birds:\n1,oak,owl\n2,silver birch,\n",
    ],
)
def test_every_column_of_words_is_read(text):
    assert lists(text) == THEMES
    if not text.startswith("#"):
        assert read_words(io.StringIO(text)) == ["oak", "silver birch", "owl"]


def test_a_puzzles_list_may_have_two_columns_of_words():
    [puzzle] = read_puzzles(io.StringIO("O A K\nW S X\nL X H\n\nWord,Clue,Word,Clue\noak,Acorns,owl,Hoots\n"))
    assert list(puzzle.words) == ["oak", "owl"]


def test_numbered_words_are_a_header_only_beside_titles():
    assert read_words(io.StringIO("word1,word2\nword3,word4\n")) == ["word1", "word2", "word3", "word4"]


def test_cells_past_a_word_column_are_not_dropped_in_silence():
    text = "Theme,Word\nBirds,owl\nTrees,oak,silver birch\n"
    with pytest.warns(UserWarning, match="line 3: ignoring 'silver birch'.* 'words'"):
        assert lists(text) == [("Birds", ["owl"]), ("Trees", ["oak"])]
    assert lists(text.replace("Word", "words")) == THEMES[::-1]


def test_advice_about_a_title_with_a_comma_leads_to_the_lists():
    text = f"Year 3, autumn\n{TABLES['columns']}"
    with pytest.warns(UserWarning, match="line [12]: ") as caught:
        lists(text)
    assert "if this row is a title, use --skip 1" in str(caught[0].message)
    assert lists(text, skip=1) == THEMES


def test_a_first_word_that_stands_apart_is_kept_with_a_warning():
    with pytest.warns(UserWarning, match="line 1: .*end it with a colon"):
        assert read_words(io.StringIO("Trees\n\nOak\nAsh\nElm\n")) == ["Trees", "Oak", "Ash", "Elm"]
    assert read_words(io.StringIO("Oak\n\nAsh\n\nElm\n")) == ["Oak", "Ash", "Elm"]


@pytest.mark.parametrize("line", ["Good luck!", "Name: Ana", "elm - a tall tree"])
def test_a_note_among_the_words_is_warned_of(line):
    with pytest.warns(UserWarning, match="line 3: .* delete what is no part of a word"):
        assert read_words(io.StringIO(f"oak\nash\n{line}\n")) == ["oak", "ash", line]


@pytest.mark.parametrize("label", ["{}.", "{})", "Trip {}:"])
def test_a_numbered_pair_gets_no_advice_to_skip_it(label):
    with pytest.raises(ParseError, match=r"delete all else, .* need a header: [\w, ]+$"):
        pairs(f"{label.format(1)} (0, 1) -> (2, 3)\n{label.format(2)} (4, 5) -> (6, 7)\n")
