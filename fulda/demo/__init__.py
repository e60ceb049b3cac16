"""The demo: one-click sign-in and a clock that jumps. A real site loads none of its pages."""
