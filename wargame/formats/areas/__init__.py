"""Area maps, from polygons and rasters."""
