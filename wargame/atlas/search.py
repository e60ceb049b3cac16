"""Finds a town by its name, or reads coordinates."""

from wargame.atlas.request import Location


def find_place(text: str) -> Location:
    """The place meant by "Köln", "cologne", "Paris, FR", "Springfield, Illinois" or "50.5,9.7".

    Raises `AtlasError`, whose `choices` are the namesakes or the near spellings.
    """
    raise NotImplementedError
