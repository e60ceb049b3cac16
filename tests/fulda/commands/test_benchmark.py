"""The benchmark of commands is seldom run, so this says when a new command has outgrown it."""

from bench.targets.commands import commands, samples_for


def test_it_has_a_sample_for_every_argument_that_a_command_needs():
    given = {" ".join(words): samples_for(words, usage) for words, usage in commands()}
    assert given["scenario read"] == ["map.zip"]
    assert given["verify"] == ["turn.json"]
    assert given["serve"] == []
