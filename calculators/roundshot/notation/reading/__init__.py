"""From the text of a rule to its fields and its checked steps."""
