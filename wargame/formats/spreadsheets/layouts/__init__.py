"""The ways in which people lay out forces on a sheet, each made into a table of units."""
