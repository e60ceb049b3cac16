"""The `.cos` files of Clash of Steel, read as a scenario."""
