class RelextError(ValueError):
    """Input or settings that cannot work. The message names the cause and the cure."""
