"""The sticker book, and the card backs and faces that come with some stickers."""
