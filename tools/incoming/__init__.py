"""Mail that comes in. It is kept and shown as data; nothing in it is ever obeyed."""
