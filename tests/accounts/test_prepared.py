"""A prepared query answers as the ORM does."""

import pytest
from django.db.models import Count, Model

from accounts.models import User
from accounts.prepared import prepared
from campaign.models import Campaign, Post, Stage
from combat.models import Party


def contents(model, within=()):
    """Its fields and annotations, and those of all that came with it."""
    if not isinstance(model, Model) or model in within:
        return model
    own = {name: (type(value), value) for name, value in vars(model).items() if name != "_state"}
    related = model._state.fields_cache.items()
    others = {name: contents(each, (*within, model)) for name, each in related}
    return type(model), model._state.db, model._state.adding, own, others


def posts(ids):
    return Post.objects.filter(campaign__in=ids).select_related("user", "formation")


def parties(ids):
    rows = Party.objects.filter(battle__stage__campaign__in=ids).order_by("pk")
    return rows.select_related("report__author", "battle__stage__week", "battle__ruling__author")


def stages(ids):
    rows = Stage.objects.filter(campaign__in=ids, undone=False).order_by("pk")
    return rows.select_related("week", "situation").defer("seed").annotate(fought=Count("battles"))


@pytest.mark.parametrize("query", [posts, parties, stages])
def test_it_makes_the_same_models_as_the_orm(war, query):
    war.to_battle()
    war.report("co", "red")
    expected = list(map(contents, query([war.pk])))
    assert len(expected) > 1
    assert list(map(contents, prepared(query)([war.pk]))) == expected


def test_each_argument_reaches_its_own_place_whatever_the_lengths_of_lists(war):
    @prepared
    def holders(role, ids, but):
        held = Post.objects.exclude(user__username=but).filter(user__in=ids, ended_at=None)
        return held.filter(role=role).select_related("user")

    ids = dict(User.objects.values_list("username", "pk"))

    def names(role, people, but):
        return [post.user.username for post in holders(role, [ids[who] for who in people], but)]

    assert names("co", ["co", "xo", "ally", "enemy"], "ally") == ["co", "enemy"]
    assert names("xo", ["co", "xo"], "%s' OR '1") == ["xo"]
    assert names("co", ["enemy", "ally"], "enemy") == ["ally"]


def test_an_empty_list_finds_nothing_with_no_query(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert prepared(posts)([]) == []


def test_its_models_are_fresh_each_time_and_can_be_saved(war):
    at = prepared(lambda slug: Campaign.objects.filter(slug=slug).defer("public"))
    (first,), (second,) = at(war.campaign.slug), at(war.campaign.slug)
    first.title = "Another"
    first.save()
    assert (second.title, second.public) == ("A Small War", False)
    assert [each.title for each in at(first.slug)] == ["Another"]
