import dataclasses
import gzip
import io
import pickle

import pytest

from chuhe import Format, Game, Move, Ply, Record, Result, read_games

PGN = """[Event "全国象棋个人赛"]
[Red "胡荣华"]

{start} 1. h2e2! {centre} h9g7 ({other} 1... h7e7 2. h0g2 (2. i0i1) h9g7) (1... b9c7) 2. h0g2 1-0
"""


def read(folder, content, **options):
    path = folder / "棋谱"
    path.write_bytes(content)
    return list(read_games(path, **options))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_record_is_read_with_its_variations(tmp_path, encoding):
    [record] = read(tmp_path, PGN.encode(encoding))
    assert (record.tags["Red"], record.result, record.comment) == (
        "胡荣华",
        Result.RED_WINS,
        "start",
    )
    assert record.plies[0] == Ply(Move("h2e2"), "centre", marks=[1])
    assert [str(ply.move) for ply in record] == ["h2e2", "h9g7", "h0g2"]
    first, second = record.plies[1].variations
    assert (first[0].preface, len(first), second) == ("other", 3, [Ply(Move("b9c7"))])
    assert first[1].variations == [[Ply(Move("i0i1"))]]


def test_what_is_written_reads_back(tmp_path):
    [record] = read(tmp_path, PGN.encode())
    assert pickle.loads(pickle.dumps(record)) == record
    assert [again.plies for again in read(tmp_path, (2 * str(record)).encode())] == 2 * [
        record.plies
    ]
    with pytest.warns(UserWarning, match="XQF (cannot hold|has no)"):
        xqf = record.to_bytes(Format.XQF)
    assert read(tmp_path, xqf)[0].game() == record.game()


def test_games_come_one_at_a_time_and_a_bad_one_can_be_passed_over(tmp_path):
    content = f'{PGN}\n[Red "bad"]\n\n1. h2e2 a0a9 *\n\n{PGN}'.encode()
    errors = []
    assert len(read(tmp_path, content, on_error=errors.append)) == 2
    assert len(errors) == 1
    games = read_games(tmp_path / "棋谱")
    assert next(games).result == Result.RED_WINS
    with pytest.raises(ValueError, match="game 2.*a0a9"):
        next(games)


def test_what_cannot_be_read_or_written_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_games(tmp_path / "absent")
    for record, cause in (
        (Record([Ply(Move("h2e2"), variations=[[Ply(Move("a0a9"))]])]), "a0a9"),
        (Record([Ply(Move("h2e2"), marks=[256])]), "256"),
        (Record(tags={"FEN": "x"}), "FEN"),
    ):
        with pytest.raises(ValueError, match=cause):
            record.to_bytes()


def test_an_encoding_that_cannot_be_told_is_refused_until_it_is_named(tmp_path):
    content = '[Red "洪智"]\n1. h2e2 *'.encode("big5")
    with pytest.raises(ValueError, match="'洪智' in Big5.*`encoding`"):
        read(tmp_path, content)
    assert read(tmp_path, content, encoding="big5")[0].tags == {"Red": "洪智"}
    with pytest.raises(ValueError, match="ebcdic"):
        read(tmp_path, content, encoding="ebcdic")


def test_bytes_and_open_files_read_as_a_path_does(tmp_path):
    records = read(tmp_path, PGN.encode("gb18030"))
    with (tmp_path / "棋谱").open(encoding="gb18030") as text:
        packed = gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(PGN.encode("utf-16"))))
        for source in (PGN.encode(), io.StringIO(PGN), text, packed):
            assert list(read_games(source)) == records
    with pytest.raises(ValueError, match="no game found"):
        list(read_games(b""))


def test_a_folder_gives_its_games_by_name_and_passes_over_other_files(tmp_path):
    (tmp_path / "a").mkdir()
    for name, content in {
        "b.txt": "1. c3c4 *",
        "a/z.pgn": "1. h2e2 *",
        "a/bad.pgn": "1. a0a9 *",
        ".hidden.pgn": "1. a0a1 *",
        "b.pgn.bak": "1. a0a2 *",
        "notes.txt": "Some games of the club.",
    }.items():
        (tmp_path / name).write_text(content)
    errors = []
    records = read_games(tmp_path, on_error=errors.append)
    assert [record.game() for record in records] == [Game(moves="h2e2"), Game(moves="c3c4")]
    assert ["bad.pgn" in str(error) for error in errors] == [True]


def test_a_game_without_notes_is_plain_data_too():
    def fresh():
        return next(read_games(b"1. h2e2 h9g7 *"))

    plain = Record([Ply(Move("h2e2")), Ply(Move("h9g7"))])
    assert fresh() == pickle.loads(pickle.dumps(fresh())) == dataclasses.replace(fresh()) == plain
    assert (repr(fresh()), str(fresh()), fresh().game()) == (repr(plain), str(plain), plain.game())
    edited, replaced = fresh(), fresh()
    edited.plies.pop()
    replaced.plies = []
    assert (edited.game(), replaced.game()) == (Game(moves="h2e2"), Game())
    assert not hasattr(fresh(), "absent")
