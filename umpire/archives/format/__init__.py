"""The schema of campaign.json. Its keys are public and never change, even if the models do.

A key added later needs a default, so that older archives still read. docs/archive-file.md says what
each key means. A key that names a row holds its number in that row's list, counted from 1.
"""
