"""Single games: explaining one, helping in one, and playing one."""
