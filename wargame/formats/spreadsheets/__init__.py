"""Reading an order of battle from a spreadsheet. `order_of_battle` is the way in."""
