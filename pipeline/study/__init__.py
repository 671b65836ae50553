"""Many games: workers, tallies, reports and tuning."""
