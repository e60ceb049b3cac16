"""A head's part of the turn report."""

from selectolax.lexbor import LexborHTMLParser

from tests.orders.national.cabinet import decide, national_war, submit


def own_part(war, who):
    page = LexborHTMLParser(war.text(who, "campaign:turn", 1))
    headings = (each for each in page.css("h2") if each.text().startswith("Your"))
    return {each.text(): each.next.next.text() for each in headings}


def test_a_head_reads_what_came_of_the_sheet_and_a_commander_sees_nothing_new(db, travel):
    war = national_war(travel)
    decide(war, pressure="midland")
    submit(war)
    war.pass_deadline()
    war.pass_deadline()
    assert list(head := own_part(war, "head")) == ["Your government"]
    assert "pressed Midland" in head["Your government"]
    assert list(own_part(war, "co")) == ["Your units"]
