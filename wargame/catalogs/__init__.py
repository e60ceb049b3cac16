"""Priced equipment and ready-made units for three eras, and scenarios proposed from them."""
