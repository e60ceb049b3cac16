"""The parts of a Tiled map that matter here, in the shape of Tiled's JSON format."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from wargame.formats.fields import Section

Size = Annotated[int, Field(ge=0, le=2**31)]
Coordinate = Annotated[int, Field(ge=-(2**31), le=2**31)]
Pixels = Annotated[float, Field(ge=-1e12, le=1e12)]


class Part(Section):
    model_config = ConfigDict(extra="ignore")


class Chunk(Part):
    """A rectangle of tiles. `data` is checked as it is decoded, which is far quicker."""

    x: Coordinate = 0
    y: Coordinate = 0
    width: Size = 0
    height: Size = 0
    data: Any = None


class Classed(Part):
    """Tiled 1.9 alone wrote `class` for `type`."""

    type: str = ""
    class_: str = Field("", alias="class")


class Object(Classed):
    name: str = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: int = 0
    point: bool = False
    visible: bool = True

    @property
    def tile(self) -> int:
        """Without the four bits that say how it is flipped. 0 if it is no tile object."""
        return self.gid & 0x0FFFFFFF


class Layer(Chunk):
    type: str = ""
    name: str = ""
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: Literal["", "csv", "base64"] = ""
    compression: Literal["", "gzip", "zlib", "zstd"] = ""
    chunks: list[Chunk] | None = None
    objects: list[Object] = []
    layers: list["Layer"] = []


class Tileset(Part):
    firstgid: Size = 1
    source: str = ""
    objectalignment: str = ""
    tiles: Any = None


class MapFile(Part):
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    width: Size = 0
    height: Size = 0
    tilewidth: Size = 0
    tileheight: Size = 0
    hexsidelength: Coordinate = 0
    layers: list[Layer] = []
    tilesets: list[Tileset] = []
