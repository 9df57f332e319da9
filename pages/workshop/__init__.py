"""The parts of the Exercises and Class pages, and the task panel that labs show."""
