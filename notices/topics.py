"""What a notice is about. Users choose among these."""

from django.db import models


class Topic(models.TextChoices):
    TURNS = "turns", "Turn reports"
    REMINDERS = "reminders", "Reminders of what you still owe"
    DRAFTS = "drafts", "Changes to your draft orders"
    BATTLES = "battles", "Battles to fight, and their missions"
    SCHEDULING = "scheduling", "Proposed and agreed times"
    DISPUTES = "disputes", "Reports, disputes and rulings"
    POSTS = "posts", "Your posts and your record"
    CAMPAIGN = "campaign", "What webmasters change"
    DESK = "desk", "What needs you as a webmaster"
