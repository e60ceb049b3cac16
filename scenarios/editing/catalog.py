"""Every operation, by the name in its address."""

from scenarios.editing import equipment, forces, medals
from scenarios.editing.map_tools import painting, pictures, places
from scenarios.editing.map_tools.areas.linking import LinkAreas
from scenarios.editing.map_tools.areas.reshaping import ReshapeAreas
from scenarios.editing.map_tools.resizing import Resize
from scenarios.editing.map_tools.rivers import DrawRiver
from scenarios.editing.map_tools.roads import DrawRoad
from scenarios.editing.operations import Operation
from scenarios.editing.ready_made import PickUnit, Propose
from scenarios.editing.tables import AddWord, RemoveWord
from scenarios.editing.victory import SetThreshold

OPERATIONS: dict[str, type[Operation]] = {
    "terrain": painting.PaintTerrain,
    "control": painting.PaintControl,
    "nation": painting.PaintNations,
    "works": painting.PaintWorks,
    "road": DrawRoad,
    "river": DrawRiver,
    "area": ReshapeAreas,
    "link": LinkAreas,
    "town": places.NameTown,
    "source": places.PlaceSource,
    "objective": places.PlaceObjective,
    "unit": places.PlaceUnit,
    "resize": Resize,
    "picture": pictures.LayPicture,
    "pull-picture": pictures.PullPicture,
    "place-picture": pictures.PlacePicture,
    "fade-picture": pictures.FadePicture,
    "stretch-picture": pictures.StretchPicture,
    "remove-picture": pictures.RemovePicture,
    "add-formation": forces.AddFormation,
    "remove-formation": forces.RemoveFormation,
    "add-unit": forces.AddUnit,
    "pick-unit": PickUnit,
    "propose": Propose,
    "threshold": SetThreshold,
    "copy-unit": forces.CopyUnit,
    "raise-unit": forces.RaiseUnit,
    "remove-unit": forces.RemoveUnit,
    "equip-unit": forces.EquipUnit,
    "add-equipment": equipment.AddEquipment,
    "remove-equipment": equipment.RemoveEquipment,
    "trim-equipment": equipment.TrimEquipment,
    "add-medal": medals.AddMedal,
    "remove-medal": medals.RemoveMedal,
    "add-word": AddWord,
    "remove-word": RemoveWord,
    "odds": equipment.SetOdds,
}
