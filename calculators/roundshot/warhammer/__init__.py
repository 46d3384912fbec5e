"""What Warhammer Fantasy and the Horus Heresy have in common."""

NOTICE = (
    "Unofficial, and not endorsed by Games Workshop. Warhammer, Warmaster and The Horus Heresy are their games "
    "and trade marks."
)
