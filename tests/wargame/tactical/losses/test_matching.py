from collections import Counter

from wargame.rulebook.sides import Side
from wargame.tactical.losses.debriefing import Debriefing, Named
from wargame.tactical.losses.matching import Fielded, match
from wargame.tactical.losses.questions import Inquiry

NAMES = {Side.RED: "East", Side.BLUE: "West"}
FORCES = {
    Side.RED: Fielded({"T72": {"T72": 9}, "Leopard 2A4": {"T80": 4}, "BTR80": {"BTR80": 5}}),
    Side.BLUE: Fielded({"M1A1": {"M1A1": 4}}, {"M-1 Abrams": "M1A1", "M-109": None}),
}


def counts(given):
    return Counter({Named(side, name): n for side, of in given.items() for name, n in of.items()})


def matched(inquiry=None, forces=FORCES, crashed=(), **destroyed):
    found = Debriefing("table", counts(destroyed), counts(dict(crashed)))
    return match(found, forces, inquiry or Inquiry(), NAMES)


def test_a_name_matches_its_line_the_type_behind_it_or_the_games_name_for_it():
    result = matched(
        red={"t-72": 2, "T-80": 1, "Leopard 2A4": 1}, NATO={"M-1 Abrams": 3, "M-109": 1}
    )
    assert result.losses == {"red": {"T72": 2, "Leopard 2A4": 2}, "blue": {"M1A1": 3}}
    assert (result.unmatched, result.warnings, result.left_out) == ([], [], {"M-109": 1})


def test_a_name_that_is_only_alike_is_listed_and_never_guessed():
    result = matched(inquiry := Inquiry(), red={"T-72B": 2, "BTR-80": 2})
    assert result.losses["red"] == {"BTR80": 2}
    assert result.unmatched == [("East", "T-72B", 2, "")]
    assert [each.hint for each in inquiry.open] == ["Its name is like T72."]


def test_a_remembered_answer_counts_only_where_its_line_is_fielded_and_no_name_is_exact():
    memory = {"type:redt72b": "red-T72", "type:redbtr80": "red-T72", "type:redzil": "red-Truck"}
    result = matched(inquiry := Inquiry(remembered=memory), red={"T-72B": 2, "BTR-80": 1, "ZIL": 1})
    assert result.losses["red"] == {"T72": 2, "BTR80": 1}
    assert [each.key for each in inquiry.open] == ["type:redzil"]


def test_a_name_that_was_left_out_is_asked_again_once_its_like_is_fielded():
    memory = {"type:redbmp2m": "(leave out)"}
    matched(before := Inquiry(remembered=memory), red={"BMP-2M": 1})
    with_bmps = FORCES | {Side.RED: Fielded({"BMP2": {"BMP2": 3}})}
    matched(after := Inquiry(remembered=memory), with_bmps, red={"BMP-2M": 1})
    assert (len(before.open), len(after.open)) == (0, 1)


def test_swapped_sides_are_warned_of_and_swapped_only_on_someones_word():
    losses = {"blue": {"T-72": 2}, "red": {"M1A1": 1}}
    result = matched(inquiry := Inquiry(remembered={"swap:": "yes"}), **losses)
    assert ["swapped" in each for each in result.warnings] == [True]
    assert [each.key for each in inquiry.open] == ["swap:"]
    result = matched(Inquiry({"swap:": "yes"}), **losses)
    assert (result.losses, result.warnings) == ({"red": {"T72": 2}, "blue": {"M1A1": 1}}, [])


def test_a_name_of_both_a_line_and_the_missions_own_guns_is_asked_about():
    forces = FORCES | {Side.BLUE: Fielded({"M109": {"M109": 4}}, {"M-109": None})}
    result = matched(inquiry := Inquiry(), forces, blue={"M109": 1})
    assert (result.left_out, [each.key for each in inquiry.open]) == ({}, ["type:bluem109"])


def test_crashes_count_only_if_someone_says_so():
    file = {"red": {"T-72": 1}, "crashed": {"red": {"T-72": 2}}}
    assert matched(**file).losses["red"] == {"T72": 1}
    assert matched(**file).crashed == [("East", "T-72", 2, "")]
    assert matched(Inquiry({"crashes:": "yes"}), **file).losses["red"] == {"T72": 3}


def test_losses_with_no_side_may_go_by_their_type_unless_both_sides_field_it():
    both = FORCES | {Side.BLUE: Fielded({"M1A1": {"M1A1": 4}, "BTR80": {"VAB": 2}})}
    result = matched(Inquiry({"side:": "either"}), both, **{"": {"T72": 1, "M1A1": 1, "BTR80": 1}})
    assert result.losses == {"red": {"T72": 1}, "blue": {"M1A1": 1}}
    assert result.unmatched == [("No side", "BTR80", 1, "")]


def test_more_than_was_fielded_or_mostly_other_types_suggests_another_battle():
    result = matched(red={"BTR-80": 49, "MiG-29": 50})
    assert result.losses["red"] == {"BTR80": 5}
    assert "lost 49 BTR80 in the file, but fielded only 5" in result.warnings[0]
    assert "50 of the file’s 99 losses match nothing" in result.warnings[1]
