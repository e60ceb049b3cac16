"""The commander's desk and the side's planning room."""
