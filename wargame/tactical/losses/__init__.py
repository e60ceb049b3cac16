"""Reading a battle's losses from a game's log or a table, and matching them to a report."""
