from django.urls import path

from umpire.views import discord

patterns = [path("c/<slug:slug>/discord/", discord.discord, name="discord")]
