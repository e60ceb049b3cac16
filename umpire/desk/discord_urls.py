from django.urls import path

from umpire.desk import discord_views

patterns = [path("c/<slug:slug>/discord/", discord_views.discord, name="discord")]
