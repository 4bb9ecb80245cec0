"""Players write of their houses, one paints arms, and the moderator makes an announcement."""

from io import BytesIO

from application.pictures.uploads import act_with_picture
from cli.demo.staging import CAMPAIGN, YEARS, Stage
from domain.dynasty.people import Dynasty
from domain.lore.profiles import SetPicture

STORIES = {
    "Arslanid": (
        "The Arslanids came over the Larch Hills with forty tents and a lame stallion, and stopped where the stallion "
        "did. They have called it a prophecy ever since.\n\n"
        "> We were here before the grass.\n\n"
        "They lend horses freely and forget nothing. A child of the house is set in the saddle at three, and is told "
        "the names of its debtors at seven."
    ),
    "Kharchu": "Whoever crosses at Black Willow pays the Kharchu, who keep the ferry and *also* the only map.",
    "Temegen": "The Temegen own nine wells and admit to four. Their eldest leads, son or daughter.",
}
FOUNDER = "He lost two fingers to frost at nineteen, and claimed all his life that it had improved his archery."
WELCOME = (
    "This is a made-up campaign, played with real dice. Six houses have shared the steppe for eighty years, and two of "
    "them are now at war. Open the **atlas**, or open a house and **read it as a book**."
)
ENTRIES = (
    "Snow lay until the fifth month, and we ate the seed millet.",
    "A caravan from the Ten Cities wintered with us, and left a daughter and a bad cough.",
    "The old banner was burned, and a new one sewn from nine grey tails.",
    "We raced the neighbours for the spring pasture, and lost by a neck.",
    "A star with a tail stood over the camp for eleven nights. The shaman charged double.",
    "Wolves took sixty ewes, and the boy who should have been watching became a poet.",
    "We dug a new well, and found someone's old one beneath it.",
)


def _arms() -> bytes:
    """A gold sun over a crescent, on a red shield."""
    from PIL import Image, ImageDraw  # slow to load

    image, red, gold = Image.new("RGBA", (1_200, 1_200)), "#a3312b", "#e2bd68"
    draw = ImageDraw.Draw(image)
    draw.rectangle((120, 20, 1_080, 600), red)
    draw.ellipse((120, 20, 1_080, 1_180), red)
    draw.ellipse((300, 330, 900, 930), gold)
    draw.ellipse((320, 220, 880, 780), red)
    draw.ellipse((440, 260, 760, 580), gold)
    image.save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def tell_stories(stage: Stage) -> None:
    played = [house for house in stage.all(Dynasty) if house.player]
    if stage.elapsed == 0:
        for house, story in ((house, STORIES[house.name]) for house in played if house.name in STORIES):
            stage.act("write_biography", house.player, dynasty=house.id, text=story)
        first = played[0]
        stage.act("write_biography", first.player, character=first.head, text=FOUNDER)
        stage.catch_up()
        act_with_picture(stage.application, CAMPAIGN, SetPicture.NAME, {"dynasty": first.id}, _arms())
    if stage.elapsed % 11 == 4:
        turn = stage.elapsed // 11
        house = played[turn // 2 % len(played) if turn % 2 else 0]
        stage.attempt("add_history", dynasty=house.id, text=ENTRIES[turn % len(ENTRIES)], on_behalf_of=house.player)
    if stage.elapsed == YEARS:
        stage.act("announce", text=WELCOME)
