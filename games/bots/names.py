"""Who the bots are. A key is stored with a seat, and also names the bot's face in the artwork."""

BOTS: dict[str, str] = {
    "bolt": "Bolt",
    "gizmo": "Gizmo",
    "pixel": "Pixel",
    "sprocket": "Sprocket",
    "widget": "Widget",
    "rusty": "Rusty",
}
