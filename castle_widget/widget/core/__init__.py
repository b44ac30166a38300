"""What every board is made of: a session, its features and mode, and the talk with its views."""
