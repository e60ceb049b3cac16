"""Who fights: sides, nations, pieces, stacks and formations."""
