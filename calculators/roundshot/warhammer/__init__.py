"""What Warhammer Fantasy and the Horus Heresy have in common."""
