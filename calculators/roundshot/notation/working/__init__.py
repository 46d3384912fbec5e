"""From checked steps to exact odds: a graph of what depends on which roll, simplified and then solved."""
