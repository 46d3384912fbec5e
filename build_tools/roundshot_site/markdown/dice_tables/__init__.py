"""Tables headed by a roll: `reading` makes sense of one, `finding` finds them in a page, `showing` adds the odds."""
