"""The animation of a campaign, read back from its GIF."""

from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageSequence

from tests.wargame.cartography.sketches import after, sketch, vast
from wargame.cartography.replay import animation
from wargame.cartography.replay.gif import Gif
from wargame.cartography.replay.scenes import Marks, Scene, Still
from wargame.cartography.shapes import center
from wargame.rulebook.state.battle import Moved


def stills(scenario, *more):
    scenes = [Scene(Moved(scenario.opening), (), Marks()), *more]
    return [Still(scene, "A <war>", "Тишина & calm", {}) for scene in scenes]


def frames_of(gif):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]


def test_a_gif_gives_back_each_frame_and_stores_only_what_changed():
    colors, random = ["#000000", "#ff0000", "#ffffff"], Random(0)
    first = Image.new("RGB", (200, 100))
    first.putdata([random.choice([(0, 0, 0), (255, 255, 255)]) for _ in range(200 * 100)])
    second = first.copy()
    second.paste("#ff0000", (10, 10, 20, 20))
    gif = Gif(first, colors)
    gif.add(first, 100)
    whole = gif.size
    for frame in (second, second, first):
        gif.add(frame, 100)
    assert gif.size - whole < whole / 10
    read = frames_of(gif.finished())
    assert [each.tobytes() for each in read] == [
        f.tobytes() for f in (first, second, second, first)
    ]


def test_a_counter_slides_from_its_hex_to_the_next_while_the_rest_stays_still():
    scenario = sketch()
    scene = Scene(*after(scenario, r4="move W"), Marks())
    frames = frames_of(animation.draw_animation(scenario, stills(scenario, scene), 2))
    on_the_map = (0, animation.HEADING, *frames[0].size)
    zoom, board = animation.Canvas(scenario).zoom, scenario.opening.board
    start = center(board, scenario.opening.units["r4"].hex)[0] * zoom
    lefts = []
    for frame in frames[1:-1]:
        left, _, right, _ = ImageChops.difference(frames[0], frame).crop(on_the_map).getbbox()
        assert start - 150 * zoom < left < right < start + 50 * zoom
        lefts.append(left)
    assert lefts == sorted(set(lefts), reverse=True)
    assert len(lefts) == animation.BETWEEN


def test_it_leaves_out_frames_to_keep_within_its_size_but_never_the_last(monkeypatch):
    scenario = sketch()
    steps = stills(scenario, Scene(*after(scenario, r4="move W", r1="move W"), Marks())) * 2
    whole = animation.draw_animation(scenario, steps, 4)
    width, height = _size(whole)
    reserve = 2 * animation.MOST_BYTES_A_PIXEL * width * height
    monkeypatch.setattr(animation, "MOST_BYTES", reserve + len(whole) // 2)
    short = animation.draw_animation(scenario, steps, 4)
    assert len(short) < len(whole)
    assert frames_of(short)[-1].tobytes() == frames_of(whole)[-1].tobytes()


def test_a_large_map_makes_a_picture_no_larger():
    scenario = vast(100)
    width, height = _size(animation.draw_animation(scenario, stills(scenario), 1))
    assert width * (height - animation.HEADING) <= 1.01 * animation.PIXELS


def _size(gif):
    return Image.open(BytesIO(gif)).size
