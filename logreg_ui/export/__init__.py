"""What a user can take away: CSV files, a script and a saved page."""
