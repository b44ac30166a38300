"""Running a user's player: the referee, its limits and traces."""
