"""Who the bots are. A key is stored with a seat, and also names the bot's face in the artwork."""

BOTS: dict[str, str] = {
    "rusty": "Rusty",
    "pixel": "Pixel",
    "widget": "Widget",
    "gizmo": "Gizmo",
    "sprocket": "Sprocket",
    "bolt": "Bolt",
}
