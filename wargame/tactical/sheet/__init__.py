"""The mission sheet. `contents` says what it holds, and `building` makes one."""
