"""The roll of who fought each battle."""
