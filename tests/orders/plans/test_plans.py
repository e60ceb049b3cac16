from orders.models import Message


def plans(war, who):
    return war.text(who, "orders:current")


def write(war, who, text):
    return war.client(who).post(war.url("orders:plans", war.stage.pk), {"text": text})


def test_a_side_sees_its_drafts_and_orders_together_on_the_map(war):
    arrows = [plans(war, "player").count('class="arrow')]
    war.draft("guards", g1="move-W")
    arrows.append(plans(war, "player").count('class="arrow'))
    war.submit("tanks", t1="support-NW")
    arrows.append(plans(war, "player").count('class="arrow'))
    assert arrows == [arrows[0], arrows[0] + 1, arrows[0] + 2]


def test_the_enemy_sees_whether_a_formation_has_submitted(war):
    war.draft("guards", g1="move-W")
    assert "Submitted" not in plans(war, "enemy")
    war.submit("guards")
    assert plans(war, "enemy").count(">Submitted<") == 1


def test_a_sides_thread_is_its_own_and_starts_afresh_each_turn(war):
    write(war, "player", "Strike <b>Altdorf</b>")
    war.pass_deadline()
    assert "Strike &lt;b&gt;Altdorf" in plans(war, "ally")
    assert all("Strike" not in plans(war, who) for who in ("enemy", "webmaster"))
    war.pass_deadline()
    assert "Strike" not in plans(war, "ally")


def test_a_repeated_click_posts_one_message(war):
    write(war, "co", "Go")
    write(war, "co", "Go")
    assert Message.objects.count() == 1


def test_a_message_that_is_too_long_is_given_back(war):
    page = write(war, "co", "x" * 4001).text
    assert "at most 4000 characters" in page
    assert "x" * 4001 in page
