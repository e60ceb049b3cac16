"""The steps from the atlas to a map. All but `hexes` and `areas` serve both kinds of map."""
