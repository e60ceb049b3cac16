"""The pages of the library, the editor and the imports."""
