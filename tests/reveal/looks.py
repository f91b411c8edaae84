"""The colours by which a test knows what the window shows, in the light theme."""

from tests.rig.waiting import eventually

MARKED_LINE, ADDED_LINE, REMOVED_LINE = (0xFF, 0xF3, 0xC4), (0xE4, 0xF7, 0xEA), (0xFD, 0xEA, 0xEA)
TABLE_HEAD, CODE_BLOCK = (0xF3, 0xF4, 0xF7), (0xF4, 0xF5, 0xF7)
STRING, FOCUS_RING = (0x17, 0x69, 0x3A), (0x33, 0x58, 0xE0)
PINK, LIME = (255, 0, 255), (0, 255, 0)

BAR_MIDDLE, ROWS_TOP = 64, 84
PATCH_PIXELS = 300


def shows(user, colour):
    """More of it than the edges of letters could account for."""
    return user.sees(colour) > PATCH_PIXELS


def wait_to_see(user, colour):
    eventually(lambda: shows(user, colour), f"{colour} in the window")


def wait_to_lose(user, colour):
    eventually(lambda: not shows(user, colour), f"{colour} to go")


def rows_of(user):
    """The pane below its bar, less the scroll bars."""
    window = user.look()
    return window.crop((0, ROWS_TOP, window.width - 20, window.height - 60))


def inked_rows(user, row_pixels):
    """How far down the pane anything is drawn."""
    box = rows_of(user).convert("L").point(lambda light: light < 160).getbbox()
    return -(-box[3] // row_pixels) if box else 0
