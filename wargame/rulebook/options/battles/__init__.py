"""Options that change how battles are fought and decided."""
